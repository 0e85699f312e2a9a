"""The state of a game of Mixed Company. Totals are derived from the ledger."""

from itertools import product
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from host.core.cards import Card, Cards, CardType, of_type, without
from host.core.dealt import DealtState
from host.core.lines import Lines, Phrasebook
from host.core.prompts import Choice, player_choice

line = Phrasebook("mixed_company")

ROUNDS = 3
MAX_SEATS = 6

Reason = Literal["met", "stumped", "action", "fumbled", "trophy", "unplayed"]
POINTS: dict[Reason, int] = {
    "met": 1,  # To the challenged.
    "stumped": 1,  # To the challenger, when the Challenge is failed.
    "action": 1,  # To the card's player, when the target manages it.
    "fumbled": -1,  # To the target, when they don't.
    "trophy": 1,
    "unplayed": -1,
}


class Seat(Struct, frozen=True):
    id: int
    players: tuple[str, ...]
    hand: Cards = ()


class Topic(Struct, frozen=True):
    card: Card
    by: int | None = None  # None for a Question from the deck.


class Vote(Struct, frozen=True):
    seat: int
    kind: str
    position: int


class Play(Struct, frozen=True):
    """A Challenge, Action or Trophy, from one seat to another."""

    card: Card
    by: int
    target: int


class Action(Struct, frozen=True):
    """An Action on its way. A spoken request starts with nothing known."""

    by: int | None = None
    card: Card | None = None
    target: int | None = None
    performed: bool = False


class Entry(Struct, frozen=True):
    round: int
    seat: int
    reason: Reason
    card: Card


class State(DealtState, frozen=True, kw_only=True):
    seats: tuple[Seat, ...] = ()
    first_names: tuple[str, ...] = ()  # By seat id, for seats that have gone too.
    arrivals: tuple[str, ...] = ()
    round: int = 1
    phase: str = ""
    beat: int = 0  # Counts phases and redraws, to keep the keys of asks and timers apart.
    ledger: tuple[Entry, ...] = ()
    rounds_scored: int = 0

    # Choosing Questions.
    board: tuple[Topic, ...] = ()
    votes: tuple[Vote, ...] = ()
    agenda: tuple[Topic, ...] = ()

    # The conversation.
    topic: Topic | None = None
    challenges: tuple[Play, ...] = ()
    queue: tuple[Action, ...] = ()
    actions_queued: int = 0
    action: Action | None = None
    clock: Literal["running", "lull", "asking", "ended"] = "running"
    extensions: int = 0
    turn: int = 0

    # Cleared by each phase as it starts.
    finished: frozenset[int] = frozenset()  # Seats with nothing more to do.
    picked: dict[int, Card] = {}
    verdicts: dict[str, bool] = {}
    held_news: Lines = ()
    culprit_owed: bool = False  # The table has said that someone failed, but not who.

    def seat(self, seat_id: int) -> Seat:
        return next(seat for seat in self.seats if seat.id == seat_id)

    def seat_of(self, name: str) -> Seat:
        return next(seat for seat in self.seats if name in seat.players)

    def is_here(self, seat_id: int | None) -> bool:
        return any(seat.id == seat_id for seat in self.seats)

    def others(self, seat_id: int) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.id != seat_id)

    @property
    def unfinished(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.id not in self.finished)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for seat in self.seats for name in seat.players)

    def has_phone(self, seat: Seat) -> bool:
        return any(map(self.table.reach.has_phone, seat.players))

    def picks_cards(self, seat: Seat) -> bool:
        """Otherwise the host deals the seat the top card of its hand."""
        return self.way == "classic" and self.has_phone(seat)

    def holding(self, card_type: CardType) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if of_type(seat.hand, card_type))

    def choices(self, seats: tuple[Seat, ...]) -> tuple[Choice, ...]:
        return tuple(player_choice(self.table, seat.players) for seat in seats)

    def ways_to_name_both(self, one: Seat, link: str, other: Seat) -> tuple[str, ...]:
        """Such as "Ann on Ben", with a name or an alias on either side."""
        ways = (self.table.ways_to_name(seat.players) for seat in (one, other))
        return tuple(f"{first} {link} {second}" for first, second in product(*ways))

    def total(self, seat: Seat, after_round: int = ROUNDS) -> int:
        entries = (e for e in self.ledger if e.seat == seat.id and e.round <= after_round)
        return sum(POINTS[entry.reason] for entry in entries)

    def leaders(self, after_round: int = ROUNDS) -> tuple[Seat, ...]:
        top = max((self.total(seat, after_round) for seat in self.seats), default=0)
        return tuple(seat for seat in self.seats if self.total(seat, after_round) == top)

    def scoring(self, seat_id: int, reason: Reason, card: Card) -> Self:
        if not self.is_here(seat_id):
            return self
        return self.but(ledger=(*self.ledger, Entry(self.round, seat_id, reason, card)))

    def with_seat(self, seat: Seat) -> Self:
        """Adds the seat, or replaces the one with its id."""
        names = (*self.first_names[: seat.id], seat.players[0], *self.first_names[seat.id + 1 :])
        seats = sorted((*self.others(seat.id), seat), key=lambda each: each.id)
        return self.but(seats=tuple(seats), first_names=names)

    def give(self, seat_id: int, *cards: Card) -> Self:
        seat = self.seat(seat_id)
        return self.with_seat(replace(seat, hand=seat.hand + cards))

    def take(self, seat_id: int, card: Card) -> Self:
        seat = self.seat(seat_id)
        return self.with_seat(replace(seat, hand=without(seat.hand, card.id)))

    def finishing(self, *seats: Seat) -> Self:
        return self.but(finished=self.finished | {seat.id for seat in seats}, nudged=False)

    def next_beat(self) -> Self:
        return self.but(beat=self.beat + 1, nudged=False)


def card_in(seat: Seat, card_id: str) -> Card:
    return next(card for card in seat.hand if card.id == card_id)
