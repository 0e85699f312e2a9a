"""Finds where a voice stands out from the room, and the moments at which to recognise it.

Every level is relative to what came just before, so the microphone's gain doesn't matter, and
an answer ends when it sinks back into the babble rather than when the room falls silent.
"""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

import numpy as np

from host.speech.hearing.frames import SILENCE_DB, Frame, frames_in
from host.speech.hearing.recogniser import Samples

KEPT = frames_in(4.5)
BACKGROUND = frames_in(0.7)  # How much of the room before an onset it is compared with.
RISE = frames_in(0.1)  # The frames just before an onset may be part of it.
PAUSE = frames_in(0.16)
END = frames_in(0.42)
OVERDUE = frames_in(1.6)
TAKEOVER_AGE = frames_in(0.35)

PERCENTILE = 60
ONSET_DB = 5.0  # Above the background.
SUSTAIN_DB = 4.0
RANGE_DB = 22.0  # Below the peak, a sound is an echo or a breath.
TAKEOVER_DB = 7.0  # Above the peak, it is someone nearer the microphone.
VOICE = 0.3


class Moment(Enum):
    ONSET = auto()
    PAUSE = auto()  # It may be over.
    END = auto()  # It is over.
    OVERDUE = auto()  # It has gone on for a while with no pause.


@dataclass
class Speech:
    """An utterance in progress. Times are frame counts."""

    start: int
    last: int  # Its latest strong frame.
    looked: int  # When it was last offered for recognition.
    background: float
    peak: float
    voice: float = 0.0  # The highest probability of speech since `looked`.
    voiced: bool = False

    @property
    def length(self) -> int:
        return self.last - self.start + 1

    @property
    def prominence(self) -> float:
        return self.peak - self.background


class UtteranceFinder:
    def __init__(self) -> None:
        self.now = 0
        self.speech: Speech | None = None
        self._over = False
        self._audio: deque[Samples] = deque(maxlen=KEPT)
        self._levels: deque[float] = deque(maxlen=BACKGROUND + RISE)

    def push(self, frame: Frame) -> Moment | None:
        self.now += 1
        self._audio.append(frame.samples)
        if self._over:
            self.drop()
        moment = self._follow(frame)
        self._levels.append(frame.level)
        self._over = moment is Moment.END
        return moment

    def audio_from(self, start: int) -> Samples:
        skipped = max(0, len(self._audio) - (self.now - start + 1))
        return np.concatenate(list(islice(self._audio, skipped, None)))

    def drop(self) -> None:
        self.speech, self._over = None, False

    def forget_audio(self) -> None:
        self.drop()
        self._audio.clear()

    def _follow(self, frame: Frame) -> Moment | None:
        speech = self.speech
        if speech is None or self._takes_over(frame, speech):
            background = self._background()
            if frame.level > background + ONSET_DB:
                self.speech = Speech(
                    self.now, self.now, self.now, background, frame.level, frame.voice
                )
                return Moment.ONSET
        if speech is None:
            return None
        speech.peak = max(speech.peak, frame.level)
        speech.voice = max(speech.voice, frame.voice)
        if frame.level > max(speech.background + SUSTAIN_DB, speech.peak - RANGE_DB):
            speech.last = self.now
        quiet = self.now - speech.last
        if quiet >= END:
            return Moment.END
        overdue = quiet == 0 and self.now - speech.looked >= OVERDUE
        if quiet != PAUSE and not overdue:
            return None
        voiced, speech.voice, speech.looked = speech.voice > VOICE, 0.0, self.now
        speech.voiced |= voiced
        if not speech.voiced:
            self.drop()
        if not voiced:
            return None
        return Moment.OVERDUE if overdue else Moment.PAUSE

    def _takes_over(self, frame: Frame, speech: Speech) -> bool:
        if self.now - speech.start < TAKEOVER_AGE:
            return False
        earlier = list(self._levels)[:-RISE]
        return frame.level > max(earlier) + TAKEOVER_DB

    def _background(self) -> float:
        earlier = sorted(list(self._levels)[:-RISE])
        return earlier[len(earlier) * PERCENTILE // 100] if earlier else SILENCE_DB
