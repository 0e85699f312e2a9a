"""Measures and rations what a process and its children take of the machine."""

import os
import signal
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress

import psutil

PERIOD = 0.02


def family_of(pid):
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_share(pid, seconds, worker=""):
    """Measures the share of one core that the whole family takes, or one worker."""
    family = [process for process in family_of(pid) if process.cmdline()[-1].endswith(worker)]
    before = _cpu_seconds(family)
    time.sleep(seconds)
    return (_cpu_seconds(family) - before) / seconds


def resident(pid):
    """Returns two sizes in bytes: with a shared library counted once, and in each process."""
    own, libraries, summed = 0, Counter(), 0
    for process in family_of(pid):
        for mapping in process.memory_maps():
            from_file = mapping.rss - mapping.anonymous
            libraries[mapping.path] = max(libraries[mapping.path], from_file)
            own, summed = own + mapping.anonymous, summed + mapping.rss
    return own + libraries.total(), summed


@contextmanager
def held_to(share, pid):
    """Imitates four slow cores: the session, the listener, the voice and the streams take turns."""
    cores = {name: [] for name in ("", "ListenerService", "engines", "streams")}
    for process in family_of(pid):
        factory = process.cmdline()[-1]
        cores[max((name for name in cores if name in factory), key=len)].append(process)
    done, everyone = threading.Event(), family_of(pid)

    def send(number, processes):
        for process in processes:
            with suppress(ProcessLookupError):
                os.kill(process.pid, number)

    def throttle():
        send(signal.SIGSTOP, everyone)
        while not done.is_set():
            ran = 0.0
            for core in cores.values():
                began = time.monotonic()
                send(signal.SIGCONT, core)
                time.sleep(PERIOD * share)
                send(signal.SIGSTOP, core)
                ran += time.monotonic() - began
            time.sleep(min(ran, PERIOD) * (1 / share / len(cores) - 1))
        send(signal.SIGCONT, everyone)

    for thread in (thread for process in everyone for thread in process.threads()):
        os.sched_setaffinity(thread.id, {max(os.sched_getaffinity(0))})
    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _cpu_seconds(family):
    return sum(sum(process.cpu_times()[:2]) for process in family)
