"""python -m benchmarks.sentences [FILE] [--only typed,piper,espeak] [--every N] [--list]"""

import argparse
from pathlib import Path

from benchmarks.hearing import sounds
from benchmarks.sentences import spoken, typed
from benchmarks.sentences.rows import UNSEEN, read_rows, shares
from host.config import load_config
from host.speech.hearing.choice import open_recogniser

VOICES = {"piper": spoken.piper, "espeak": spoken.espeak}


def conditions(rows, wanted):
    if "typed" in wanted:
        yield "typed", typed.outcomes(rows)
    if voices := [name for name in VOICES if name in wanted]:
        config = load_config()
        recogniser = open_recogniser(config.speech, config.models_folder)
        for name in voices:
            yield f"{name}, quiet", spoken.outcomes(rows, recogniser, VOICES[name], spoken.quiet)
            if sounds.AUDIO.exists():
                noisy = spoken.outcomes(rows, recogniser, VOICES[name], spoken.babble)
                yield f"{name}, babble at {spoken.BABBLE_DECIBELS} dB", noisy
            else:
                print(f"Babble is not measured: there is no {sounds.AUDIO}.")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=UNSEEN)
    parser.add_argument("--only", default=",".join(["typed", *VOICES]))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth sentence")
    parser.add_argument("--list", action="store_true", help="show the sentences that went amiss")
    args = parser.parse_args()
    rows = read_rows(args.file)[:: args.every]
    print("| Input | Right first time | Taken as something else | Side talk acted on |")
    print("|---|---|---|---|")
    for name, results in conditions(rows, args.only.split(",")):
        outcomes = list(results)
        cells = [f"{n / max(total, 1):.1%} ({n} of {total})" for n, total in shares(outcomes)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
        for row, result in zip(rows, outcomes, strict=True):
            if args.list and result not in ("right", "ignored"):
                print(result, *row, sep="\t")


if __name__ == "__main__":
    main()
