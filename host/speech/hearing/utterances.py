"""Finds where a voice stands out from the room, and the moments at which to recognise it.

Every level is relative to what came just before, so the microphone's gain doesn't matter, and
an answer ends when it sinks back into the babble rather than when the room falls silent.
"""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from heapq import nlargest
from itertools import pairwise
from math import log10
from statistics import fmean

import numpy as np

from host.speech.hearing.clipping import declipped
from host.speech.hearing.frames import SILENCE_DB, Frame, frames_in, percentile
from host.speech.hearing.recogniser import Samples

KEPT = frames_in(4.5)
LEAD_IN = frames_in(0.16)  # Of the audio before an onset, for the recogniser.
BACKGROUND = frames_in(0.7)  # How much of the room before an onset it is compared with.
RISE = frames_in(0.1)  # The frames just before an onset may be part of it.
BREATH = frames_in(0.25)  # After this much calm, what came earlier is no longer the background.
STEADY = frames_in(0.5)  # No voice stays up for this long without a dip.
GLANCE = frames_in(0.1)
PAUSE = frames_in(0.16)
SINKING = frames_in(0.22)
END = frames_in(0.42)
RUN_GAP = frames_in(0.8)  # Utterances this close together are one run of talk.
ONE_WORD = frames_in(1.1)  # Nothing longer gets an early look.
OVERDUE = frames_in(1.6)
TAKEOVER_AGE = frames_in(0.35)

ONSET_DB = 5.0  # Above the background.
SUSTAIN_DB = 4.0
DIP_DB = 3.0  # How far babble dips below its usual level.
RANGE_DB = 22.0  # Below the peak, a sound is an echo or a breath.
TAKEOVER_DB = 7.0  # Above all that came just before, it is someone nearer the microphone.
LOUD_DB, SUNK_DB = 7.0, 11.0  # Below the peak.
RUN_DB = 9.0  # Less prominent than this, it is no part of a run of talk.
VOICE = 0.4


class Moment(Enum):
    ONSET = auto()
    EARLY = auto()  # It may just be over: it stopped dead, or softer talk goes on.
    PAUSE = auto()  # It may be over.
    END = auto()  # It is over.
    OVERDUE = auto()  # It has gone on for a while with no pause.


@dataclass
class Speech:
    """An utterance in progress. Times are frame counts."""

    start: int
    run_start: int  # Of the run of talk that it belongs to.
    last: int  # Its latest frame above the threshold.
    last_loud: int  # Its latest frame near the peak.
    looked: int  # When it was last offered for recognition.
    due: int  # When it is to be offered again, if no pause comes first.
    background: float
    peak: float
    last_voiced: int = 0
    voices: tuple[float, ...] = (0.0, 0.0)  # Its highest probabilities of speech.
    glanced: bool = False  # It has had its one early look.
    sunk: bool = False  # That was because it sank into softer talk.

    def add(self, frame: Frame, now: int) -> None:
        self.peak = max(self.peak, frame.level)
        self.voices = tuple(nlargest(len(self.voices), [*self.voices, frame.voice]))
        if frame.level > self.peak - LOUD_DB:
            self.last_loud = now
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
        return max(self.background + SUSTAIN_DB, self.peak - RANGE_DB)


class UtteranceFinder:
    def __init__(self) -> None:
        self.now = 0
        self.speech: Speech | None = None
        self._over = False
        self._run: tuple[int, int] | None = None
        self._frames: deque[Frame] = deque(maxlen=KEPT)
        self._levels: deque[float] = deque(maxlen=BACKGROUND + RISE)
        self._history: deque[float] = deque(maxlen=KEPT)

    @property
    def patience(self) -> int:
        """The frames that must pass before an utterance can seem to be over."""
        speech = self.speech
        if speech is None:
            return PAUSE
        stops = (PAUSE, END) if speech.glanced else (GLANCE, PAUSE, END)
        quiet = self.now - speech.last
        return next((stop - quiet for stop in stops if stop > quiet), PAUSE)

    def push(self, frame: Frame) -> Moment | None:
        self.now += 1
        self._frames.append(frame)
        if self._over:
            self.speech = None
        moment = self._begin(frame) or self._follow(frame)
        self._levels.append(frame.level)
        self._history.append(frame.level)
        self._over = moment is Moment.END
        return moment

    def audio(self, start: int, end: int) -> Samples:
        frames = self._since(start)
        kept = frames[: len(frames) - max(0, self.now - end)]
        return declipped(np.concatenate([frame.samples for frame in kept]))

    def forget(self) -> None:
        """Drop the utterance and its audio, but keep the room's level."""
        self.speech = self._run = None
        self._frames.clear()
        if self._history:  # The last answer is not the background of the next.
            self._levels.extend([percentile(self._history, 35)] * (BACKGROUND + RISE))

    def _since(self, start: int) -> list[Frame]:
        return list(self._frames)[-(self.now - start + 1) :]

    def _begin(self, frame: Frame) -> Moment | None:
        earlier = list(self._levels)[:-RISE] or [frame.level]
        if self.speech and (
            self.now - self.speech.start < TAKEOVER_AGE or frame.level < max(earlier) + TAKEOVER_DB
        ):
            return None
        background = min(percentile(earlier, 60), max(earlier[-BREATH:]))
        if self.now == 1:  # A recording may start in mid-word, with no room to compare it with.
            background = SILENCE_DB
        if frame.level <= background + ONSET_DB:
            return None
        now = self.now
        run_start = self._run[0] if self._run and now - self._run[1] <= RUN_GAP else now
        self.speech = Speech(
            start=now,
            run_start=run_start,
            last=now,
            last_loud=now,
            looked=now,
            due=now + OVERDUE,
            background=background,
            peak=frame.level,
        )
        self.speech.add(frame, now)
        return Moment.ONSET

    def _follow(self, frame: Frame) -> Moment | None:
        speech = self.speech
        if speech is None:
            return None
        speech.background = max(speech.background, self._steady_level(speech))
        speech.add(frame, self.now)
        if speech.last_voiced and speech.prominence > RUN_DB:
            self._run = speech.run_start, speech.last
        quiet = self.now - speech.last
        if quiet >= END:
            return Moment.END
        if quiet == PAUSE:
            return self._look(speech, Moment.PAUSE)
        if quiet == 0 and self.now >= speech.due:
            return self._look(speech, Moment.OVERDUE)
        if speech.glanced or speech.length > ONE_WORD:
            return None
        speech.sunk = quiet <= 1 and self._has_sunk(speech)
        speech.glanced = speech.sunk or (quiet == GLANCE and speech.prominence > RANGE_DB)
        return Moment.EARLY if speech.glanced else None

    def _steady_level(self, speech: Speech) -> float:
        """The room may have got louder since the onset, or that may be all the onset was."""
        recent = self._since(self.now - STEADY + 1)
        drawn_out = fmean(frame.voice for frame in recent) > 0.8  # As in "nooo".
        span = 3 * STEADY if drawn_out else STEADY
        if self.now - speech.start < span:
            return SILENCE_DB
        return min(frame.level for frame in self._since(self.now - span + 1)) + DIP_DB

    def _has_sunk(self, speech: Speech) -> bool:
        if self.now - speech.last_loud < SINKING:
            return False
        powers = [10 ** (frame.level / 10) for frame in self._since(self.now - SINKING + 1)]
        return 10 * log10(fmean(powers)) < speech.peak - SUNK_DB

    def _look(self, speech: Speech, moment: Moment) -> Moment | None:
        voiced = any(frame.voice > VOICE for frame in self._since(speech.looked))
        speech.looked, speech.due, speech.glanced = self.now, self.now + OVERDUE, True
        if speech.voice <= VOICE:
            self.speech = None
        if not (voiced and self.speech):
            return None
        self._trim(speech)
        return moment

    def _trim(self, speech: Speech) -> None:
        """Move the start past whatever has turned out to be background."""
        frames = self._since(speech.start)
        first = self.now - len(frames) + 1
        faint = max(speech.background + SUSTAIN_DB, speech.peak - 2 * RANGE_DB)
        strong = [at for at, frame in enumerate(frames, first) if frame.level > faint]
        if strong and first == speech.start:
            after_gaps = [b for a, b in pairwise(strong) if b - a > END]
            speech.start = min(max(after_gaps, default=strong[0]), speech.last)
            if speech.run_start == first and not after_gaps:
                speech.run_start = speech.start
