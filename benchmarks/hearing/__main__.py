"""Streams recordings through the microphone's own code, beside a plain baseline."""

import argparse
from functools import partial

from benchmarks.hearing import in_a_game, real, sounds, synthetic
from benchmarks.hearing.baseline import PlainListener
from benchmarks.hearing.remembered import Remembered
from benchmarks.hearing.trials import OUTCOMES, recognisers, tally
from host.speech.hearing import Listener

SECTIONS = {
    "targets": ("Real speakers", real.target_rows),
    "party": ("Real speakers at a party", real.party_rows),
    "rooms": ("Real speakers in harder rooms", real.room_rows),
    "game": ("Real speakers in a game", in_a_game.rows),
    "false-wakes": ("Real talk and noise during a conversation", real.false_wake_rows),
    "phrases": ("Synthetic speakers", synthetic.phrase_rows),
}
WITHOUT_BASELINE = ("false-wakes", "game")  # It knows neither talk nor sentences.


def report(recogniser, section, half, with_baseline):
    title, rows = SECTIONS[section]
    print(f"\n## {title} ({recogniser.name}, {half} speakers)\n")
    compared = with_baseline and section not in WITHOUT_BASELINE
    header = "| Row | Trials | Right | Wrong | Checked |"
    print(header + " Baseline right | Baseline wrong |" * compared)
    print("|---" * (5 + 2 * compared) + "|")
    for name, trials in rows():
        ours = tally(partial(Listener, recogniser), trials(half))
        counts = [ours[key] for key in OUTCOMES[:3]]
        if compared:
            plain = tally(partial(PlainListener, recogniser), trials(half))
            counts += [plain[key] for key in OUTCOMES[:2]]
        shares = [f"{count / ours.total():.1%}" for count in counts]
        print("|", " | ".join([name, str(ours.total()), *shares]), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run this section")
    parser.add_argument("--speakers", choices=("report", "tune", "all"), default="report")
    parser.add_argument("--baseline", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--remember", action="store_true", help="keep recognitions on disk")
    args = parser.parse_args()
    if not sounds.AUDIO.is_dir():
        parser.error(f"the recordings are not in {sounds.AUDIO}")
    for recogniser in recognisers():
        recogniser = Remembered(recogniser) if args.remember else recogniser
        for section in args.only or SECTIONS:
            report(recogniser, section, args.speakers, args.baseline)


if __name__ == "__main__":
    main()
