"""What the lobby has settled so far."""

from typing import Literal

from msgspec.structs import replace

from host.core.cards import Rating
from host.core.game import GameState
from host.core.kit import Plan, Table

# How the line-up stands. `kept`: it came with the plan. `new`: it has changed, and must be read
# back. `doubted`: the table said that something is wrong. `misnamed`: it said that a name is.
# `agreed`: the table has heard it and said yes.
Roster = Literal["kept", "new", "doubted", "misnamed", "agreed"]


class State(GameState, frozen=True, kw_only=True):
    seed: str = ""
    asleep: bool = False
    regulars: Table | None = None  # The last table, until the guests say that it isn't them.
    welcomed_back: bool = False  # They are the regulars, who need no introductions.
    game: str | None = None
    pitched: bool = False  # The games have been described, and one was chosen.
    count: int | None = None
    roster: Roster = "kept"
    renaming: str = ""  # Whose name is being asked for again.
    unpaired: tuple[str, ...] | None = None  # While partners are being chosen: who has none yet.
    shuffles: int = 0
    way: str | None = None
    length: int | None = None
    wanted_rating: Rating | None = None
    rated: bool = False  # The rating has been settled.
    children: bool = False
    company: str = ""  # What the table has said of itself: one of `advice.COMPANIES`.
    described: bool = False  # It told the host about itself before choosing, so it gets advice.

    @property
    def headcount(self) -> int | None:
        return self.count or len(self.table.players) or None

    @property
    def plan(self) -> Plan:
        rating = self.rating if self.rated else None
        plan = Plan(self.table, self.game, self.way, rating, children=self.children)
        return replace(plan, length=self.length, wanted_rating=self.wanted_rating)
