"""From the end of a guest's word at the microphone to the host's first sound at the speaker."""

import argparse
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress

import numpy as np

from benchmarks import live
from rig.room import Room

ROOMS = {"quiet": live.hiss, "babble": live.babble}


def host_gaps(room, args):
    with live.playing(room, *live.TWO_SOME, piper=args.piper) as host:
        return live.game_gaps(room, host, args.replies)


def plain_gaps(room, args):
    command = [sys.executable, "-m", "benchmarks.plain_loop"]
    command += ["--piper", args.piper] if args.piper else []
    lines = queue.Queue()

    def printed(word, seconds):
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            while lines.get(timeout=max(0, deadline - time.monotonic())).strip() != word:
                pass
            return True
        return False

    with subprocess.Popen(command, env=room.env, stdout=subprocess.PIPE, text=True) as loop:
        threading.Thread(target=lambda: list(map(lines.put, loop.stdout)), daemon=True).start()
        try:
            called, accepted = lambda: printed("listening", 30), lambda: printed("heard", 5)
            return live.reply_gaps(room, called, accepted, args.replies)
        finally:
            loop.kill()


LOOPS = {"host": host_gaps, "plain": plain_gaps}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=30)
    parser.add_argument("--room", choices=ROOMS, help="only this one")
    parser.add_argument("--loop", choices=LOOPS, help="only this one")
    live.add_voice_flag(parser)
    args = parser.parse_args()
    for noise in [args.room] if args.room else ROOMS:
        medians = {}
        for loop in [args.loop] if args.loop else LOOPS:
            with Room() as room:
                room.play(ROOMS[noise](60 + 20 * args.replies), wait=False)
                gaps, missed, _ = LOOPS[loop](room, args)
            medians[loop] = np.median(gaps)
            print(f"{noise:7}{loop:6}{live.summary(gaps)}; {missed} said again", flush=True)
        if len(medians) == len(LOOPS):
            print(f"{noise:7}the host is {medians['plain'] / medians['host']:.1f} times as fast")


if __name__ == "__main__":
    main()
