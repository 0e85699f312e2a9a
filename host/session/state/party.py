"""What is saved about a party, apart from its games. Each field has one owner."""

from typing import Protocol

from msgspec import Struct

from host.core.storage import GuestCard

Receipt = tuple[str, str, str]  # Who tapped, the id of the ask, and the choice.


class SavedLimit(Struct, frozen=True):
    seconds: int  # How long the table has left.
    fitted: int = 0  # The number of the last game that was told of the limit.
    warned: bool = False  # That game's last round has been called.


class Party(Struct, frozen=True):
    seed: str
    games_started: int = 0
    closed: bool = False  # The host was stopped after the end of a game.
    paused: bool = False
    brief: bool = False
    people: dict[str, str] = {}  # The name of each who has had a seat, by id.
    strangers: frozenset[str] = frozenset()  # The ids of those who were new to the host.
    seniority: tuple[str, ...] = ()  # Ids, in the order in which they may hold the first seat.
    seats: dict[str, str] = {}  # Ids, by the digest of their token.
    tonight: dict[str, GuestCard] = {}  # Guests' cards that go when the party ends.
    only_ours: bool = False  # The table has asked for only its own cards.
    said: dict[str, int] = {}  # How often each line has been said.
    clocks: dict[str, float] = {}  # Seconds left, by timer.
    asks_made: int = 0
    ask_numbers: dict[str, int] = {}  # The number of each open ask, by its key.
    receipts: tuple[Receipt, ...] = ()  # The latest taps, by which a retry is known.
    wins: dict[int, tuple[str, ...]] = {}  # The ids of tonight's winners, by game number.
    forgotten: bool = False  # This table has asked not to be remembered.
    time_limit: SavedLimit | None = None


class Keeper(Protocol):
    """The owner of some of a party's fields."""

    def save(self, party: Party) -> Party:
        """Returns the party with those fields filled in."""

    def restore(self, party: Party) -> None: ...
