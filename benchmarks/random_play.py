"""The long run of random play through the real session: with mischief, or against a referee.

python -m benchmarks.random_play [--referee] [GAMES [FIRST_SEED]]
"""

import argparse
import sys
import traceback
from collections import Counter

from host.app.shelf import load_games
from host.config import Config
from host.core.table import Table
from host.testing.mischief import play_with_mischief
from rig.refereed import SETUPS, play_refereed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=int, nargs="?", default=2000)
    parser.add_argument("first_seed", type=int, nargs="?", default=1000)
    parser.add_argument("--referee", action="store_true", help="check each score, word and name")
    args = parser.parse_args()
    play, setups = (play_refereed, SETUPS) if args.referee else (play_with_mischief, _installed())
    failures, done = 0, Counter()
    for seed in range(args.first_seed, args.first_seed + args.games):
        game, way = setups[(seed - args.first_seed) % len(setups)]
        try:
            done.update(play(game, way, seed))
        except Exception:
            failures += 1
            print(getattr(game, "name", game), way, seed, traceback.format_exc(-4), flush=True)
    print(f"{args.games} games, {failures} failed.", *(f"{k}: {n}." for k, n in done.items()))
    return bool(failures)


def _installed():
    offered = load_games(Config()).offered.values()
    return [(game, way and way.id) for game in offered for way in game.ways(Table()) or [None]]


if __name__ == "__main__":
    sys.exit(main())
