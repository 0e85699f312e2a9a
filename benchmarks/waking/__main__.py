"""Streams wake phrases, and talk that holds none, through the microphone's own code."""

import argparse
from functools import partial
from pathlib import Path

from benchmarks.hearing import sounds, voices
from benchmarks.waking import rebuild, rows
from benchmarks.waking.trials import tally
from host.speech.hearing import Listener
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.wake.spotter import FOLDER, Spotters, file_name
from host.speech.settings import SpeechSettings
from host.speech.wake_training.speakers import espeak_speaker
from host.speech.wake_training.trainer import NO_BACKGROUND, Trainer

SECTIONS = {
    "real": rows.real_rows,
    "owners-false": rows.owners_false_wake_rows,
    "requests": rows.request_rows,
    "false": rows.false_wake_rows,
    "near-misses": rows.near_miss_rows,
}


def owners_spotters(training):
    """As `models train-wake` makes them with no Piper voice. They are kept between runs."""
    if training == "none":
        return Spotters()
    models = voices.CACHE / f"spotters-{training}"
    (models / FOLDER).mkdir(parents=True, exist_ok=True)
    files = {phrase: models / FOLDER / file_name(phrase) for phrase in rows.OWNERS_PHRASES}
    if not all(file.exists() for file in files.values()):
        background = rebuild.background() if training == "background" else NO_BACKGROUND
        trainer = Trainer([espeak_speaker()], background)
        for phrase, file in files.items():
            trainer.train(phrase).save(file)
    return Spotters(models)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waking", description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run this section")
    parser.add_argument("--speakers", choices=("report", "tune"), default="report")
    parser.add_argument("--training", choices=("background", "plain", "none"), default="background")
    parser.add_argument("--share", type=float, default=1.0, help="of each row's trials")
    args = parser.parse_args()
    if not sounds.AUDIO.is_dir():
        parser.error(f"the recordings are not in {sounds.AUDIO}")
    recogniser = open_recogniser(SpeechSettings(recogniser="moonshine"), Path("no models folder"))
    new_listener = partial(Listener, recogniser, owners_spotters(args.training))
    print("| Row | Trials | Right | Wrong | Chime only | CPU |\n|---|---|---|---|---|---|")
    for section in args.only or SECTIONS:
        for row, trials in SECTIONS[section]():
            counts, cpu = tally(new_listener, trials(args.speakers, args.share))
            shares = [f"{counts[key] / counts.total():.1%}" for key in ("right", "wrong", "chime")]
            print(f"| {row} | {counts.total()} | {' | '.join(shares)} | {cpu:.1%} |", flush=True)


if __name__ == "__main__":
    main()
