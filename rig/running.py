"""Starts the installed `party-host` for a test, and follows its transcript."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("party-host"))
PORTS = range(20_000, 32_000)  # Below those that Linux lends to outgoing connections.

_claims = []


def free_port():
    """A port that no other test will be given while this process lives."""
    for port in random.SystemRandom().sample(PORTS, 100):
        claim = socket.socket(socket.AF_UNIX)
        try:
            claim.bind(f"\0party-host test port {port}")
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise RuntimeError(f"No port in {PORTS} is free.")


def play_command(folder, *args):
    """Keeps the developer's own saves, models and settings out of it."""
    return [
        *(COMMAND, "play", "--data", str(folder / "data"), "--config", os.devnull),
        *("--set", f"folders.models={folder / 'models'}", "--bind", "127.0.0.1"),
        *map(str, args),
    ]


class Host:
    """`with Host(tmp_path, "two-some", "--no-web", ...) as host`."""

    def __init__(self, folder, *args, **options):
        self.transcript = folder / "transcript.jsonl"
        self._log = folder / "output.txt"
        self._seen = 0
        self._events, self._bytes_read = [], 0
        self._reading = threading.Lock()
        folder.mkdir(parents=True, exist_ok=True)
        self.transcript.unlink(missing_ok=True)
        self._log.write_text("")
        command = play_command(folder, "--transcript", self.transcript, *args)
        self.process = self._start(command, **options)

    def _start(self, command, env=None, stdin=subprocess.PIPE, prefix=()):
        with self._log.open("a") as log:
            return subprocess.Popen(
                [*prefix, *command],
                stdin=stdin,
                stdout=log,
                stderr=subprocess.STDOUT,
                env=env,
                text=True,
                process_group=0,
            )

    def _kill(self):
        """Kills the whole group, since a prefix such as strace would leave the host running."""
        os.killpg(self.process.pid, signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self._kill()
        self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()

    @property
    def output(self):
        return self._log.read_text()

    def events(self, kind=None):
        return [event for event in self._read_on() if kind in (None, event["event"])]

    def _read_on(self):
        """Every event so far. Tests poll this, so it parses only the new whole lines."""
        with self._reading, suppress(FileNotFoundError), self.transcript.open("rb") as file:
            file.seek(self._bytes_read)
            for line in file.read().split(b"\n")[:-1]:
                self._events.append(json.loads(line))
                self._bytes_read += len(line) + 1
        return self._events

    def said(self):
        return " ".join(event["text"] for event in self.events("say"))

    def next(self, *kinds, timeout=90):
        """The next event of one of these kinds, after the last one that this returned."""
        deadline = time.monotonic() + timeout
        while True:
            exited = self.process.poll() is not None
            for event in self._read_on()[self._seen :]:
                self._seen += 1
                if event["event"] in kinds:
                    return event
            assert not exited, f"The host exited before {kinds}:\n{self.output}"
            if time.monotonic() > deadline:
                raise TimeoutError(f"No {kinds} from the host:\n{self.output}")
            time.sleep(0.01)

    def type(self, text):
        self.process.stdin.write(f"{text}\n")
        self.process.stdin.flush()
