"""Whether people are talking or laughing, so that the host can wait for a lull."""

from collections import deque

from host.core.sound import Room
from host.speech.hearing.frames import Frame, frames_in, percentile


class Time:
    """In frames."""

    MEMORY = frames_in(10)
    LULL = frames_in(1.0)
    SYLLABLE = frames_in(0.1)
    BURST = frames_in(0.5)
    CALM = frames_in(0.5)


class Level:
    """In dB."""

    ABOVE_FLOOR = 10.0  # Steady babble stays within this of its own quiet moments.
    ABOVE_TALK = 6.0
    ASSUMED_TALK = -25.0  # It stands in for the level of talk until someone has spoken.


class RoomWatcher:
    def __init__(self) -> None:
        self.room = Room()
        self._levels: deque[float] = deque(maxlen=Time.MEMORY)
        self._talk: deque[float] = deque(maxlen=Time.MEMORY)
        self._voices: deque[bool] = deque(maxlen=frames_in(0.3))
        self._bursts: deque[bool] = deque(maxlen=Time.BURST)
        self._since_talk = Time.LULL
        self._since_burst = Time.CALM

    def push(self, frame: Frame) -> Room | None:
        """The room, if this frame changed it."""
        self._levels.append(frame.level)
        stands_out = frame.level > percentile(self._levels, 20) + Level.ABOVE_FLOOR
        self._voices.append(stands_out and frame.voice > 0.5)
        usual = percentile(self._talk, 75) if len(self._talk) > Time.LULL else Level.ASSUMED_TALK
        self._bursts.append(stands_out and frame.level > usual + Level.ABOVE_TALK)
        if self._voices[-1]:
            self._talk.append(frame.level)
        talking = self._voices[-1] and sum(self._voices) >= Time.SYLLABLE
        self._since_talk = 0 if talking else self._since_talk + 1
        self._since_burst = 0 if sum(self._bursts) >= Time.BURST * 0.4 else self._since_burst + 1
        before, self.room = (
            self.room,
            Room(self._since_talk < Time.LULL, self._since_burst < Time.CALM),
        )
        return self.room if self.room != before else None
