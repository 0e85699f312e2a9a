"""Trains spotters for the real speakers' phrases, as `models train-wake` does with no Piper."""

from benchmarks.hearing import voices
from benchmarks.waking import rebuild, rows
from host.speech.hearing.wake.spotter import FOLDER, file_name
from host.speech.wake_training.speakers import espeak_speaker
from host.speech.wake_training.trainer import NO_BACKGROUND, Trainer


def owners_models(training):
    """Returns a models folder that holds them, which is kept between runs."""
    if training == "none":
        return None
    models = voices.CACHE / f"spotters-{training}"
    (models / FOLDER).mkdir(parents=True, exist_ok=True)
    files = {phrase: models / FOLDER / file_name(phrase) for phrase in rows.OWNERS_PHRASES}
    if not all(file.exists() for file in files.values()):
        background = rebuild.background() if training == "background" else NO_BACKGROUND
        trainer = Trainer([espeak_speaker()], background)
        for phrase, file in files.items():
            trainer.train(phrase).save(file)
    return models
