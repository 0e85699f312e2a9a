"""Stretches of audio that may be an answer, and how each one sits in the room.

A segment ends when it sinks into the background. That is too late if someone else talks on or a
song plays, so bursts are found too: words that are louder than everything around them.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.speech.hearing.sound.frames import SILENCE_DB, Frame, frames_in
from host.speech.hearing.sound.utterances import Segment, UtteranceFinder

SMOOTHING = (0.3, 0.4, 0.3)  # Babble jumps about from frame to frame, and a vowel does not.


class Around:
    """What surrounds a candidate, in frames."""

    GUARD = frames_in(0.13)  # These frames may hold a word's soft beginning.
    BREATH = frames_in(0.13)
    NEAR = frames_in(0.5)
    FAR = frames_in(2.0)
    STRAY = frames_in(0.25)  # A soft sound this long before a word is no part of it.
    PEAK = frames_in(0.7)  # A burst's peak is no further than this from its end.
    BURSTS = range(2, frames_in(1.4))


class Depth:
    """Levels under a candidate's peak, in dB."""

    EDGE = 20.0  # A word's edges are where it sinks this far.
    STRAY = 10.0
    BURST_EDGE = 14.0
    BURST_ROOM = 6.0  # The room before a burst is at least this far down.
    VOICE = 6.0  # What is no voice counts as this much softer, in finding bursts.
    RANGE = (-6.0, 30.0)  # Past these, more tells us nothing.


class Shape(NamedTuple):
    """One way to draw a burst's edges."""

    fall: float  # The share of the way from its peak down to the room.
    gap: int  # The frames under that level which end it.


SHAPES = (Shape(0.35, frames_in(0.13)), Shape(0.6, frames_in(0.19)))  # A syllable, and several.


class Source(Enum):
    SEGMENT = auto()
    BURST = auto()
    SECOND_LOOK = auto()  # The same segment again, with more of its tail.


class Candidate(NamedTuple):
    """Times are frame counts."""

    source: Source
    first: int
    last: int

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def overlaps(self, other: "Candidate") -> bool:
        return self.first <= other.last and other.first <= self.last


class Setting(NamedTuple):
    """How a candidate sits in the room. Levels are dB under its peak."""

    room: float  # The usual level just before it.
    breath: float  # The loudest moment in the instant before it.
    before: float  # The same for the half second before it.
    talk: float  # The loudest voice in the two seconds before it.
    after: float  # The loudest moment since it ended.
    voice: float  # Its highest probability of speech.
    voice_before: float  # The mean probability just before it.
    length: int  # In frames.
    waited: int  # The frames since it ended.
    peak: float  # In dB below full scale.


def from_segment(finder: UtteranceFinder, segment: Segment) -> tuple[Candidate, Candidate]:
    """The segment so far, without any breath or babble before the voice, and its last piece."""
    levels = np.array([frame.level for frame in finder.frames(segment.start, segment.last)])
    peak, start = levels.max(), segment.last - len(levels) + 1
    strong = np.flatnonzero(levels >= min(peak, max(segment.threshold, peak - Depth.EDGE)))
    loud = np.flatnonzero(levels >= peak - Depth.STRAY)[0]
    pieces = [int(strong[0]), *strong[1:][np.diff(strong) > Around.STRAY].tolist()]
    first = max(piece for piece in pieces if piece <= max(loud, pieces[0]))
    whole = Candidate(Source.SEGMENT, start + first, segment.last)
    return whole, whole._replace(first=start + pieces[-1])


class BurstFinder:
    def __init__(self) -> None:
        self._frames: deque[Frame] = deque(maxlen=len(SMOOTHING))
        self._salience: deque[float] = deque(maxlen=2 * Around.BURSTS.stop)

    def push(self, frame: Frame, now: int) -> Iterator[Candidate]:
        """The bursts that have just proved to be over."""
        self._frames.append(frame)
        power = sum(share * f.power for share, f in zip(SMOOTHING, self._frames, strict=False))
        # This is the salience of the frame before, since Silero too is a frame late.
        self._salience.append(_decibels(power) + Depth.VOICE * frame.voice)
        salience = list(self._salience)
        for shape in SHAPES:
            if length := _burst(salience, shape):
                last = now - 1 - shape.gap
                yield Candidate(Source.BURST, last - length + 1, last)

    def forget(self) -> None:
        self._frames.clear()
        self._salience.clear()


def _burst(salience: list[float], shape: Shape) -> int:
    """The length of the burst that ended `shape.gap` frames ago, or 0 if none did."""
    end = len(salience) - 1 - shape.gap
    if end < 1 or salience[end] <= (since := max(salience[end + 1 :])):
        return 0
    top = max(range(max(0, end - Around.PEAK), end + 1), key=salience.__getitem__)
    rise = salience[top] - median(salience[: max(1, top - Around.GUARD)][-2 * Around.NEAR :])
    edge = salience[top] - min(Depth.BURST_EDGE, shape.fall * rise)
    if rise < Depth.BURST_ROOM or not salience[end] > edge >= since:
        return 0
    first = end
    for at in range(end, -1, -1):
        if salience[at] > edge and first - at <= shape.gap:
            first = at
    length = end - first + 1
    return length if first <= top and length in Around.BURSTS else 0


def setting_of(finder: UtteranceFinder, candidate: Candidate) -> Setting:
    frames = finder.frames(candidate.first - Around.FAR, finder.now)
    levels, voices = _smoothed(frames), np.array([frame.voice for frame in frames])
    end = len(frames) - (finder.now - candidate.last)
    start = max(0, end - candidate.length)
    edge = max(0, start - Around.GUARD)
    # With nothing before it, as at the start of a recording, what follows shows the room.
    near = slice(max(0, edge - Around.NEAR), edge) if edge else slice(-1, None)
    peak = float(levels[start:end].max())

    def depth(level: float) -> float:
        return float(np.clip(peak - level, *Depth.RANGE))

    return Setting(
        room=depth(float(np.median(levels[near]))),
        breath=depth(levels[near][-Around.BREATH :].max()),
        before=depth(levels[near].max()),
        talk=depth(levels[:edge][voices[:edge] > 0.5].max(initial=2 * SILENCE_DB)),
        after=depth(levels[min(end + 2, len(levels) - 1) :].max()),
        voice=float(np.sort(voices[start : end + 3])[-2:].mean()),
        voice_before=float(voices[near].mean()) if edge else 0.0,
        length=candidate.length,
        waited=finder.now - candidate.last,
        peak=peak,
    )


def _smoothed(frames: Sequence[Frame]) -> NDArray[np.float64]:
    powers = np.pad([frame.power for frame in frames], 1, mode="edge")
    return 10 * np.log10(np.convolve(powers, SMOOTHING, "valid"))


def _decibels(power: float) -> float:
    return 10 * float(np.log10(power))
