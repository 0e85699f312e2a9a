"""Starts the installed `party-host` for a test, and follows its transcript."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("party-host"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def play_command(folder, *args):
    """Keeps the developer's own saves, models and settings out of it."""
    return [
        *(COMMAND, "play", "--data", str(folder / "data"), "--config", os.devnull),
        *("--set", f"folders.models={folder / 'models'}", "--bind", "127.0.0.1"),
        *map(str, args),
    ]


class Host:
    """`with Host(tmp_path, "two-some", "--no-web", ...) as host`."""

    def __init__(self, folder, *args, env=None, stdin=subprocess.PIPE, prefix=()):
        self.transcript = folder / "transcript.jsonl"
        self._log = folder / "output.txt"
        self._seen = 0
        folder.mkdir(parents=True, exist_ok=True)
        self.transcript.unlink(missing_ok=True)
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*prefix, *play_command(folder, "--transcript", self.transcript, *args)],
                stdin=stdin,
                stdout=log,
                stderr=subprocess.STDOUT,
                env=env,
                text=True,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()

    @property
    def output(self):
        return self._log.read_text()

    def events(self, kind=None):
        text = self.transcript.read_text() if self.transcript.exists() else ""
        events = [json.loads(line) for line in text.split("\n")[:-1]]
        return [event for event in events if kind in (None, event["event"])]

    def said(self):
        return " ".join(event["text"] for event in self.events("say"))

    def next(self, *kinds, timeout=90):
        """The next event of one of these kinds, after the last one that this returned."""
        deadline = time.monotonic() + timeout
        while True:
            exited = self.process.poll() is not None
            for event in self.events()[self._seen :]:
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
