"""Makes a rendered question sound like one, which neither voice can be relied on to do."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from host.speech.audio import VOICE_RATE, Samples, frame_powers

# In English, a question falls at its end if it asks "which?" or offers alternatives.
FALLING = re.compile(
    r"(^|[,:;] )\W*((and|so|but|now) )?(who|whom|whose|what|which|when|where|why|how)\b|\bor\b",
    re.IGNORECASE,
)


class Spans:
    """Lengths of time, in samples."""

    RISE = round(0.3 * VOICE_RATE)
    PITCH_FRAME = VOICE_RATE // 25
    PERIODS = slice(VOICE_RATE // 450, VOICE_RATE // 70)


class Semitones:
    """From the middle of the sentence's pitch."""

    RISE_FROM, RISE_TO = -1.0, 6.0
    RISEN = 3.0  # A voice that ends this high needs no help.
    MISTAKEN = 10.0  # Anything further away is a creak or a hiss, and not part of the tune.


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


def should_rise(question: str) -> bool:
    return not FALLING.search(question)


def rising(samples: Samples) -> Samples:
    """With a rising tune on its last syllable, unless the voice has already given it one."""
    places, pitches = _pitches(samples)
    if len(pitches) < 4 or _final_rise(pitches) >= Semitones.RISEN:
        return samples
    last = places > places[-1] - Spans.RISE
    along = np.interp(places[last], (places[last][0], places[-1]), (0, 1))
    rise = np.median(pitches) + np.interp(along, (0, 1), (Semitones.RISE_FROM, Semitones.RISE_TO))
    # The tune is replaced, since a lift on top of one of Piper's steep falls only makes it level.
    shifts = (rise - pitches[last]) * np.minimum(3 * along, 1)
    return _retuned(samples, places[last], pitches[last], shifts)


def _retuned(samples: Samples, places: Samples, pitches: Samples, shifts: Samples) -> Samples:
    """The voice's own pulses at a new spacing, which keeps its vowels and its length (PSOLA)."""
    margin = 4 * Spans.PERIODS.stop
    padded, places = np.pad(samples, margin), places + margin
    pulses = _pulses(padded, places, pitches)
    periods = np.diff(pulses)
    voiced = np.abs(pulses[:-1, None] - places).min(axis=1) <= Spans.PITCH_FRAME // 2
    steps = periods / 2 ** (voiced * np.interp(pulses[:-1], places, shifts) / 12)
    result, at, source = padded.copy(), pulses[0], pulses[0]
    while at < pulses[-1]:
        step = round(steps[np.abs(pulses[:-1] - at).argmin()])
        sequel = (
            pulses[np.abs(pulses - at - step).argmin()] if at + step < pulses[-1] else at + step
        )
        fade = np.hanning(2 * step + 1)[:step]
        result[at : at + step] = (
            padded[source : source + step] * (1 - fade) + padded[sequel - step : sequel] * fade
        )
        at, source = at + step, sequel
    return result[margin:-margin]


def _pulses(samples: Samples, places: Samples, pitches: Samples) -> NDArray[np.int64]:
    """One point in each period of the voice: its first peak, then wherever that shape recurs."""
    first, periods = int(places[0]), VOICE_RATE / 2 ** (pitches / 12)
    pulses = [first + int(np.abs(samples[first : first + round(periods[0])]).argmax())]
    while len(pulses) < 2 or pulses[-1] < places[-1] + Spans.PITCH_FRAME // 2:
        period = round(np.interp(pulses[-1], places, periods))
        start, slack = pulses[-1] - period // 2, period // 8
        ahead = samples[start + period - slack : start + 2 * period + slack]
        fits = np.correlate(ahead, samples[start : start + period])
        pulses.append(pulses[-1] + period - slack + int(fits.argmax()))
    return np.array(pulses)


def final_rise(samples: Samples) -> float:
    """In semitones, from the middle of a sentence's pitch to where it ends."""
    return _final_rise(_pitches(samples)[1])


def _final_rise(pitches: Samples) -> float:
    return float(np.median(pitches[-4:]) - np.median(pitches))


def _pitches(samples: Samples) -> tuple[Samples, Samples]:
    """The middle of each voiced frame of the last second and a half, and its pitch in semitones."""
    size, skipped = Spans.PITCH_FRAME, max(0, len(samples) - 3 * VOICE_RATE // 2)
    recent = np.pad(samples[skipped:], (0, size))
    frames = sliding_window_view(recent, size)[:: size // 2]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 1280)) ** 2)
    power, periodic = likeness[:, 0], likeness[:, Spans.PERIODS]
    loud = power / size > frame_powers(recent, size).max() / 100
    periods = Spans.PERIODS.start + periodic.argmax(axis=1)
    overlap = 1 - periods / size  # Less of a low voice's frame is left to match.
    voiced = np.flatnonzero(loud & (periodic.max(axis=1) > 0.5 * overlap * power))
    if not len(voiced):
        return np.zeros(0, np.float32), np.zeros(0, np.float32)
    places = np.minimum(skipped + (voiced + 1) * (size // 2), len(samples)).astype(np.float32)
    pitches = (12 * np.log2(VOICE_RATE / periods[voiced])).astype(np.float32)
    in_tune = np.abs(pitches - np.median(pitches)) < Semitones.MISTAKEN
    return places[in_tune], pitches[in_tune]
