"""A host that starts in a fraction of the time, for tests that are not about its start.

It is forked from a process that has already imported the program, so it can't be given a prefix,
or variables that Python itself reads. From `main` onwards it is the command that a user runs.
"""

import multiprocessing
import os
import subprocess
import sys

from rig.running import Host

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["rig.warming"])


class WarmHost(Host):
    def _start(self, command):
        return Forked(command, self._log)

    def _kill(self):
        self.process.kill()


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, command, log):
        keyboard, keys = FORKS.Pipe(duplex=False)
        with keyboard, keys:
            child = FORKS.Process(target=_run, args=(command, dict(os.environ), keyboard, log))
            child.start()
            self.stdin = os.fdopen(os.dup(keys.fileno()), "w")
        self._child, self.pid = child, child.pid
        self.kill, self.terminate = child.kill, child.terminate

    def poll(self):
        return self._child.exitcode

    def wait(self, timeout=None):
        self._child.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("party-host", timeout)
        return self.poll()


def _run(command, env, keyboard, log):
    from host.__main__ import main

    os.environ.clear()
    os.environ.update(env)
    os.dup2(keyboard.fileno(), 0)
    sys.stdin = os.fdopen(0)
    with log.open("a") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    sys.exit(main(command[1:]))
