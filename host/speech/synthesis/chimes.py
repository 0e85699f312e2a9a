"""The host's sounds, synthesised as small bells."""

from functools import cache

import numpy as np

from host.core.sound import Chime
from host.speech.audio import EAR_RATE, VOICE_RATE, Samples, gain, mastered

# People answer on top of `listen`, so it is one short pure tone, which is easy to filter out.
LISTEN_HZ = 1760.0
LISTEN_SECONDS = 0.14

TICK_SECONDS, TICK_LENGTH = 1.0, 0.04
TICK_HZ = (1319, 1047)
TICK_PEAK_DB = -24.0

# (start in seconds, pitch in Hz, length in seconds)
TUNES: dict[Chime, tuple[tuple[float, float, float], ...]] = {
    "point": ((0, 784, 0.2), (0.09, 1175, 0.35)),
    "last-minute": ((0, 659, 0.8), (0.3, 523, 1.0)),
    "waiting": ((0, 392, 0.25), (0.16, 392, 0.35)),
    "miss": ((0, 392, 0.2), (0.14, 330, 0.35)),
    "bonus": ((0, 784, 0.2), (0.08, 988, 0.2), (0.16, 1319, 0.4)),
    "time-up": ((0, 880, 0.3), (0.2, 880, 0.3), (0.4, 587, 0.6)),
    "theme": ((0, 523, 0.3), (0.2, 659, 0.3), (0.4, 587, 0.3), (0.6, 784, 0.7)),
    "win": (
        *((0, 523, 0.3), (0.12, 659, 0.3), (0.24, 784, 0.3), (0.36, 1047, 0.4)),
        *((0.62, 784, 0.2), (0.74, 1047, 0.9), (0.74, 659, 0.9), (0.74, 1319, 0.9)),
    ),
}
OVERTONES = ((1, 1.0), (2, 0.25), (3, 0.08))
TONE_DB = -3.0  # A tone sounds louder than speech of the same power.
SOFT_DB = -9.0  # For one that must not stop the talk.


@cache
def chime_samples(chime: Chime) -> Samples:
    samples = _ping() if chime == "listen" else _tune(chime)
    return mastered(samples, VOICE_RATE) * gain(SOFT_DB if chime == "waiting" else TONE_DB)


def tick_samples(count: int) -> Samples:
    """Tick and tock by turns."""
    share = np.linspace(0, 1, round(TICK_LENGTH * VOICE_RATE))
    tone = np.sin(2 * np.pi * TICK_HZ[count % 2] * TICK_LENGTH * share)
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
        decay = np.minimum(time / 0.005, 1) * np.exp(-4 * time / length) * (1 - time / length)
        samples[int(at * VOICE_RATE) :][: len(time)] += tone * decay
    return samples


def _notch(hertz: float) -> Samples:
    """Takes out about 300 Hz around that pitch, and adds no delay."""
    steps = np.arange(160)
    turn, radius = 2 * np.pi * hertz / EAR_RATE, 0.96
    ringing = radius**steps * np.sin(turn * (steps + 1)) / np.sin(turn)
    once = radius * np.convolve([1, -2 * np.cos(turn), 1], ringing)
    return np.convolve(once, once).astype(np.float32)


PING_FILTER = _notch(LISTEN_HZ)
