"""The noises, with made-up parties: real talk, music and clatter, mixed and echoed in many ways.

There is only one recording of babble, and a fit that met no other would learn that room.
"""

from functools import cache

import numpy as np
import soxr

from benchmarks.hearing import sounds
from host.speech.hearing.recognisers.recogniser import RATE

PARTIES, LENGTH = 60, 10 * RATE


NOISES = {
    "babble": lambda half, rng: sounds.cafe(half),
    "a crowd": lambda half, rng: sounds.crowd(half),
    "a song": lambda half, rng: sounds.music("song", half),
    "jazz": lambda half, rng: sounds.music("jazz", half),
    "one talker": lambda half, rng: _any_talker(half, rng),
    "other parties": lambda half, rng: party(half, int(rng.integers(PARTIES))),
}


@cache
def party(half, number):
    rng = np.random.default_rng([number, len(half)])
    talk = sum(_talker(half, rng) for _ in range(rng.choice([3, 5, 8, 12, 20])))
    cafe = _varied(sounds.cafe(half), rng)
    music = _varied(sounds.music(rng.choice(["song", "jazz"]), half), rng)
    extras = [each for each in (cafe, music, clatter(rng)) if rng.random() < 0.5]
    mix = _unit(talk) + sum(_unit(each) * 10 ** (rng.uniform(-12, 3) / 20) for each in extras)
    wet = sounds.echoing(mix, rng, rng.uniform(0.2, 0.9), rng.uniform(-8, 6))
    return 0.02 * _unit(wet[:LENGTH])


def clatter(rng):
    """Glasses and cutlery. An imitation, not a recording."""
    samples, time = np.zeros(LENGTH + RATE), np.arange(RATE // 3) / RATE
    for start in rng.integers(LENGTH, size=rng.integers(8, 40)):
        ring = np.sin(2 * np.pi * np.outer(rng.uniform(900, 7000, 4), time)).sum(axis=0)
        knock = 3 * rng.standard_normal(len(time)) * np.exp(-time / 0.006)
        strike = ring * np.exp(-time / rng.uniform(0.01, 0.08)) + knock
        samples[start : start + len(time)] += strike * rng.uniform(0.1, 1)
    return samples[:LENGTH]


def _any_talker(half, rng):
    return sounds.talkers(half)[rng.integers(len(sounds.talkers(half)))]


def _talker(half, rng):
    return _unit(_varied(_any_talker(half, rng), rng)) * 10 ** (rng.uniform(-8, 0) / 20)


def _varied(recording, rng):
    """A stretch of it, higher or lower and duller or brighter."""
    longer = sounds.stretch(recording, 2 * LENGTH, rng)
    shifted = soxr.resample(longer, RATE * rng.uniform(0.85, 1.2), RATE, "LQ")[:LENGTH]
    return np.convolve(shifted, [1, rng.uniform(-0.6, 0.9)], "same")


def _unit(samples):
    return (samples / np.sqrt(np.mean(samples**2))).astype(np.float32)
