"""What the benchmarks in the virtual room share: a running game, a guest and a stopwatch."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from benchmarks.hearing import sounds
from host.speech.echo.likeness import likeness
from rig.guest_voice import speak
from rig.room import RATE
from rig.running import Host

PLAYERS = "Ann,Ben,Cat,Dev,Eve,Finn,Gus,Hal,Ida,Jo,Kim,Lee"
TWO_SOME = ("two-some", "--players", PLAYERS, "--seed", 1, "--set", "two_some.think_seconds=0.1")
GUEST_POWER = 10 ** (-24 / 10)  # As loud as the host at its usual volume.
ON_ONE_CORE = ("taskset", "-c", str(max(os.sched_getaffinity(0))))


def add_voice_flag(parser):
    parser.add_argument("--piper", metavar="MODELS", help="a models folder with a Piper voice")


def run_parts(parser, parts):
    parser.add_argument("--part", choices=parts, help="only this one")
    add_voice_flag(parser)
    args = parser.parse_args()
    for part in [args.part] if args.part else parts:
        parts[part](args)


@contextmanager
def playing(room, *args, piper=None, prefix=()):
    """`party-host play` with its web server on, an empty data folder and so an empty cache."""
    voice = ("--set", f"folders.models={piper}", "--set", "speech.voice=piper") if piper else ()
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(Path(folder), "--port", 0, *args, *voice, env=room.env, prefix=prefix) as host,
    ):
        yield host


def guest(text):
    return sounds.at_power(speak(text), GUEST_POWER)


def babble(seconds, decibels_down=10):
    cafe = sounds.cafe()
    gain = np.sqrt(GUEST_POWER / np.mean(cafe**2) / 10 ** (decibels_down / 10))
    return np.resize(cafe * gain, int(seconds * RATE))


def hiss(seconds):
    """A quiet room at -60 dBFS. Digital silence would flatter the host."""
    return np.random.default_rng(0).normal(0, 0.001, int(seconds * RATE))


def when_it_ended(word, microphone, played_at):
    """Finds the word itself in the recording, so that the player's own delay doesn't count."""
    first = max(0, round((played_at - microphone.time_of(0) - 0.5) * RATE))
    stretch = microphone.samples[first : first + len(word) + 2 * RATE]
    return microphone.time_of(first + len(stretch) - likeness(word, stretch).delay)


def next_reveal(host):
    while host.next("listen")["ask"]["kind"] != "reveal":
        pass


def reply_gaps(room, called, accepted, replies):
    """Seconds from each word's end to the next sound, and how many words needed saying again."""
    words = [guest("same"), guest("different"), guest("same")]
    speaker, microphone = room.record_speaker(), room.record_microphone()
    answered, missed, waiting = [], 0, False
    while len(answered) < replies and missed < replies:
        if not waiting:
            called()
        word = words[(len(answered) + missed) % len(words)]
        time.sleep(0.2)
        played_at = time.monotonic()
        room.play(word, wait=False)
        if waiting := not accepted():
            missed += 1
        else:
            answered.append((word, played_at))
    time.sleep(3)
    speaker.stop(), microphone.stop()
    starts = np.array([start for start, _ in speaker.sounds()])
    ends = [(when_it_ended(word, microphone, at), len(word) / RATE) for word, at in answered]
    return [starts[starts > end - length][0] - end for end, length in ends], missed, speaker.samples


def game_gaps(room, host, replies):
    def accepted():
        try:
            return host.next("heard", timeout=4)
        except TimeoutError:
            return False

    return reply_gaps(room, lambda: next_reveal(host), accepted, replies)


def summary(seconds):
    if not len(seconds):
        return "never"
    median, high = np.percentile(seconds, (50, 95)) * 1000
    return f"median {median:.0f} ms, p95 {high:.0f} ms, of {len(seconds)}"
