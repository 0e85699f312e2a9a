"""Notices when someone has plainly spoken to the host, and nothing came of it."""

from host.speech.hearing.deciding.endings import Endings
from host.speech.hearing.deciding.rules import TurnRules
from host.speech.hearing.sound.utterances import Moment, UtteranceFinder


class MissWatcher:
    def __init__(self, finder: UtteranceFinder, rules: TurnRules, endings: Endings) -> None:
        self._finder, self._rules, self._endings = finder, rules, endings
        self._opened: int | None = None  # When the question opened, until someone has spoken.
        self._host_last = 0  # When the host last spoke.
        self._due: int | None = None

    def question_opened(self) -> None:
        self._opened = self._finder.now

    def host_spoke(self) -> None:
        """A guest's time to answer runs from the end of the question, however long that was."""
        self._host_last = self._finder.now
        if self._opened is None:
            self.question_opened()

    def forget(self) -> None:
        self._opened = self._due = None

    def push(self, moment: Moment | None, *, awake: bool, asking: bool, unclear: bool) -> bool:
        """True when a miss is to be owned up to. `awake` is as it was when the segment began."""
        segment, rules = self._finder.segment, self._rules
        if segment and segment.prominence > rules.miss_db and segment.voice > rules.miss_voice:
            self._due = None
            if moment is Moment.END:
                lengths = rules.mumble_frames if unclear else rules.reply_frames
                is_reply = self._is_prompt(segment.run_start) and segment.run in lengths
                self._opened = None
                if awake or (asking and is_reply):
                    self._due = segment.last + self._endings.miss_frames
        if self._due is None or self._finder.now < self._due:
            return False
        self.forget()
        return True

    def _is_prompt(self, start: int) -> bool:
        if self._opened is None:
            return False
        latest = max(self._opened, self._host_last) + self._rules.prompt_frames
        return self._opened <= start <= latest
