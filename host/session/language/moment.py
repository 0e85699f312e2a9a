"""A moment in the party, which decides what guests may say."""

from msgspec import Struct

from host.core.controls import Control
from host.core.prompts import Ask, Choice
from host.core.table import Table


class PartyMoment(Struct, frozen=True):
    book: str  # The folder name of the game being played, or "lobby".
    table: Table
    ask: Ask | None = None  # The ask that speech answers, the host's own included.
    standing: tuple[Ask, ...] = ()  # The standing asks of the game, the lobby and the session.
    earlier: tuple[Ask, ...] = ()  # The last few asks answered aloud in this game, newest first.
    checked: Ask | None = None  # While `ask` is "was that six?", the question that it is about.
    paused: bool = False  # In a pause, only "resume" counts without the wake phrase.


def control_meaning(control: Control) -> str:
    return "skip:card" if control is Control.SKIP_CARD else control.value


def listed_choices(ask: Ask) -> list[Choice]:
    """The choices that the host reads out, which guests may therefore pick by their place."""
    return [choice for choice in ask.choices if choice.label and choice.taught]
