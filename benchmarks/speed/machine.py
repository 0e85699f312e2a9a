"""Measures and rations what a process and its children take of the machine."""

import os
import signal
import threading
import time
from collections import Counter
from contextlib import contextmanager

import psutil

PERIOD = 0.02


def family_of(pid):
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_share(pid, seconds, worker=""):
    """Of one core, over the next so many seconds: the whole family's, or one worker's."""
    family = [process for process in family_of(pid) if process.cmdline()[-1].endswith(worker)]
    before = _cpu_seconds(family)
    time.sleep(seconds)
    return (_cpu_seconds(family) - before) / seconds


def resident(pid):
    """Bytes, with a library that the processes share counted once, and counted in each."""
    own, libraries, summed = 0, Counter(), 0
    for process in family_of(pid):
        for mapping in process.memory_maps():
            from_file = mapping.rss - mapping.anonymous
            libraries[mapping.path] = max(libraries[mapping.path], from_file)
            own, summed = own + mapping.anonymous, summed + mapping.rss
    return own + libraries.total(), summed


@contextmanager
def held_to(share, group):
    """Lets the process and its children run on one core, for that share of every 20 ms."""
    for process in family_of(group):
        for thread in process.threads():
            os.sched_setaffinity(thread.id, {max(os.sched_getaffinity(0))})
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


def _cpu_seconds(family):
    return sum(sum(process.cpu_times()[:2]) for process in family)
