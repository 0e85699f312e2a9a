"""Times from the end of a guest's word at the microphone to the first sound at the speaker."""

import queue
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import numpy as np

from benchmarks import live
from rig.room import RATE

WORDS = ("same", "different", "same")
SENTENCES = ("we both chose the same", "we went for different ones", "we picked the same again")
NAMES = ("Jennifer", "I'm Michael", "Rebecca", "my name is David", "Samantha", "I'm Oliver")


class Replies(NamedTuple):
    gaps: list[float]  # Seconds.
    said_again: int
    silences: list[float]  # The longest in each turn, from the reply's start to the next chime.
    dropouts: int


def timed(room, called, accepted, replies, lines=WORDS):
    """`called` waits until an answer is wanted, and `accepted` says whether it was taken."""
    words = [live.guest(line) for line in lines]
    speaker, microphone = room.record_speaker(), room.record_microphone()
    answered, calls, missed, waiting = [], [], 0, False
    while len(answered) < replies and missed < replies:
        if not waiting:
            called()
            calls.append(time.monotonic())
        word = words[(len(answered) + missed) % len(words)]
        time.sleep(0.2)
        played_at = time.monotonic()
        room.play(word, wait=False)
        if waiting := not accepted():
            missed += 1
        else:
            answered.append((word, played_at))
    taken = time.monotonic()
    time.sleep(0.5)
    while not speaker.samples[-RATE // 2 :].any() and time.monotonic() < taken + 15:
        time.sleep(0.1)
    speaker.stop(), microphone.stop()
    starts, ends = np.array(speaker.sounds()).T
    said = [(live.when_it_ended(word, microphone, at), len(word) / RATE) for word, at in answered]
    first = [np.flatnonzero(starts > end - length)[0] for end, length in said]
    last = [np.flatnonzero(starts < call)[-1] for call in calls[1:]]
    return Replies(
        [starts[at] - end for at, (end, _) in zip(first, said, strict=True)],
        missed,
        [
            max(starts[a + 1 : b + 1] - ends[a:b], default=0)
            for a, b in zip(first, last, strict=False)
        ],
        dropouts(speaker.samples),
    )


def of_game(room, host, replies, lines=WORDS, kind="reveal"):
    def called():
        while host.next("listen")["ask"]["kind"] != kind:
            pass

    def accepted():
        with suppress(TimeoutError):
            return host.next("heard", timeout=5)
        return False

    return timed(room, called, accepted, replies, lines)


@contextmanager
def plain_loop(room, piper):
    """Gives a function that times so many of its replies."""
    command = [sys.executable, "-m", "benchmarks.speed.plain_loop"]
    command += ["--piper", piper] if piper else []
    lines = queue.Queue()

    def printed(word, seconds):
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            while lines.get(timeout=max(0, deadline - time.monotonic())).strip() != word:
                pass
            return True
        return False

    def of_loop(replies):
        return timed(room, lambda: printed("listening", 60), lambda: printed("heard", 8), replies)

    with subprocess.Popen(
        command, env=room.env, stdout=subprocess.PIPE, text=True, process_group=0
    ) as loop:
        threading.Thread(target=lambda: list(map(lines.put, loop.stdout)), daemon=True).start()
        try:
            yield of_loop
        finally:
            loop.kill()


def dropouts(samples):
    """Places where a loud sound breaks off into silence.

    Softer ones do that in clean speech too, so this finds only about one hole in five.
    """
    peaks = np.abs(samples[: len(samples) // 16 * 16]).reshape(-1, 16).max(axis=1)  # Each ms.
    runs = np.lib.stride_tricks.sliding_window_view(peaks, 12)
    return int(
        np.sum((runs[:, 0] > 0.09) & (runs[:, 1] > 0.002) & (runs[:, 2:].max(axis=1) < 0.002))
    )
