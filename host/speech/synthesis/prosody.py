"""Changes the pace and the tune of speech that has already been rendered.

Working on the sound serves both voices and recorded names alike, and leaves every cached line
usable. Neither voice can be relied on to make a question sound like one.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from host.speech.audio import PAUSE_POWER_RATIO, VOICE_RATE, Samples, frame_powers
from host.speech.spoken.rules import WORDS, any_of

HOP_SAMPLES = VOICE_RATE // 70  # Grains are twice this long, to hold two periods of a low voice.
SEARCH_SAMPLES = VOICE_RATE // 150  # A grain may move this far to line up with the one before.
BEAT_SECONDS = 0.7  # A countdown's counts start this far apart, at the usual speed.
BREATH_SAMPLES = VOICE_RATE // 10

# A question falls at its end if it asks "which?" or offers alternatives.
FALLING = re.compile(
    rf"(?i)(^|[,:;] )\W*(({any_of(WORDS['before_a_question'])}) )?"
    rf"({any_of(WORDS['question_words'])})\b|\b({any_of(WORDS['alternatives'])})\b"
)
RISE_SAMPLES = round(0.3 * VOICE_RATE)
TUNE_SAMPLES = 3 * VOICE_RATE // 2  # Only this much of a sentence's end is searched for its pitch.
PITCH_FRAME_SAMPLES = VOICE_RATE // 25
PITCH_FFT_SAMPLES = 1280
PERIOD_SAMPLES = slice(VOICE_RATE // 450, VOICE_RATE // 70)
VOICED_CORRELATION = 0.5
FINAL_FRAMES = 4

# These are measured from the middle of the sentence's pitch.
RISE_SEMITONES = (-1.0, 6.0)
RISEN_SEMITONES = 3.0  # A voice that ends this high needs no help.
MISTAKEN_SEMITONES = 10.0  # Anything further away is a creak or a hiss, and not part of the tune.


class Tune(NamedTuple):
    """The voiced frames at the end of a sentence."""

    places: Samples  # The sample in the middle of each.
    pitches: Samples  # In semitones.

    @property
    def final_rise(self) -> float:
        """How many semitones above the middle of its pitch the sentence ends."""
        return float(np.median(self.pitches[-FINAL_FRAMES:]) - np.median(self.pitches))


def on_the_beat(counts: Sequence[Samples], speed: float) -> Samples:
    """Joins the counts so that they start evenly apart. One that is too long slows them all."""
    *before, last = counts
    usual = round(BEAT_SECONDS / speed * VOICE_RATE)
    beat = max([usual, *(len(count) + BREATH_SAMPLES for count in before)])
    return np.concatenate([*(np.pad(count, (0, beat - len(count))) for count in before), last])


def at_speed(samples: Samples, speed: float) -> Samples:
    """Changes the speed and keeps the pitch, by overlapping grains where they match (WSOLA)."""
    hop, search = HOP_SAMPLES, SEARCH_SAMPLES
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
    """Gives the last syllable a rising tune, unless the voice has already done so."""
    places, pitches = tune = tune_of(samples)
    if len(pitches) < FINAL_FRAMES or tune.final_rise >= RISEN_SEMITONES:
        return samples
    last = places > places[-1] - RISE_SAMPLES
    along = np.interp(places[last], (places[last][0], places[-1]), (0, 1))
    rise = np.median(pitches) + np.interp(along, (0, 1), RISE_SEMITONES)
    # The tune is replaced, since a lift on top of one of Piper's steep falls only makes it level.
    shifts = (rise - pitches[last]) * np.minimum(3 * along, 1)
    return _retuned(samples, places[last], pitches[last], shifts)


def _retuned(samples: Samples, places: Samples, pitches: Samples, shifts: Samples) -> Samples:
    """Respaces the voice's own pulses, which keeps its vowels and its length (PSOLA)."""
    margin = 4 * PERIOD_SAMPLES.stop
    padded, places = np.pad(samples, margin), places + margin
    pulses = _pulses(padded, places, pitches)
    periods = np.diff(pulses)
    voiced = np.abs(pulses[:-1, None] - places).min(axis=1) <= PITCH_FRAME_SAMPLES // 2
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
    while len(pulses) < 2 or pulses[-1] < places[-1] + PITCH_FRAME_SAMPLES // 2:
        period = round(np.interp(pulses[-1], places, periods))
        start, slack = pulses[-1] - period // 2, period // 8
        ahead = samples[start + period - slack : start + 2 * period + slack]
        fits = np.correlate(ahead, samples[start : start + period])
        pulses.append(pulses[-1] + period - slack + int(fits.argmax()))
    return np.array(pulses)


def tune_of(samples: Samples) -> Tune:
    size, skipped = PITCH_FRAME_SAMPLES, max(0, len(samples) - TUNE_SAMPLES)
    recent = np.pad(samples[skipped:], (0, size))
    frames = sliding_window_view(recent, size)[:: size // 2]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, PITCH_FFT_SAMPLES)) ** 2)
    power, periodic = likeness[:, 0], likeness[:, PERIOD_SAMPLES]
    loud = power / size > frame_powers(recent, size).max() / PAUSE_POWER_RATIO
    periods = PERIOD_SAMPLES.start + periodic.argmax(axis=1)
    overlap = 1 - periods / size  # Less of a low voice's frame is left to match.
    voiced = np.flatnonzero(loud & (periodic.max(axis=1) > VOICED_CORRELATION * overlap * power))
    if not len(voiced):
        return Tune(np.zeros(0, np.float32), np.zeros(0, np.float32))
    places = np.minimum(skipped + (voiced + 1) * (size // 2), len(samples)).astype(np.float32)
    pitches = (12 * np.log2(VOICE_RATE / periods[voiced])).astype(np.float32)
    in_tune = np.abs(pitches - np.median(pitches)) < MISTAKEN_SEMITONES
    return Tune(places[in_tune], pitches[in_tune])
