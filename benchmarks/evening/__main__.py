"""python -m benchmarks.evening [SENTENCES] [--babble DB] [--seed N] [--list] [--set KEY=VALUE]"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.encoder import encoder
from benchmarks.evening.guests import Guests
from benchmarks.evening.room import Room, Table, voice_and_ears
from benchmarks.sentences.rows import UNSEEN, read_rows
from host.commands.options import add_config_flags, config_from
from host.speech.audio import span

WISHES = {"count": "4", "roster": "yes", "rating": "green", "way": "voice", "time-up": "move-on"}
WISHES |= {"failed": "nobody", "confirm_rating": "no"}
GAMES = ("two-some", "mixed-company")
SETTINGS = ("mixed_company.round_seconds=60",)
DEAD_AIR = span(1.5)
NEW_TURN = span(0.6)  # After this much silence, the host is starting and not going on.
OVERLAP = span(0.2)  # Less of a guest's sentence than this is not lost.


def report(name, room, guests, began):
    host = [each for each in room.host_sounds if each.start >= began]
    pairs = zip([None, *host], host, strict=False)
    starts = [now.start for last, now in pairs if not last or now.start - last.end > NEW_TURN]

    def cut_ins(speeches):
        return sum(any(s.start + OVERLAP < at < s.end - OVERLAP for at in starts) for s in speeches)

    said, results = [each.laid for each in guests.said], Counter(s.result for s in guests.said)
    unanswered = sum(
        not any(h.end > s.end and h.start < s.end + DEAD_AIR for h in host) for s in said
    )
    ours, theirs = (sum(e.end - e.start for e in each) for each in (host, said + guests.talk))
    cells = (
        f"{name}, {(room.now - began) / span(60):.0f} min",
        f"{results['right']} of {len(said)}",
        f"{results['wrong']}; {len(guests.uncalled_for)}",
        f"{cut_ins(said)}; {cut_ins(guests.talk)} of {len(guests.talk)}",
        str(unanswered),
        f"{ours / (ours + theirs):.0%}; {ours / (room.now - began):.0%}",
    )
    print("|", " | ".join(cells), "|", flush=True)


def evening(args, delivery, recognition, clips):
    table = Table(None, (), microphone=True, seed=args.seed, settings=SETTINGS, encoder=encoder())
    room = Room(table, delivery, recognition, clips, args.babble, args.seed)
    for game in GAMES:
        wishes = WISHES | {"game": game, "again": game}
        guests, began = Guests(room, read_rows(args.sentences), wishes), room.now
        guests.play_the_game()
        report(game, room, guests, began)
        for row, laid, result in guests.said * args.list:
            print(f"{laid.start / span(1):.0f} s", result, *row, sep="\t")
        if args.list:
            print("Uncalled for:", *guests.uncalled_for)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sentences", nargs="?", type=Path, default=UNSEEN)
    parser.add_argument("--babble", type=float, default=15, help="dB under the guests")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="show all that the guests said")
    add_config_flags(parser)
    config = config_from(args := parser.parse_args())
    print(
        "| Game | Taken the first time | Wrong; uncalled for | Cut-ins: on an answer; on talk "
        "| Dead air | The host's share: of the talk; of the time |\n" + "|---" * 6 + "|"
    )
    with voice_and_ears(config) as parts:
        evening(args, *parts)


if __name__ == "__main__":
    main()
