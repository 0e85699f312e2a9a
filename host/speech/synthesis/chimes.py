"""The host's sounds, synthesised as small bells."""

from functools import cache

import numpy as np

from host.core.sound import SIGNALS, Chime
from host.speech.audio import VOICE_RATE, Samples, gain, mastered

# People answer on top of `listen`, so it is one short pure tone, which is easy to filter out.
LISTEN_HZ = 1760.0
LISTEN_SECONDS = 0.14

TICK_SECONDS = 1.0  # From one tick to the next.
TICK_LENGTH_SECONDS = 0.04
TICK_HZ = (1319, 1047)
TICK_PEAK_DB = -24.0

G4, A4, B4_FLAT, B4 = 392, 440, 466, 494  # In Hz.
C5, D5, E5, G5, A5 = 523, 587, 659, 784, 880
C6, D6, E6, G6, C7 = 1047, 1175, 1319, 1568, 2093

# (start in seconds, pitch, length in seconds). Each has a shape of its own, to be told by.
TUNES: dict[Chime, tuple[tuple[float, float, float], ...]] = {
    "point": ((0, G5, 0.2), (0.09, D6, 0.35)),  # A step up.
    "miss": ((0, B4, 0.16), (0.13, B4_FLAT, 0.16), (0.26, A4, 0.35)),  # A droop.
    "bonus": ((0, C6, 0.2), (0.07, E6, 0.2), (0.14, G6, 0.2), (0.21, C7, 0.45)),  # A sparkle.
    "last-minute": ((0, E5, 0.8), (0.3, C5, 1.0)),  # A slow doorbell.
    "waiting": ((0, G4, 0.25), (0.16, G4, 0.35)),  # Two knocks.
    "time-up": (*((n * 0.1, A5, 0.14) for n in range(4)), (0.45, D5, 0.6)),  # A kitchen timer.
    "theme": (  # A skipping question, and its answer.
        *((0, G5, 0.25), (0.22, E5, 0.15), (0.33, G5, 0.25), (0.55, A5, 0.15), (0.66, G5, 0.35)),
        *((0.99, E6, 0.25), (1.21, D6, 0.15), (1.32, C6, 0.8), (1.32, C5, 0.8)),
    ),
    "win": (  # A fanfare that ends on a chord.
        *((0, C5, 0.3), (0.12, E5, 0.3), (0.24, G5, 0.3), (0.36, C6, 0.4)),
        *((0.62, G5, 0.2), (0.74, C6, 0.9), (0.74, E5, 0.9), (0.74, E6, 0.9)),
    ),
}
# Few overtones and a soft mallet keep each note narrow, for `echo/tones.py` to take out.
OVERTONES = ((1, 1.0), (2, 0.15))
ATTACK_SECONDS = 0.015
TONE_DB = -3.0  # A tone sounds louder than speech of the same power.
SOFT_DB = -9.0  # Music and knocks must not stop the talk, or hide a wake phrase.


@cache
def chime_samples(chime: Chime) -> Samples:
    samples = _ping() if chime == "listen" else _tune(chime)
    soft = chime == "waiting" or chime not in SIGNALS
    return mastered(samples, VOICE_RATE) * gain(SOFT_DB if soft else TONE_DB)


def tick_samples(count: int) -> Samples:
    """A tick if the count is even, and a tock if it is odd."""
    share = np.linspace(0, 1, round(TICK_LENGTH_SECONDS * VOICE_RATE))
    tone = np.sin(2 * np.pi * TICK_HZ[count % 2] * TICK_LENGTH_SECONDS * share)
    return np.asarray(np.sin(np.pi * share**0.4) ** 2 * tone * gain(TICK_PEAK_DB), np.float32)


def _ping() -> Samples:
    share = np.linspace(0, 1, round(LISTEN_SECONDS * VOICE_RATE))
    swell = np.sin(np.pi * share**0.6) ** 2  # With no sharp edge, it stays in its narrow band.
    return np.asarray(swell * np.sin(2 * np.pi * LISTEN_HZ * LISTEN_SECONDS * share), np.float32)


def _tune(chime: Chime) -> Samples:
    notes = TUNES[chime]
    samples = np.zeros(round(max(at + length for at, _, length in notes) * VOICE_RATE), np.float32)
    for at, pitch, length in notes:
        time = np.arange(int(length * VOICE_RATE) - 1) / VOICE_RATE
        tone = sum(share * np.sin(2 * np.pi * pitch * n * time) for n, share in OVERTONES)
        attack = np.sin(np.pi / 2 * np.minimum(time / ATTACK_SECONDS, 1)) ** 2
        decay = attack * np.exp(-4 * time / length) * (1 - time / length)
        samples[int(at * VOICE_RATE) :][: len(time)] += tone * decay
    return samples
