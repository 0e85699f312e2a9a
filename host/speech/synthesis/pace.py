"""Changes the pace of speech that has already been rendered.

Working on the sound serves both voices and recorded names alike, and leaves every cached line
usable.
"""

from collections.abc import Sequence

import numpy as np

from host.speech.audio import VOICE_RATE, Samples

HOP = VOICE_RATE // 70  # Grains are twice this long, which holds two periods of a low voice.
SEARCH = VOICE_RATE // 150  # How far a grain may move to line up with the one before.
BEAT_SECONDS = 0.7  # Of a countdown, at the usual speed.
BREATH = VOICE_RATE // 10


def on_the_beat(counts: Sequence[Samples], speed: float) -> Samples:
    """They start evenly apart. A count too long for the beat slows the whole countdown."""
    *before, last = counts
    beat = max([round(BEAT_SECONDS / speed * VOICE_RATE), *(len(c) + BREATH for c in before)])
    return np.concatenate([*(np.pad(count, (0, beat - len(count))) for count in before), last])


def at_speed(samples: Samples, speed: float) -> Samples:
    """Faster or slower at the same pitch, by overlapping grains where they match (WSOLA)."""
    if speed == 1 or len(samples) < 2 * HOP:
        return samples
    length = round(len(samples) / speed)
    padded = np.pad(samples, (HOP + SEARCH, 6 * HOP + SEARCH))
    window = np.hanning(2 * HOP + 1)[:-1].astype(np.float32)
    result = np.zeros(length + 4 * HOP, np.float32)
    taken = SEARCH - HOP
    for at in range(0, length + HOP, HOP):
        sequel, earliest = padded[taken + HOP :][:HOP], round(at * speed)
        fits = np.correlate(padded[earliest : earliest + 2 * SEARCH + HOP], sequel)
        taken = earliest + int(fits.argmax())
        result[at : at + 2 * HOP] += padded[taken : taken + 2 * HOP] * window
    return result[HOP : HOP + length]
