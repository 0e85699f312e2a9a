"""What every phase can do. A phase is made from one state, and its methods return the next."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar, cast

from host.core.kit import Answer, Ask, Card, Control, Prompt, Timer
from host.games.mixed_company import dealing
from host.games.mixed_company.progress import Progress
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import State

LAPSE = "lapse"
SHY_SECONDS = 7  # How long a silent table has to choose.
DEBATE_SECONDS = 30  # How long one has that is talking it over.
TYPING_SECONDS = 12  # How long one has that the host can't hear.
QUIET_SECONDS = 2  # The lull that ends a debate.
FOR_EVER_SECONDS = 86_400  # For a timer that only a lull should end.

Fields = TypeVar("Fields", bound=Progress)


class Phase(ABC, Generic[Fields]):
    def __init__(self, state: State, settings: MixedCompanySettings) -> None:
        self.state, self.settings = state, settings
        self.now = cast(Fields, state.phase)  # This phase's own fields, from progress.py.

    def enter(self) -> State:
        return self.state

    @abstractmethod
    def prompt(self) -> Prompt: ...

    def standing(self) -> Iterable[Ask]:
        return ()

    def answer(self, answer: Answer) -> State:
        return self.state

    def signal(self, control: Control) -> State | None:
        """A plain skip means the card, until a nudge has named whoever is awaited."""
        if control == Control.SKIP and self.state.nudged:
            return self.skip_people()
        return self.skip_card() if control in (Control.SKIP, Control.SKIP_CARD) else None

    def skip_card(self) -> State | None:
        return None

    def skip_people(self) -> State | None:
        """Goes on without whoever is awaited. A phase that waits for nobody skips its card."""
        return self.skip_card()

    def time_up(self, timer: str) -> State:
        return self.state

    def replace(self, card: Card) -> State:
        """Takes a held card out of play."""
        can_draw = self.state.piles[card.type]
        return (dealing.swap_out if can_draw else dealing.let_go)(self.state, card)

    def settle(self) -> State:
        """Acts on whatever has become complete. It is called after every move."""
        return self.state

    def done(self) -> bool:
        return not self.state.unfinished

    def leave(self) -> State:
        """Ends the phase. Every card that it holds must go somewhere."""
        return self.state.discard(*self.now.cards)


def lapse(state: State, key: str) -> Timer:
    """The timer for an ask that takes its default when the table has nothing to say."""
    seconds = DEBATE_SECONDS if state.table.reach.microphone else TYPING_SECONDS
    return Timer(LAPSE, key, seconds, lull_after=SHY_SECONDS, lull_for=QUIET_SECONDS)
