"""Whether people are talking or laughing, so that the host can wait for a lull."""

from collections import deque

from host.core.sound import Room
from host.speech.hearing.frames import Frame, frames_in, percentile

MEMORY = frames_in(10)
LULL = frames_in(1.0)
SYLLABLE = frames_in(0.1)
BURST = frames_in(0.5)
CALM = frames_in(0.5)
ABOVE_FLOOR_DB = 10.0  # Steady babble stays within this of its own quiet moments.
ABOVE_TALK_DB = 6.0
ASSUMED_TALK_DB = -25.0  # Until someone has spoken.


class RoomWatcher:
    def __init__(self) -> None:
        self.room = Room()
        self._levels: deque[float] = deque(maxlen=MEMORY)
        self._talk: deque[float] = deque(maxlen=MEMORY)
        self._voices: deque[bool] = deque(maxlen=frames_in(0.3))
        self._bursts: deque[bool] = deque(maxlen=BURST)
        self._since_talk = LULL
        self._since_burst = CALM

    def push(self, frame: Frame) -> Room | None:
        """The room, if this frame changed it."""
        self._levels.append(frame.level)
        stands_out = frame.level > percentile(self._levels, 20) + ABOVE_FLOOR_DB
        self._voices.append(stands_out and frame.voice > 0.5)
        usual = percentile(self._talk, 75) if len(self._talk) > LULL else ASSUMED_TALK_DB
        self._bursts.append(stands_out and frame.level > usual + ABOVE_TALK_DB)
        if self._voices[-1]:
            self._talk.append(frame.level)
        talking = self._voices[-1] and sum(self._voices) >= SYLLABLE
        self._since_talk = 0 if talking else self._since_talk + 1
        self._since_burst = 0 if sum(self._bursts) >= BURST * 0.4 else self._since_burst + 1
        before, self.room = self.room, Room(self._since_talk < LULL, self._since_burst < CALM)
        return self.room if self.room != before else None
