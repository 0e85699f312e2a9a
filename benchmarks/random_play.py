"""The long run of the contract's mischief, through the real session.

python -m benchmarks.random_play [GAMES [FIRST_SEED]]
"""

import sys
import traceback
from itertools import cycle

from host.app.shelf import load_games
from host.config import Config
from host.core.table import Table
from host.testing.mischief import play_with_mischief


def main(games=2000, first_seed=1000):
    offered = load_games(Config()).offered.values()
    setups = [(game, way and way.id) for game in offered for way in game.ways(Table()) or [None]]
    failures = 0
    for seed, (game, way) in zip(range(first_seed, first_seed + games), cycle(setups)):
        try:
            play_with_mischief(game, way, seed)
        except Exception:
            failures += 1
            print(game.name, way, seed, traceback.format_exc(-4), flush=True)
    print(f"{games} games, {failures} with an exception or a stall")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
