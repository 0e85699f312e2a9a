"""Whether people are talking or laughing, and whether it is too loud to hear an answer."""

from collections import deque
from statistics import median

from host.core.sound import Room
from host.speech.hearing.sound.frames import Frame, frames_in, percentile


class Time:
    """In frames."""

    MEMORY = frames_in(10)
    LULL = frames_in(1.0)
    SYLLABLE = frames_in(0.1)
    BURST = frames_in(0.5)
    CALM = frames_in(0.5)
    DIN = frames_in(15)  # Of an open question, too loud and unanswered.


class Level:
    """In dB."""

    ABOVE_FLOOR = 10.0  # Steady babble stays within this of its own quiet moments.
    ABOVE_TALK = 6.0
    ASSUMED_TALK = -25.0  # It stands in for the level of talk until someone has spoken.
    ASSUMED_ANSWER = -18.0  # The same for an answer's peak.
    DIN = 9.0  # An answer that peaks less than this over the room's quiet moments is mostly lost.
    DIN_OVER = 13.0


class RoomWatcher:
    def __init__(self) -> None:
        self.room = Room()
        self._levels: deque[float] = deque(maxlen=Time.MEMORY)
        self._talk: deque[float] = deque(maxlen=Time.MEMORY)
        self._voices: deque[bool] = deque(maxlen=frames_in(0.3))
        self._bursts: deque[bool] = deque(maxlen=Time.BURST)
        self._since_talk = Time.LULL
        self._since_burst = Time.CALM
        self._answers: deque[float] = deque(maxlen=5)
        self._drowned = 0  # The frames for which no answer could have been heard.

    def answered(self, level: float) -> None:
        """An answer was heard, with this peak. That shows how loud the guests can be."""
        self._answers.append(level)
        self._drowned = 0

    def push(self, frame: Frame, *, asking: bool) -> None:
        self._levels.append(frame.level)
        floor = percentile(self._levels, 20)
        headroom = median(self._answers or [Level.ASSUMED_ANSWER]) - floor
        if headroom > Level.DIN_OVER:
            self._drowned = 0
        self._drowned += asking and headroom < Level.DIN
        stands_out = frame.level > floor + Level.ABOVE_FLOOR
        self._voices.append(stands_out and frame.voice > 0.5)
        usual = percentile(self._talk, 75) if len(self._talk) > Time.LULL else Level.ASSUMED_TALK
        self._bursts.append(stands_out and frame.level > usual + Level.ABOVE_TALK)
        if self._voices[-1]:
            self._talk.append(frame.level)
        talking = self._voices[-1] and sum(self._voices) >= Time.SYLLABLE
        self._since_talk = 0 if talking else self._since_talk + 1
        self._since_burst = 0 if sum(self._bursts) >= Time.BURST * 0.4 else self._since_burst + 1

    def news(self, *, answering: bool) -> Room | None:
        """The room, if it has changed."""
        talking, loud = self._since_talk < Time.LULL, self._since_burst < Time.CALM
        before, self.room = self.room, Room(talking, loud, self._drowned >= Time.DIN, answering)
        return self.room if self.room != before else None
