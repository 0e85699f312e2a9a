"""Which mode the dialogue is in, and so which ask speech answers.

    OFFERING ──yes, no, or playing on──┐
                                       ▼
          ┌───────────── PLAYING ◀──▶ TALKING ──a winner──▶ OVER ──again──▶ PLAYING
          │ pause    │ hang on    │ stop, new player, never again...
          ▼          ▼            ▼
        PAUSED    WAITING       ASIDE        each goes back to the mode that it came from

The game's prompt picks among PLAYING, TALKING and OVER. The other four are the host's own, and sit
on top. `controls.RESPONSES` says what each control does in each mode.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from host.core.moves import Answer
from host.core.prompts import Ask
from host.session.state.history import History
from host.session.state.party import Party


class Mode(Enum):
    PLAYING = auto()  # A question is open, or the table is thinking.
    TALKING = auto()  # The guests have the floor, so only the wake phrase counts.
    WAITING = auto()  # Someone is lost. The clock has stopped, but answers still count.
    PAUSED = auto()  # Nothing counts but "continue" and the wake phrase.
    ASIDE = auto()  # The host has a question of its own. It lapses if nobody answers.
    OFFERING = auto()  # "Shall we carry on?", at the start.
    OVER = auto()  # "Again?"


@dataclass(frozen=True)
class Question:
    """One of the host's own, such as "stop the game?", with what comes of it."""

    ask: Ask
    then: Callable[[Answer], None]
    mode: Mode = Mode.ASIDE
    vacating: str = ""  # Whose seat it is about.
    otherwise: Callable[[], None] | None = None  # What happens if it lapses, if anything does.


class Modes:
    def __init__(self, history: History) -> None:
        self._history = history
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self._paused = self.saved_as_paused = party.paused
        self._question: Question | None = None
        self._rematch: Question | None = None
        self._wait: tuple[float, float] | None = None  # How long, and until when.
        self._break_ends: float | None = None

    @property
    def mode(self) -> Mode:
        if self._question:
            return self._question.mode
        if self._paused:
            return Mode.PAUSED
        if self._history.over:
            return Mode.OVER
        if self._history.prompt.conversation:
            return Mode.TALKING
        return Mode.WAITING if self._wait else Mode.PLAYING

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def holds_the_game(self) -> bool:
        return self._paused or self._question is not None

    @property
    def question(self) -> Question | None:
        """The host's own question that is to be answered first."""
        return self._question or self._rematch

    @property
    def asks(self) -> tuple[Ask, ...]:
        """Every open ask, the host's own first."""
        own = tuple(question.ask for question in (self._question, self._rematch) if question)
        return own + (() if self._rematch else self._history.prompt.asks)

    @property
    def spoken(self) -> Ask | None:
        """The one ask that speech answers."""
        if self._paused and not self._question:
            return None
        return self.question.ask if self.question else self._history.prompt.spoken

    @property
    def deadline(self) -> float | None:
        return self._break_ends or (self._wait and self._wait[1])

    def question_for(self, ask: Ask) -> Question | None:
        return next((q for q in (self._question, self._rematch) if q and q.ask is ask), None)

    def put(self, question: Question) -> None:
        self._question = question

    def offer_rematch(self, question: Question | None) -> None:
        self._rematch = question

    def drop_question(self) -> None:
        self._question = None

    def pause(self, until: float | None = None) -> None:
        """It lasts until the table resumes. `until` is only when the host checks in."""
        self._paused, self._break_ends = True, until
        self.saved_as_paused = True
        if self.mode is Mode.ASIDE:
            self._question = None

    def pause_for_this_run(self) -> None:
        """While the machine powers off. The next start carries on with no need of "continue"."""
        self.pause()
        self.saved_as_paused = False

    def resume(self) -> None:
        self.saved_as_paused = False
        self._paused, self._wait, self._break_ends = False, None, None

    def take_end_of_break(self, now: float) -> bool:
        if ended := self._break_ends is not None and self._break_ends <= now:
            self._break_ends = None
        return ended

    def wait(self, seconds: float, now: float) -> None:
        if self.mode in (Mode.PLAYING, Mode.WAITING):
            self._wait = seconds, now + seconds

    def stop_waiting(self) -> None:
        self._wait = None

    def advance(self, now: float, *, speaking: bool) -> None:
        """A wait is counted from the end of the host's reply."""
        if self._wait and speaking:
            self._wait = self._wait[0], now + self._wait[0]
        elif self._wait and self._wait[1] <= now:
            self._wait = None
