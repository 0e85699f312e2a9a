"""Streams wake phrases, and talk that holds none, through the microphone's own code."""

import argparse
from functools import partial
from pathlib import Path

from benchmarks.hearing import sounds
from benchmarks.waking import rows
from benchmarks.waking.owners import owners_models
from benchmarks.waking.trials import tally
from host.speech.hearing import Listener
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.wake.spotter import Spotters
from host.speech.settings import SpeechSettings

SECTIONS = {
    "real": rows.real_rows,
    "owners-false": rows.owners_false_wake_rows,
    "requests": rows.request_rows,
    "false": rows.false_wake_rows,
    "near-misses": rows.near_miss_rows,
}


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
    new_listener = partial(Listener, recogniser, Spotters(owners_models(args.training)))
    print("| Row | Trials | Right | Wrong | Chime only | CPU |\n|---|---|---|---|---|---|")
    for section in args.only or SECTIONS:
        for row, trials in SECTIONS[section]():
            counts, cpu = tally(new_listener, trials(args.speakers, args.share))
            shares = [f"{counts[key] / counts.total():.1%}" for key in ("right", "wrong", "chime")]
            print(f"| {row} | {counts.total()} | {' | '.join(shares)} | {cpu:.1%} |", flush=True)


if __name__ == "__main__":
    main()
