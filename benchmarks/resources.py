"""Start-up time, CPU and memory on one core, and a game on a fifth of one.

Every figure covers the host and all of its child processes, and leaves out the sound server.
"""

import argparse
import os
import signal
import threading
import time
from collections import Counter
from contextlib import contextmanager

import numpy as np
import psutil

from benchmarks import live
from benchmarks.hearing import sounds
from rig.room import RATE, Room

THINKING = (*live.TWO_SOME, "--set", "two_some.think_seconds=3600")
TALKING = ("mixed-company", "--players", "Ann,Ben,Cat,Dev", "--way", "quick", "--seed", 1)
PERIOD = 0.02
SHARE = 0.2


def first_word(args):
    waits = []
    for _ in range(5):
        with Room() as room:
            speaker, began = room.record_speaker(), time.monotonic()
            with live.playing(room, piper=args.piper, prefix=live.ON_ONE_CORE) as host:
                host.next("say")
                time.sleep(1)
            waits.append(speaker.sounds()[0][0] - began)
    print(f"first word: median {np.median(waits):.2f} s, slowest {max(waits):.2f} s, of 5")


def listening(args):
    talk = [sounds.at_power(sounds.trimmed(o), live.GUEST_POWER) for o in sounds.chatter("all")]
    length = args.seconds + 2
    rooms = {"quiet": live.hiss(length), "constant talk": np.concatenate(talk)[: length * RATE]}
    for name, game in ("an open question", THINKING), ("a conversation", TALKING):
        with (
            Room() as room,
            live.playing(room, *game, piper=args.piper, prefix=live.ON_ONE_CORE) as host,
        ):
            _reach_the_wait(room, host)
            parent = psutil.Process(host.process.pid)
            family = [parent, *parent.children(recursive=True)]
            for noise, samples in rooms.items():
                player = room.play(samples, wait=False)
                time.sleep(1)
                before = _cpu_seconds(family)
                time.sleep(args.seconds)
                share = (_cpu_seconds(family) - before) / args.seconds
                print(f"CPU in {name}, {noise}: {share:.1%}", flush=True)
                player.wait()
            once, summed = _resident(family)
            print(f"memory: {once / 1e6:.0f} MB; {summed / 1e6:.0f} MB as the sum of each RSS")


def _resident(family):
    """With a library that the processes share counted once, and counted in each."""
    own, libraries, summed = 0, Counter(), 0
    for process in family:
        for mapping in process.memory_maps():
            from_file = mapping.rss - mapping.anonymous
            libraries[mapping.path] = max(libraries[mapping.path], from_file)
            own, summed = own + mapping.anonymous, summed + mapping.rss
    return own + libraries.total(), summed


def _reach_the_wait(room, host):
    while not (ask := host.next("listen")["ask"])["optional"]:
        room.play(live.guest(ask["choices"][0]["phrases"][0]))


def _cpu_seconds(family):
    return sum(sum(process.cpu_times()[:2]) for process in family)


def throttled(args):
    prefix = ("setsid", *live.ON_ONE_CORE)
    with (
        Room() as room,
        live.playing(room, *live.TWO_SOME, piper=args.piper, prefix=prefix) as host,
    ):
        room.play(live.hiss(120 + 20 * args.replies), wait=False)
        host.next("say")
        with held_to(SHARE, host.process.pid) as slices:
            gaps, missed, played = live.game_gaps(room, host, args.replies)
        dry, behind = "ran dry" in host.output, "fell behind" in host.output
    allowed, whole = np.sum(slices, axis=0)
    half = len(gaps) // 2
    print(f"on {allowed / whole:.0%} of a core: {live.summary(gaps)}; {missed} said again")
    print(f"  first half {live.summary(gaps[:half])}; second half {live.summary(gaps[half:])}")
    print(f"  dropouts at the speaker: {dropouts(played)}; underrun reported: {dry}")
    print(f"  microphone audio dropped: {behind}")


@contextmanager
def held_to(share, group):
    """Lets a process group run for that share of every 20 ms."""
    slices, done = [], threading.Event()

    def throttle():
        while not done.is_set():
            began = time.monotonic()
            os.killpg(group, signal.SIGCONT)
            time.sleep(PERIOD * share)
            os.killpg(group, signal.SIGSTOP)
            allowed = time.monotonic() - began
            time.sleep(min(allowed, PERIOD * share * 1.5) * (1 / share - 1))
            slices.append((allowed, time.monotonic() - began))
        os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield slices
    finally:
        done.set()
        thread.join()


def dropouts(samples):
    """Places where a loud sound breaks off into silence.

    Softer ones do that in clean speech too, so this finds only about one hole in five.
    """
    peaks = np.abs(samples[: len(samples) // 16 * 16]).reshape(-1, 16).max(axis=1)  # Each ms.
    runs = np.lib.stride_tricks.sliding_window_view(peaks, 12)
    return int(
        np.sum((runs[:, 0] > 0.09) & (runs[:, 1] > 0.002) & (runs[:, 2:].max(axis=1) < 0.002))
    )


PARTS = {"first-word": first_word, "listening": listening, "throttled": throttled}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="for each CPU figure")
    parser.add_argument("--replies", type=int, default=24, help="in the throttled game")
    live.run_parts(parser, PARTS)


if __name__ == "__main__":
    main()
