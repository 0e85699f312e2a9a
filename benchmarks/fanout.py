"""From a press to the last client's update, while the host speaks and listens.

    python -m benchmarks.fanout

Twelve seats play Two Some in the virtual room, and all of them and the watchers hold a stream.
"""

import argparse
import asyncio
import json
import time
from bisect import bisect_left

import numpy as np
import psutil

from benchmarks.live import PLAYERS, hiss, playing, summary
from rig.room import RATE, Room
from rig.running import free_port

CODE = "1234"
PRESSES_PER_SECOND = 8
GAP_SAMPLES = RATE // 200
EDGE_SAMPLES = RATE // 500
SOUNDING = 0.06  # The voice's own stops and pauses have edges of up to about 0.05.


class Client(asyncio.Protocol):
    """Only notes what arrives and when, so that parsing takes nothing from the host."""

    def __init__(self):
        self.arrivals = []
        self.answered = asyncio.Event()

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.arrivals.append((time.perf_counter(), data))
        if b"}" in data:
            self.answered.set()

    def views(self):
        """Each with the time at which its last byte came."""
        unfinished = b""
        for when, data in self.arrivals:
            *events, unfinished = (unfinished + data).split(b"\n\n")
            for event in events:
                if b"data: " in event:
                    yield when, json.loads(event.split(b"data: ", 1)[1])


async def request(port, route, token=None, body=None):
    _, client = await asyncio.get_running_loop().create_connection(Client, "127.0.0.1", port)
    content = json.dumps(body) if body else ""
    head = [f"{'POST' if body else 'GET'} /api/v1{route} HTTP/1.1", "Host: localhost"]
    head += [f"Content-Length: {len(content)}", *([f"Authorization: Bearer {token}"] * bool(token))]
    client.transport.write("\r\n".join([*head, "", content]).encode())
    await asyncio.wait_for(client.answered.wait(), 30)
    assert client.arrivals[0][1].startswith(b"HTTP/1.1 200"), client.arrivals
    return client


async def post(port, route, token=None, **body):
    client = await request(port, route, token, body)
    client.transport.close()
    return json.loads(b"".join(data for _, data in client.arrivals).split(b"\r\n\r\n")[1])


async def play(port, watchers, rounds):
    names = PLAYERS.split(",")
    tokens = [(await post(port, "/seats", name=name, code=CODE))["token"] for name in names]
    clients = [await request(port, "/events", token) for token in tokens]
    clients += [await request(port, f"/events?code={CODE}") for _ in range(watchers)]
    presses = []
    for number in range(1, rounds + 1):
        for name, token in zip(names, tokens, strict=True):
            await asyncio.sleep(1 / PRESSES_PER_SECOND)
            presses.append((time.perf_counter(), number, name))
            await post(port, "/press", token, button=1)  # Nobody scores, so the game goes on.
        await asyncio.sleep(2)  # The host gets well into its next lines.
        await next_cards(port, tokens[0], number + 1)
    for client in clients:
        client.transport.close()
    return np.max([delays(client, presses) for client in clients], axis=0)


async def next_cards(port, token, number):
    """Screens wait for the host to tell six teams' results, so the table hurries it along."""
    while True:
        view = await post(port, "/state", token)
        if view["round"] == number and view["waiting_for"]:
            return
        await post(port, "/controls", token, control="next")
        await asyncio.sleep(0.2)


def delays(client, presses):
    """For each press, the time until this client had a view in which it had counted."""
    times, views = zip(*client.views(), strict=True)

    def delay(pressed, number, name):
        for index in range(bisect_left(times, pressed), len(times)):
            view = views[index]
            if view["round"] > number or (
                view["round"] == number and name not in view["waiting_for"]
            ):
                return times[index] - pressed
        raise AssertionError(f"A client never saw {name}'s press in round {number}.")

    return [delay(*press) for press in presses]


def gaps(samples):
    """Speech fades into its pauses. A gap is silence that begins and ends in mid-sound."""
    silent = np.concatenate(([False], np.abs(samples) < 1e-4, [False]))
    runs = np.flatnonzero(np.diff(silent)).reshape(-1, 2)
    runs = runs[runs[:, 1] - runs[:, 0] >= GAP_SAMPLES]

    def sounding(first):
        return np.abs(samples[max(0, first) : first + EDGE_SAMPLES]).max(initial=0) > SOUNDING

    return sum(sounding(start - EDGE_SAMPLES) and sounding(end) for start, end in runs)


def audio_report(samples, host):
    underflow = "an" if "ran dry" in host.output else "no"
    return f"{gaps(samples)} gaps recorded, {underflow} underflow reported"


def stall(host):
    """Starves the speaker on purpose, to show that a gap would have been counted."""
    processes = psutil.Process(host.process.pid).children(recursive=True)
    for _ in range(8):
        host.type("hey host, repeat")
        time.sleep(0.7)
        for action, seconds in ((psutil.Process.suspend, 0.4), (psutil.Process.resume, 0.3)):
            for process in processes:
                action(process)
            time.sleep(seconds)


def measure(watchers, rounds):
    port = free_port()
    game = ("two-some", "--players", PLAYERS, "--seed", 1, "--port", port, "--code", CODE)
    with Room() as room, playing(room, *game) as host:
        room.play(hiss(rounds * 5 + 60), wait=False)
        while "Scoreboard" not in host.output:
            host.next("say")
        time.sleep(3)
        speaker = room.record_speaker()
        slowest = asyncio.run(play(port, watchers, rounds))
        samples = speaker.stop()
        speech = sum(end - start for start, end in speaker.sounds())
        worst = max(slowest) * 1000
        print(f"12 seats, {watchers} watchers: {summary(slowest)}, worst {worst:.0f} ms")
        print(f"  in {speech:.0f} s of speech: {audio_report(samples, host)}")
        speaker = room.record_speaker()
        stall(host)
        print(f"  after starving the speaker on purpose: {audio_report(speaker.stop(), host)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--watchers", type=int, nargs="+", default=[0, 100])
    parser.add_argument("--rounds", type=int, default=12)
    args = parser.parse_args()
    for watchers in args.watchers:
        measure(watchers, args.rounds)


if __name__ == "__main__":
    main()
