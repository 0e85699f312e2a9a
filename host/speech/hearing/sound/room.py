"""Tells whether people are talking or laughing, and whether it is too loud to hear an answer."""

from collections import deque
from statistics import median

from host.core.sound import Room
from host.speech.hearing.sound.frames import VOICED, Frame, percentile
from host.speech.hearing.sound.rules import RoomRules


class RoomWatcher:
    def __init__(self, rules: RoomRules) -> None:
        self.room, self._rules = Room(), rules
        self._levels: deque[float] = deque(maxlen=rules.memory_frames)
        self._talk: deque[float] = deque(maxlen=rules.memory_frames)
        self._answers: deque[float] = deque(maxlen=rules.remembered_answers)
        self._voiced: deque[bool] = deque(maxlen=rules.syllable_window_frames)
        self._loud: deque[bool] = deque(maxlen=rules.loud_window_frames)
        self._since_talk = rules.lull_frames
        self._since_loud = rules.loud_window_frames
        self._drowned = 0  # The frames for which no answer could have been heard.

    def answered(self, level: float) -> None:
        """Notes an answer's peak, which shows how loud the guests can be."""
        self._answers.append(level)
        self._drowned = 0

    def push(self, frame: Frame, *, asking: bool) -> None:
        rules = self._rules
        self._levels.append(frame.level)
        floor = percentile(self._levels, rules.floor_percentile)
        headroom = median(self._answers or [rules.assumed_answer_db]) - floor
        if headroom > rules.din_over_db:
            self._drowned = 0
        self._drowned += asking and headroom < rules.drowned_db

        stands_out = frame.level > floor + rules.over_floor_db
        self._loud.append(stands_out and frame.level > self._talk_level() + rules.over_talk_db)
        self._since_loud = 0 if sum(self._loud) >= rules.loud_frames else self._since_loud + 1

        self._voiced.append(voiced := stands_out and frame.voice > VOICED)
        if voiced:
            self._talk.append(frame.level)
        talking = voiced and sum(self._voiced) >= rules.syllable_frames
        self._since_talk = 0 if talking else self._since_talk + 1

    def news(self, *, answering: bool) -> Room | None:
        """Returns the room if it has changed."""
        before, rules = self.room, self._rules
        talking = self._since_talk < rules.lull_frames
        loud = self._since_loud < rules.loud_window_frames
        self.room = Room(talking, loud, self._drowned >= rules.din_frames, answering)
        return self.room if self.room != before else None

    def _talk_level(self) -> float:
        if len(self._talk) <= self._rules.lull_frames:
            return self._rules.assumed_talk_db
        return percentile(self._talk, self._rules.talk_percentile)
