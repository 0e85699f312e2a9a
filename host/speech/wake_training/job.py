"""Does the work of `party-host models train-wake`."""

import tempfile
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from host.core.errors import UserError
from host.speech.hearing.wake.spotter import FOLDER, Spotters, file_name
from host.speech.synthesis.choice import piper_voices
from host.speech.wake_training.speakers import espeak_speaker, piper_speaker
from host.speech.wake_training.trainer import NO_BACKGROUND, Trainer, read_background


def train_wake(phrases: Sequence[str], models: Path, background: Path | None) -> Iterator[str]:
    """Trains each phrase that isn't built in, and says how it is getting on."""
    recordings = read_background(background) if background else NO_BACKGROUND
    built_in = Spotters()
    wanted = {file_name(phrase): phrase for phrase in phrases if not built_in.get(phrase)}
    yield from (f"{phrase!r} is built in." for phrase in phrases if built_in.get(phrase))
    if not wanted:
        return
    folder = models / FOLDER
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()  # Better to fail now than after the training.
        voices = piper_voices(models) if find_spec("piper") else []
        names = ", ".join(["eSpeak", *(voice.stem for voice in voices)])
        yield f"Training with these voices: {names}. It takes some minutes."
        trainer = Trainer([espeak_speaker(), *map(piper_speaker, voices)], recordings)
        for name, phrase in wanted.items():
            trainer.train(phrase).save(folder / name)
            yield f"Trained {phrase!r} into {folder / name}."
    except OSError as error:
        raise UserError(
            f"Can't write in {folder}: {error.strerror}. Check folders.models."
        ) from None
    yield "The host uses it from its next start."
    if not trainer.has_met_people:
        yield "It does better with --background and three minutes or more of people talking."
