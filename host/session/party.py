"""What is saved about a party, apart from its games."""

import hashlib

from msgspec import Struct

from host.core.storage import GuestCard

RECEIPTS_KEPT = 200


class Party(Struct):
    seed: str
    games_started: int = 0
    closed: bool = False  # The host was stopped after the end of a game.
    paused: bool = False
    brief: bool = False
    seats: dict[str, str] = {}  # Names, by the digest of their token.
    tonight: dict[str, GuestCard] = {}  # Guests' cards that go when the party ends.
    said: dict[str, int] = {}  # How often each line has been said.
    clocks: dict[str, float] = {}  # Seconds left, by timer.
    asks_made: int = 0
    ask_numbers: dict[str, int] = {}  # Of the open asks, by key.
    receipts: list[tuple[str, str, str]] = []  # Recent (who, ask, choice), to know a retry by.

    def number_asks(self, keys: list[str]) -> list[int]:
        """A number is never used twice, so a late answer can't land on a later question."""
        known, self.ask_numbers = self.ask_numbers, {}
        for key in keys:
            if key not in known:
                self.asks_made += 1
            self.ask_numbers[key] = known.get(key, self.asks_made)
        return [self.ask_numbers[key] for key in keys]

    def note_receipt(self, receipt: tuple[str, str, str]) -> None:
        self.receipts = [*self.receipts[1 - RECEIPTS_KEPT :], receipt]

    def unseat(self, name: str) -> None:
        self.seats = {token: seated for token, seated in self.seats.items() if seated != name}


def digest(token: str) -> str:
    """The save holds no token that would work."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
