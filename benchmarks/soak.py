"""200 games in one process, watching memory, threads and files: python -m benchmarks.soak

The installed command runs in the virtual room, with its microphone, voice and web server live.
Answers are typed, cutting the host short, and a new scoreboard watches each game.
"""

import argparse
import socket
import tempfile
import time
from pathlib import Path
from random import Random

import httpx
import psutil

from rig.room import Room
from rig.running import Host, free_port

CODE = "1234"
# One of these answers any question of either game. The host ignores the others.
PHRASES = (
    *("same", "different", "first", "nobody", "yes", "Ann", "Ben"),
    *("hey host, next", "hey host, move on"),
)
# A rematch may have begun by the time that an ending is seen, and then the host asks first.
SWITCHING = ("hey host, the other game", "yes")


def usage(process):
    workers = process.children(recursive=True)
    memory = [sum(p.memory_info().rss for p in group) / 1e6 for group in ([process], workers)]
    threads = sum(member.num_threads() for member in (process, *workers))
    files = sum(member.num_fds() for member in (process, *workers))
    return f"{memory[0]:.1f} MB | {memory[1]:.1f} MB | {threads} | {files}"


def scoreboard(port):
    watcher = socket.create_connection(("127.0.0.1", port))
    watcher.sendall(f"GET /api/v1/events?code={CODE} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return watcher


def catch_up(client):
    """The reply waits its turn behind the typed lines, which would otherwise pile up in memory."""
    client.get("/api/v1/state", params={"code": CODE}).raise_for_status()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games, played, rng, port = parser.parse_args().games, 0, Random(1), free_port()
    args = ("two-some", "--players", "Ann,Ben,Cat,Dev", "--port", port, "--code", CODE)
    print("| Games | Host | Its workers | Threads | Open files |\n|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        Room() as room,
        Host(Path(folder), *args, "--set=two_some.think_seconds=0", env=room.env) as host,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as client,
    ):
        host.next("listen")
        watcher, process = scoreboard(port), psutil.Process(host.process.pid)
        with host.transcript.open() as transcript:
            while played < games:
                for phrase in rng.sample(PHRASES, len(PHRASES)):
                    host.type(phrase)
                time.sleep(0.05)  # Long enough for the voice to start on a reply.
                catch_up(client)
                for _ in range(transcript.read().count('"event": "over"')):
                    played += 1
                    for phrase in SWITCHING:
                        host.type(phrase)
                    watcher.close()
                    watcher = scoreboard(port)
                    if played % max(1, games // 5) == 0 or played == games // 10:
                        print(f"| {played} | {usage(process)} |", flush=True)


if __name__ == "__main__":
    main()
