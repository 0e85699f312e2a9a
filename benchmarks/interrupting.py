"""How soon the host stops for a guest, and that its own voice never stops it."""

import argparse
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import httpx
import numpy as np

from benchmarks import live
from rig.room import RATE, Room
from rig.running import free_port

CODE = "1234"
ECHOES = ((-12, 60), (0, 60), (0, 300))  # Decibels, and milliseconds of delay.
# What the host says to these is full of its own answers, controls and wake phrase.
BAIT = ("help", "repeat", "pause", "resume", "help", "scores", "skip")
OUTPUT_DELAY = 0.04  # Sound that starts later than this after a phrase was taken is the reply.


class Remote:
    """The last seat's phone, which makes the host talk without a word being said."""

    def __init__(self, host, port):
        host.next("listen")
        self._api = f"http://127.0.0.1:{port}/api/v1"
        seat = self._post("seats", {"name": live.PLAYERS.split(",")[-1], "code": CODE})
        self._headers = {"Authorization": f"Bearer {seat['token']}"}
        self.sent = 0

    def send(self, control):
        self._post("controls", {"control": control}, self._headers)
        self.sent += 1

    def _post(self, route, body, headers=None):
        url = f"{self._api}/{route}"
        reply = httpx.post(url, json=body, headers=headers, timeout=30, trust_env=False)
        return reply.raise_for_status().json()


def _playing(room, port, piper):
    return live.playing(room, *live.TWO_SOME, "--port", port, "--code", CODE, piper=piper)


def own_voice(echo_db, delay_ms, seconds, piper=None):
    """Seconds of the host's speech, and how often it took that for a guest."""
    port, spoken = free_port(), 0.0
    with Room(echo_db, delay_ms) as room, _playing(room, port, piper) as host:
        remote = Remote(host, port)
        controls = cycle(BAIT)
        while spoken < seconds:
            speaker = room.record_speaker()
            remote.send(next(controls))
            time.sleep(1)
            while speaker.samples[-int(1.2 * RATE) :].any():  # The ears are open for the echo.
                time.sleep(0.1)
            speaker.stop()
            spoken += sum(end - start for start, end in speaker.sounds(gap=0.3))
        nearly = len(re.findall("Was that|Did you say", host.said()))
        return spoken, len(host.events("heard")) - remote.sent + nearly


def loopback(args):
    with ThreadPoolExecutor() as rooms:
        runs = rooms.map(lambda echo: own_voice(*echo, args.minutes * 60, args.piper), ECHOES)
        for (echo_db, delay_ms), (spoken, taken) in zip(ECHOES, runs, strict=True):
            print(f"echo {echo_db} dB, {delay_ms} ms: {taken} taken in {spoken / 60:.1f} minutes")


def stop_times(echo_db, tries, piper=None):
    """For each try that worked, seconds from the end of the phrase until the host fell silent."""
    port, phrase, taken = free_port(), live.guest("excuse me, host, pause"), []
    with Room(echo_db) as room, _playing(room, port, piper) as host:
        room.play(live.hiss(120 + 15 * tries), wait=False)
        remote = Remote(host, port)
        speaker, microphone = room.record_speaker(), room.record_microphone()
        for attempt in range(tries):
            for control in "resume", "rules":  # The rules last far longer than the phrase.
                remote.send(control)
                host.next("heard")
            time.sleep(1 + attempt % 5 * 0.23)
            played_at = time.monotonic()
            room.play(phrase, wait=False)
            try:
                if host.next("heard", timeout=len(phrase) / RATE + 2)["phrase"] == "pause":
                    taken.append((played_at, time.monotonic()))
            except TimeoutError:
                pass
            time.sleep(1)
        speaker.stop(), microphone.stop()
    sounds = speaker.sounds(gap=0.08)
    return [
        max(end for start, end in sounds if start < taken_at + OUTPUT_DELAY)
        - live.when_it_ended(phrase, microphone, played_at)
        for played_at, taken_at in taken
    ]


def stopping(args):
    for echo_db in None, -12, 0:
        times = stop_times(echo_db, args.tries, args.piper)
        room = "no echo" if echo_db is None else f"echo {echo_db} dB"
        speed = (
            f"{live.summary(times)}, slowest {np.max(times) * 1000:.0f} ms" if times else "never"
        )
        print(f"{room}: stopped {len(times)} times in {args.tries}; {speed}", flush=True)


PARTS = {"stopping": stopping, "loopback": loopback}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of the host's own speech")
    parser.add_argument("--tries", type=int, default=12, help="to interrupt it, in each room")
    live.run_parts(parser, PARTS)


if __name__ == "__main__":
    main()
