"""What may be said now."""

from msgspec import Struct

from host.core.prompts import Ask
from host.core.table import Table


class Moment(Struct, frozen=True):
    book: str  # The folder name of the game being played, or "lobby".
    table: Table
    ask: Ask | None = None  # The ask that speech answers, the host's own included.
    standing: tuple[Ask, ...] = ()  # The game's, the lobby's and the session's.
    earlier: tuple[Ask, ...] = ()  # The last few asks answered aloud in this game, newest first.
    checked: Ask | None = None  # While `ask` is "was that six?", the question that it is about.
    paused: bool = False  # Then, bare, only ways of saying "resume" count.
