"""Cuts out stretches of audio that may be an answer, and measures how each sits in the room.

A segment ends when it sinks into the background. That is too late if someone else talks on or a
song plays, so bursts are found too: words that are louder than everything around them.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.speech.hearing.sound.frames import SILENCE_DB, VOICED, Frame, frames_in
from host.speech.hearing.sound.rules import SoundRules
from host.speech.hearing.sound.utterances import Segment, UtteranceFinder

# These define a `Setting`. The calibration is fitted to those, so refit it after a change.
SMOOTHING = (0.3, 0.4, 0.3)  # Babble jumps about from frame to frame, and a vowel does not.
SOFT_START_FRAMES, SOFT_END_FRAMES = frames_in(0.13), 2  # A word may reach this far past its cut.
VOICE_LAG_FRAMES = 3
BREATH_FRAMES, NEAR_FRAMES, FAR_FRAMES = frames_in(0.13), frames_in(0.5), frames_in(2.0)
DEPTHS_DB = (-6.0, 30.0)  # Past these, more tells us nothing.


class Source(Enum):
    SEGMENT = auto()
    BURST = auto()
    SECOND_LOOK = auto()  # The same segment again, with more of its tail.


class Candidate(NamedTuple):
    source: Source
    first: int  # This and `last` are frame counts.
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
    before: float  # The loudest moment in the half second before it.
    talk: float  # The loudest voice in the two seconds before it.
    after: float  # The loudest moment since it ended.
    voice: float  # Its highest probability of speech.
    voice_before: float  # The mean probability of speech just before it.
    length: int  # In frames.
    waited: int  # The frames since it ended.
    peak: float  # In dB below full scale.


def from_segment(finder: UtteranceFinder, segment: Segment) -> Candidate:
    """Cuts out the segment so far, without any breath or babble before it."""
    levels = np.array([frame.level for frame in finder.frames(segment.start, segment.last)])
    strong = np.flatnonzero(levels >= min(levels.max(), segment.threshold))
    return Candidate(Source.SEGMENT, segment.last - len(levels) + 1 + int(strong[0]), segment.last)


class BurstFinder:
    def __init__(self, rules: SoundRules) -> None:
        self._rules = rules
        self._powers: deque[float] = deque(maxlen=len(SMOOTHING))
        self._salience: deque[float] = deque(maxlen=2 * rules.burst_frames.stop)

    def push(self, frame: Frame, now: int) -> Iterator[Candidate]:
        """Yields the bursts that have just proved to be over."""
        self._powers.append(frame.power)
        power = sum(share * each for share, each in zip(SMOOTHING, self._powers, strict=False))
        # This is the salience of the frame before, since Silero too is a frame late.
        self._salience.append(10 * math.log10(power) + self._rules.burst_voice_db * frame.voice)
        for fall, gap in self._rules.burst_shapes:
            if length := self._burst_length(fall, gap):
                last = now - 1 - gap
                yield Candidate(Source.BURST, last - length + 1, last)

    def forget(self) -> None:
        self._powers.clear()
        self._salience.clear()

    def _burst_length(self, fall: float, gap: int) -> int:
        """Returns the length of the burst that ended `gap` frames ago, or 0 if none did."""
        salience, rules = list(self._salience), self._rules
        end = len(salience) - 1 - gap
        if end < 1 or salience[end] <= (since := max(salience[end + 1 :])):
            return 0
        top = max(range(max(0, end - rules.burst_tail_frames), end + 1), key=salience.__getitem__)
        room = median(salience[: max(1, top - SOFT_START_FRAMES)][-2 * NEAR_FRAMES :])
        rise = salience[top] - room
        edge = salience[top] - min(rules.burst_edge_db, fall * rise)
        if rise < rules.burst_rise_db or not salience[end] > edge >= since:
            return 0
        first = end
        for at in range(end, -1, -1):
            if salience[at] > edge and first - at <= gap:
                first = at
        length = end - first + 1
        return length if first <= top and length in rules.burst_frames else 0


def setting_of(finder: UtteranceFinder, candidate: Candidate) -> Setting:
    frames = finder.frames(candidate.first - FAR_FRAMES, finder.now)
    levels, voices = _smoothed(frames), np.array([frame.voice for frame in frames])
    end = len(frames) - (finder.now - candidate.last)
    start = max(0, end - candidate.length)
    edge = max(0, start - SOFT_START_FRAMES)
    # With nothing before it, as at the start of a recording, what follows shows the room.
    near = slice(max(0, edge - NEAR_FRAMES), edge) if edge else slice(-1, None)
    peak = float(levels[start:end].max())

    def depth(level: float) -> float:
        return float(np.clip(peak - level, *DEPTHS_DB))

    return Setting(
        room=depth(float(np.median(levels[near]))),
        breath=depth(levels[near][-BREATH_FRAMES:].max()),
        before=depth(levels[near].max()),
        talk=depth(levels[:edge][voices[:edge] > VOICED].max(initial=2 * SILENCE_DB)),
        after=depth(levels[min(end + SOFT_END_FRAMES, len(levels) - 1) :].max()),
        voice=float(np.sort(voices[start : end + VOICE_LAG_FRAMES])[-2:].mean()),
        voice_before=float(voices[near].mean()) if edge else 0.0,
        length=candidate.length,
        waited=finder.now - candidate.last,
        peak=peak,
    )


def _smoothed(frames: Sequence[Frame]) -> NDArray[np.float64]:
    powers = np.pad([frame.power for frame in frames], 1, mode="edge")
    return 10 * np.log10(np.convolve(powers, SMOOTHING, "valid"))
