"""What every phase can do. A phase holds no state of its own."""

from abc import ABC, abstractmethod

from host.core.controls import Control
from host.core.moves import Answer
from host.core.prompts import Prompt
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import State


class Phase(ABC):
    def __init__(self, settings: MixedCompanySettings) -> None:
        self.settings = settings

    def enter(self, state: State) -> State:
        return state

    @abstractmethod
    def prompt(self, state: State) -> Prompt: ...

    @abstractmethod
    def answer(self, state: State, answer: Answer) -> State: ...

    @abstractmethod
    def skip(self, state: State) -> State | None:
        """The card, if there is one to skip. People are skipped only once they have been nudged."""

    def signal(self, state: State, control: Control) -> State | None:
        return self.skip(state) if control == Control.SKIP else None

    def time_up(self, state: State, timer: str) -> State:
        return state

    def settle(self, state: State) -> State:
        """Called after every move, to act on whatever has become complete."""
        return state

    def done(self, state: State) -> bool:
        return not state.unfinished

    def leave(self, state: State) -> State:
        return state
