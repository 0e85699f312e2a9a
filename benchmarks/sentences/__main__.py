"""python -m benchmarks.sentences [FILE] [--only typed,piper,espeak,cost] [--every N] [--list]"""

import argparse
from pathlib import Path

from benchmarks.encoder import encoder
from benchmarks.hearing import sounds
from benchmarks.hearing.trials import recognisers
from benchmarks.sentences import cost, spoken, typed
from benchmarks.sentences.rows import UNSEEN, crowd_rows, read_rows, shares

VOICES = {"piper": spoken.piper, "espeak": spoken.espeak}


def conditions(rows, wanted):
    """Yields the name of each line of the report, with its sentences and their outcomes."""
    layers = {
        "templates alone": {"encoder": None, "learned": False},
        "words alone": {"encoder": None},
        "with the encoder": {"encoder": encoder()},
    }
    for name, each in (("Typed", rows), ("Crowd-written", crowd_rows())) * ("typed" in wanted):
        for layer, options in layers.items():
            yield f"{name}: {layer}", each, typed.outcomes(each, **options)
    del layers["words alone"]
    for voice in (name for name in VOICES if name in wanted):
        for room in spoken.ROOMS if sounds.AUDIO.exists() else ["quiet"]:
            for layer, options in layers.items():
                heard_by = next(recognisers()), VOICES[voice], spoken.ROOMS[room]
                yield f"{voice}, {room}: {layer}", rows, spoken.outcomes(rows, *heard_by, **options)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=UNSEEN)
    parser.add_argument("--only", default=",".join(["cost", "typed", *VOICES]))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth sentence")
    parser.add_argument("--list", action="store_true", help="show the sentences that went amiss")
    args = parser.parse_args()
    rows, wanted = read_rows(args.file)[:: args.every], args.only.split(",")
    if "cost" in wanted:
        print(cost.report(rows), end="\n\n")
    print("| Input | Answers | Requests | Taken as something else | Side talk acted on |")
    print("|---|---|---|---|---|")
    for name, tried, outcomes in conditions(rows, wanted):
        counts = shares(tried, outcomes).values()
        cells = [f"{n / total:.1%} of {total}" if total else "" for n, total in counts]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
        for row, result in zip(tried, outcomes, strict=True):
            if args.list and result not in ("right", "ignored"):
                print(result, *row, sep="\t")


if __name__ == "__main__":
    main()
