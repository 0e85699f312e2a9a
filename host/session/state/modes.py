"""Which mode the dialogue is in, and so which asks are open.

    OFFERING ──yes, no, or playing on──┐
                                       ▼
          ┌───────────── PLAYING ◀──▶ TALKING ──a winner──▶ OVER ──again──▶ PLAYING
          │ pause    │ hang on    │ stop, new player, never again...
          ▼          ▼            ▼
        PAUSED    WAITING       ASIDE        each goes back to the mode that it came from

The game's prompt picks among PLAYING, TALKING and OVER. The other four are the host's own, and sit
on top. `dialogue/controls.py` says what each control does in each mode.

Each open ask has a number that is never used again, so a late answer can't land on the next one.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from host.core.moves import Answer
from host.core.prompts import Ask
from host.session.state.clocks import Clocks
from host.session.state.history import History
from host.session.state.party import Party


class Mode(Enum):
    PLAYING = auto()  # A question is open, or the table is thinking.
    TALKING = auto()  # The guests have the floor, so only the wake phrase counts.
    WAITING = auto()  # Someone is lost. The clock has stopped, but answers still count.
    PAUSED = auto()  # Nothing counts but "continue" and the wake phrase.
    ASIDE = auto()  # The host has a question of its own. It lapses if nobody answers.
    OFFERING = auto()  # The host has just started, and offers to carry on a saved game.
    OVER = auto()  # The game has ended, and the host offers another.


class HostQuestion(NamedTuple):
    """An ask of the host's own, such as "stop the game?", with what comes of its answer."""

    ask: Ask
    then: Callable[[Answer], None]
    mode: Mode = Mode.ASIDE
    vacating: str = ""  # The player whose seat it is about.
    otherwise: Callable[[], None] | None = None  # It is called if the question lapses.


class Modes:
    def __init__(self, history: History, clocks: Clocks) -> None:
        self._history, self._clocks = history, clocks
        self.said_goodnight = False  # It stays true for the rest of this run.
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self.paused = self._saved_as_paused = party.paused
        self.stopping = False  # The table has stopped the game, so goodnight follows its ending.
        self.asks_made, self._numbers = party.asks_made, party.ask_numbers
        self._open: dict[int, Ask] = {}
        self._question: HostQuestion | None = None
        self._rematch: HostQuestion | None = None
        self._wait_seconds = 0.0
        self._wait_ends: float | None = None
        self._break_ends: float | None = None

    def save(self, party: Party) -> Party:
        return replace(
            party, paused=self._saved_as_paused, asks_made=self.asks_made, ask_numbers=self._numbers
        )

    @property
    def mode(self) -> Mode:
        if self._question:
            return self._question.mode
        if self.paused:
            return Mode.PAUSED
        if self._history.over:
            return Mode.OVER
        if self._history.prompt.conversation:
            return Mode.TALKING
        return Mode.PLAYING if self._wait_ends is None else Mode.WAITING

    @property
    def holds_the_game(self) -> bool:
        return self.paused or self._question is not None

    @property
    def goodnight_is_due(self) -> bool:
        return self.stopping and self._history.over

    # The open asks.

    @property
    def question(self) -> HostQuestion | None:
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
        if self.paused and not self._question:
            return None
        return self.question.ask if self.question else self._history.prompt.spoken

    @property
    def token(self) -> int:
        """The number of the spoken ask. Whatever is heard meanwhile comes back with it."""
        return self.number_of(self.spoken)

    @property
    def asks_by_id(self) -> dict[str, Ask]:
        return {self.id_of(ask): ask for ask in self._open.values()}

    def number_of(self, ask: Ask | None) -> int:
        """An ask that isn't open has the number 0."""
        return next((number for number, each in self._open.items() if each is ask), 0)

    def id_of(self, ask: Ask | None) -> str:
        return f"a{self.number_of(ask)}"

    def number_the_asks(self) -> None:
        """An ask keeps its number for as long as it stays open."""
        asks, known, self._numbers, self._open = self.asks, self._numbers, {}, {}
        for ask in asks:
            key = f"{self._history.step.number}:{ask.key}"
            if key not in known:
                self.asks_made += 1
            self._numbers[key] = known.get(key, self.asks_made)
            self._open[self._numbers[key]] = ask

    def renumber(self) -> None:
        """Makes every open ask count as a new one."""
        self._numbers = {}

    def question_for(self, ask: Ask) -> HostQuestion | None:
        return next((q for q in (self._question, self._rematch) if q and q.ask is ask), None)

    def put(self, question: HostQuestion) -> None:
        self._question = question

    def offer_rematch(self, question: HostQuestion | None) -> None:
        self._rematch = question

    def drop_question(self) -> None:
        self._question = None

    # Pauses and waits.

    @property
    def deadline(self) -> float | None:
        return self._break_ends or self._wait_ends

    def pause(self, seconds: float = 0) -> None:
        """A pause lasts until the table resumes. After `seconds` the host only checks in."""
        self.paused = self._saved_as_paused = True
        self._break_ends = self._clocks.now + seconds if seconds else None
        if self.mode is Mode.ASIDE:
            self._question = None

    def pause_for_this_run(self) -> None:
        """Pauses while the machine powers off. The next start needs no "continue"."""
        self.pause()
        self._saved_as_paused = False

    def resume(self) -> None:
        self.paused = self._saved_as_paused = False
        self._wait_ends = self._break_ends = None

    def take_end_of_break(self) -> bool:
        if ended := self._break_ends is not None and self._break_ends <= self._clocks.now:
            self._break_ends = None
        return ended

    def wait(self, seconds: float) -> None:
        if self.mode in (Mode.PLAYING, Mode.WAITING):
            self._wait_seconds, self._wait_ends = seconds, self._clocks.now + seconds

    def stop_the_clock(self, seconds: float) -> None:
        """Gives a guest who is lost the host's reply, and then that long, before a timer runs."""
        self._clocks.wait_for_the_reply()
        if self._history.prompt.timers:
            self.wait(seconds)

    def stop_waiting(self) -> None:
        self._wait_ends = None

    def count_the_wait(self, *, speaking: bool) -> None:
        """A wait is counted from the end of the host's reply."""
        if self._wait_ends is not None and speaking:
            self._wait_ends = self._clocks.now + self._wait_seconds
        elif self._wait_ends is not None and self._wait_ends <= self._clocks.now:
            self._wait_ends = None
