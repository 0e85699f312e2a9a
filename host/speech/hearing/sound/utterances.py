"""Finds where a voice stands out from the room, and the moments at which to recognise it.

Every level is relative to what came just before, so the microphone's gain doesn't matter, and
an answer ends when it sinks back into the babble rather than when the room falls silent.
"""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto
from heapq import nlargest
from statistics import fmean

from host.speech.hearing.sound.frames import (
    MAYBE_VOICED,
    SILENCE_DB,
    Frame,
    Tape,
    frames_in,
    percentile,
)
from host.speech.hearing.sound.rules import SoundRules

KEPT_FRAMES = frames_in(9.0)


class Moment(Enum):
    ONSET = auto()
    PAUSE = auto()  # The segment may be over.
    END = auto()


@dataclass
class Segment:
    """Sound that stands out from the room, while it lasts. Times are frame counts."""

    start: int
    run_start: int  # When the run of talk that it belongs to began.
    last: int  # Its latest frame above the threshold.
    paused: int  # When it last paused, or else began.
    background: float
    peak: float
    threshold: float = SILENCE_DB
    last_voiced: int = 0
    voices: tuple[float, ...] = (0.0, 0.0)  # Its highest probabilities of speech.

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


class UtteranceFinder(Tape):
    def __init__(self, rules: SoundRules) -> None:
        super().__init__(KEPT_FRAMES, rules.declip)
        self.rules = rules
        self.segment: Segment | None = None
        self._over = False
        self._run: tuple[int, int] | None = None  # The latest run of talk's first and last frames.
        self._levels: deque[float] = deque(maxlen=rules.background_frames + rules.rise_frames)
        self._history: deque[float] = deque(maxlen=KEPT_FRAMES // 2)

    @property
    def patience(self) -> int:
        """The frames that must pass before an utterance can seem to be over."""
        if self.segment is None:
            return self.rules.shortest_word_frames
        stops = self.rules.pause_frames, self.rules.end_frames
        quiet = self.now - self.segment.last
        return next((stop - quiet for stop in stops if stop > quiet), self.rules.pause_frames)

    def push(self, frame: Frame) -> Moment | None:
        self.record(frame)
        if self._over:
            self.segment = None
        moment = self._begin(frame) or self._follow(frame)
        self._levels.append(frame.level)
        self._history.append(frame.level)
        self._over = moment is Moment.END
        return moment

    def forget(self) -> None:
        """Drops the utterance and its audio, but keeps the room's level."""
        self.segment = self._run = None
        self.erase()
        if self._history:
            room = percentile(self._history, self.rules.room_percentile)
            self._levels.extend([room] * (self.rules.background_frames + self.rules.rise_frames))

    def _begin(self, frame: Frame) -> Moment | None:
        rules, now = self.rules, self.now
        earlier = list(self._levels)[: -rules.rise_frames] or [frame.level]
        if self.segment and (
            now - self.segment.start < rules.takeover_frames
            or frame.level < max(earlier) + rules.takeover_db
        ):
            return None
        usual = percentile(earlier, rules.background_percentile)
        background = min(usual, max(earlier[-rules.calm_frames :]))
        if now == 1:  # A recording may start in mid-word, with no room to compare it with.
            background = SILENCE_DB
        if frame.level <= background + rules.onset_db:
            return None
        run_start = now
        if self._run and now - self._run[1] <= rules.run_gap_frames:
            run_start = self._run[0]
        self.segment = Segment(now, run_start, now, now, background, frame.level)
        self._add(self.segment, frame)
        return Moment.ONSET

    def _follow(self, frame: Frame) -> Moment | None:
        segment, rules = self.segment, self.rules
        if segment is None:
            return None
        if self.now - segment.start >= rules.steady_frames:
            # The room may have got louder since the onset, or that may be all the onset was.
            dip = min(each.level for each in self.latest(rules.steady_frames))
            segment.background = max(segment.background, dip + rules.dip_db)
        self._add(segment, frame)
        if segment.last_voiced and segment.prominence > rules.run_db:
            self._run = segment.run_start, segment.last
        quiet = self.now - segment.last
        if quiet >= rules.end_frames:
            return Moment.END
        if quiet == rules.pause_frames:
            voiced = any(f.voice > MAYBE_VOICED for f in self.frames(segment.paused, self.now))
            segment.paused = self.now
            if segment.voice <= MAYBE_VOICED:
                self.segment = None
            elif voiced:
                return Moment.PAUSE
        return None

    def _add(self, segment: Segment, frame: Frame) -> None:
        segment.peak = max(segment.peak, frame.level)
        segment.voices = tuple(nlargest(len(segment.voices), [*segment.voices, frame.voice]))
        segment.threshold = max(
            segment.background + self.rules.sustain_db, segment.peak - self.rules.range_db
        )
        if frame.level > segment.threshold:
            segment.last = self.now
            if frame.voice > MAYBE_VOICED:
                segment.last_voiced = self.now
