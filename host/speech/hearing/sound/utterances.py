"""Finds where a voice stands out from the room, and the moments at which to recognise it.

Every level is relative to what came just before, so the microphone's gain doesn't matter, and
an answer ends when it sinks back into the babble rather than when the room falls silent.
"""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from heapq import nlargest
from itertools import islice, pairwise
from statistics import fmean

import numpy as np

from host.speech.hearing.recognisers.recogniser import Samples
from host.speech.hearing.sound.clipping import declipped
from host.speech.hearing.sound.frames import SILENCE_DB, Frame, frames_in, percentile

VOICE = 0.4  # The probability of speech from which a frame counts as voiced.


class Quiet:
    """How long a segment must have been quiet for each moment, in frames."""

    PAUSE = frames_in(0.16)
    END = frames_in(0.42)
    RUN_ENDS = frames_in(0.8)  # Segments any closer together are one run of talk.


class Span:
    """Lengths of audio, in frames."""

    KEPT = frames_in(9.0)
    LEAD_IN = frames_in(0.16)  # The recogniser is given this much from before an onset.
    BACKGROUND = frames_in(0.7)  # An onset is compared with this much of the room before it.
    RISE = frames_in(0.1)  # The frames just before an onset may be part of it.
    BREATH = frames_in(0.25)  # After this much calm, earlier sound is no longer the background.
    STEADY = frames_in(0.5)  # No voice stays up for this long without a dip.
    IDLE = frames_in(0.22)  # No word can begin and be over in less.
    OVERDUE = frames_in(1.6)  # Talk with no pause is offered for recognition this often.
    TAKEOVER = frames_in(0.35)  # A younger segment is not replaced by a louder one.


class Above:
    """Levels over the background, in dB."""

    ONSET = 5.0
    SUSTAIN = 4.0
    DIP = 3.0  # Babble's usual level is this far over its dips.
    TAKEOVER = 7.0  # This far over all that came just before, it is someone nearer the microphone.
    RUN = 9.0  # Anything less prominent is no part of a run of talk.


class Below:
    """Levels under a segment's peak, in dB."""

    RANGE = 22.0  # Anything fainter is an echo or a breath.


class Moment(Enum):
    ONSET = auto()
    PAUSE = auto()  # It may be over.
    END = auto()  # It is over.
    OVERDUE = auto()  # It has gone on for a while with no pause.


@dataclass
class Segment:
    """Sound that stands out from the room, while it lasts. Times are frame counts."""

    start: int
    run_start: int  # Of the run of talk that it belongs to.
    last: int  # Its latest frame above the threshold.
    looked: int  # When it was last offered for recognition.
    due: int  # When it is to be offered again, if no pause comes first.
    background: float
    peak: float
    last_voiced: int = 0
    voices: tuple[float, ...] = (0.0, 0.0)  # Its highest probabilities of speech.

    def add(self, frame: Frame, now: int) -> None:
        self.peak = max(self.peak, frame.level)
        self.voices = tuple(nlargest(len(self.voices), [*self.voices, frame.voice]))
        if frame.level > self.threshold:
            self.last = now
            if frame.voice > VOICE:
                self.last_voiced = now

    @property
    def voice(self) -> float:
        return fmean(self.voices)

    @property
    def length(self) -> int:
        return self.last - self.start + 1

    @property
    def run(self) -> int:
        return self.last - self.run_start + 1

    @property
    def prominence(self) -> float:
        return self.peak - self.background

    @property
    def threshold(self) -> float:
        return max(self.background + Above.SUSTAIN, self.peak - Below.RANGE)


class UtteranceFinder:
    def __init__(self) -> None:
        self.now = 0
        self.segment: Segment | None = None
        self._over = False
        self._run: tuple[int, int] | None = None
        self._frames: deque[Frame] = deque(maxlen=Span.KEPT)
        self._levels: deque[float] = deque(maxlen=Span.BACKGROUND + Span.RISE)
        self._history: deque[float] = deque(maxlen=Span.KEPT // 2)

    @property
    def patience(self) -> int:
        """The frames that must pass before an utterance can seem to be over."""
        segment = self.segment
        if segment is None:
            return Span.IDLE
        stops = Quiet.PAUSE, Quiet.END
        quiet = self.now - segment.last
        return next((stop - quiet for stop in stops if stop > quiet), Quiet.PAUSE)

    def push(self, frame: Frame) -> Moment | None:
        self.now += 1
        self._frames.append(frame)
        if self._over:
            self.segment = None
        moment = self._begin(frame) or self._follow(frame)
        self._levels.append(frame.level)
        self._history.append(frame.level)
        self._over = moment is Moment.END
        return moment

    def audio(self, start: int, end: int) -> Samples:
        return declipped(np.concatenate([frame.samples for frame in self.frames(start, end)]))

    def frames(self, start: int, end: int) -> list[Frame]:
        """Those that are still kept, from `start` to `end` inclusive."""
        newest_first = reversed(self._frames)
        ages = max(0, self.now - end), max(0, self.now - start + 1)
        return list(islice(newest_first, *ages))[::-1]

    def forget(self) -> None:
        """Drop the utterance and its audio, but keep the room's level."""
        self.segment = self._run = None
        self._frames.clear()
        if self._history:  # The last answer is not the background of the next.
            self._levels.extend([percentile(self._history, 35)] * (Span.BACKGROUND + Span.RISE))

    def _since(self, start: int) -> list[Frame]:
        return self.frames(start, self.now)

    def _begin(self, frame: Frame) -> Moment | None:
        earlier = list(self._levels)[: -Span.RISE] or [frame.level]
        if self.segment and (
            self.now - self.segment.start < Span.TAKEOVER
            or frame.level < max(earlier) + Above.TAKEOVER
        ):
            return None
        background = min(percentile(earlier, 60), max(earlier[-Span.BREATH :]))
        if self.now == 1:  # A recording may start in mid-word, with no room to compare it with.
            background = SILENCE_DB
        if frame.level <= background + Above.ONSET:
            return None
        now = self.now
        run_start = self._run[0] if self._run and now - self._run[1] <= Quiet.RUN_ENDS else now
        self.segment = Segment(
            start=now,
            run_start=run_start,
            last=now,
            looked=now,
            due=now + Span.OVERDUE,
            background=background,
            peak=frame.level,
        )
        self.segment.add(frame, now)
        return Moment.ONSET

    def _follow(self, frame: Frame) -> Moment | None:
        segment = self.segment
        if segment is None:
            return None
        segment.background = max(segment.background, self._steady_level(segment))
        segment.add(frame, self.now)
        if segment.last_voiced and segment.prominence > Above.RUN:
            self._run = segment.run_start, segment.last
        quiet = self.now - segment.last
        if quiet >= Quiet.END:
            return Moment.END
        if quiet == Quiet.PAUSE:
            return self._look(segment, Moment.PAUSE)
        if quiet == 0 and self.now >= segment.due:
            return self._look(segment, Moment.OVERDUE)
        return None

    def _steady_level(self, segment: Segment) -> float:
        """The room may have got louder since the onset, or that may be all the onset was."""
        recent = self._since(self.now - Span.STEADY + 1)
        drawn_out = fmean(frame.voice for frame in recent) > 0.6  # As in "nooo", or a sentence.
        span = 3 * Span.STEADY if drawn_out else Span.STEADY
        if self.now - segment.start < span:
            return SILENCE_DB
        return min(frame.level for frame in self._since(self.now - span + 1)) + Above.DIP

    def _look(self, segment: Segment, moment: Moment) -> Moment | None:
        voiced = any(frame.voice > VOICE for frame in self._since(segment.looked))
        segment.looked, segment.due = self.now, self.now + Span.OVERDUE
        if segment.voice <= VOICE:
            self.segment = None
        if not (voiced and self.segment):
            return None
        self._trim(segment)
        return moment

    def _trim(self, segment: Segment) -> None:
        """Move the start past whatever has turned out to be background."""
        frames = self._since(segment.start)
        first = self.now - len(frames) + 1
        faint = max(segment.background + Above.SUSTAIN, segment.peak - 2 * Below.RANGE)
        strong = [at for at, frame in enumerate(frames, first) if frame.level > faint]
        if strong and first == segment.start:
            after_gaps = [b for a, b in pairwise(strong) if b - a > Quiet.END]
            segment.start = min(max(after_gaps, default=strong[0]), segment.last)
            if segment.run_start == first and not after_gaps:
                segment.run_start = segment.start
