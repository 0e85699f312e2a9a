"""Changes the pace and the tune of speech that has already been rendered.

Working on the sound serves both voices and recorded names alike, and a change of speed leaves every
cached line usable.
"""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from host.speech.audio import VOICE_RATE, Samples, frame_powers

# In English, a question falls at its end if it asks "which?" or offers alternatives.
FALLING = re.compile(
    r"(^|[,:;] )\W*((and|so|but|now) )?(who|whom|whose|what|which|when|where|why|how)\b|\bor\b",
    re.IGNORECASE,
)


class Spans:
    """Lengths of time, in samples."""

    HOP = VOICE_RATE // 70  # Grains are twice this long, which holds two periods of a low voice.
    SEARCH = VOICE_RATE // 150  # How far a grain may move to line up with the one before.
    RISE = round(0.3 * VOICE_RATE)
    PITCH_FRAME = VOICE_RATE // 25
    PERIODS = slice(VOICE_RATE // 450, VOICE_RATE // 70)


class Semitones:
    RISE = 3.0  # Where a question ends, above the middle of the sentence's pitch.
    MOST_SHIFT = 5.0  # Any further, and it sounds like someone else.


def at_speed(samples: Samples, speed: float) -> Samples:
    """Faster or slower at the same pitch, by overlapping grains where they match (WSOLA)."""
    hop, search = Spans.HOP, Spans.SEARCH
    if speed == 1 or len(samples) < 2 * hop:
        return samples
    length = round(len(samples) / speed)
    padded = np.pad(samples, (hop + search, 6 * hop + search))
    window = np.hanning(2 * hop + 1)[:-1].astype(np.float32)
    result = np.zeros(length + 4 * hop, np.float32)
    taken = search - hop
    for at in range(0, length + hop, hop):
        sequel, earliest = padded[taken + hop :][:hop], round(at * speed)
        fits = np.correlate(padded[earliest : earliest + 2 * search + hop], sequel)
        taken = earliest + int(fits.argmax())
        result[at : at + 2 * hop] += padded[taken : taken + 2 * hop] * window
    return result[hop : hop + length]


def should_rise(question: str) -> bool:
    return not FALLING.search(question)


def rising(samples: Samples) -> Samples:
    """With its last syllable lifted, unless the voice has already done that."""
    ends, pitches = _pitches(samples)
    if len(pitches) < 4:
        return samples
    shift = min(Semitones.RISE - _final_rise(pitches), Semitones.MOST_SHIFT)
    if shift < 1:
        return samples
    start, end = max(0, int(ends[-1]) - Spans.RISE), int(ends[-1])
    # Played faster and faster, a sound rises. It is stretched first, so that it lasts as long.
    stretched = at_speed(samples[start:], 2 ** (-shift / 24))
    ramp = np.minimum(np.arange(len(stretched)) / (0.8 * (end - start)), 1)
    places = np.cumsum(2 ** (shift * ramp / 12)) - 1
    tail = np.interp(places[places < len(stretched)], np.arange(len(stretched)), stretched)
    return np.concatenate((samples[:start], tail.astype(np.float32)))


def final_rise(samples: Samples) -> float:
    """In semitones, from the middle of a sentence's pitch to where it ends."""
    return _final_rise(_pitches(samples)[1])


def _final_rise(pitches: Samples) -> float:
    return float(np.median(pitches[-4:]) - np.median(pitches))


def _pitches(samples: Samples) -> tuple[Samples, Samples]:
    """Where each voiced frame of the last second and a half ends, and its pitch in semitones."""
    size, skipped = Spans.PITCH_FRAME, max(0, len(samples) - 3 * VOICE_RATE // 2)
    recent = np.pad(samples[skipped:], (0, size))
    frames = sliding_window_view(recent, size)[:: size // 2]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 1280)) ** 2)
    power, periodic = likeness[:, 0], likeness[:, Spans.PERIODS]
    loud = power / size > frame_powers(recent, size).max() / 100
    voiced = np.flatnonzero(loud & (periodic.max(axis=1) > 0.45 * power))
    periods = Spans.PERIODS.start + periodic[voiced].argmax(axis=1)
    ends = np.minimum(skipped + voiced * (size // 2) + size, len(samples))
    return ends.astype(np.float32), (12 * np.log2(VOICE_RATE / periods)).astype(np.float32)
