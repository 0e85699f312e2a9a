"""What the benchmarks in the virtual room share: a running game, a guest and a stopwatch."""

import os
import shutil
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
def playing(room, *args, piper=None, prefix=(), cache=None, keep=False):
    """`party-host play` with its web server on, in a data folder of its own.

    Its speech cache is empty, or a copy of `cache`, or with `keep` that very folder.
    """
    voice = ("--set", f"folders.models={piper}", "--set", "speech.voice=piper") if piper else ()
    with tempfile.TemporaryDirectory() as folder:
        own = Path(folder, "data/speech-cache")
        if cache and keep:
            own.parent.mkdir()
            own.symlink_to(cache.resolve())
        elif cache:
            shutil.copytree(cache, own)
        began = time.monotonic()
        with Host(Path(folder), "--port", 0, *args, *voice, env=room.env, prefix=prefix) as host:
            host.began = began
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


def summary(seconds):
    if not len(seconds):
        return "never"
    median, high = np.percentile(seconds, (50, 95)) * 1000
    return f"median {median:.0f} ms, p95 {high:.0f} ms, of {len(seconds)}"
