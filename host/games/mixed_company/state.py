"""The state of a game of Mixed Company. Totals are derived from the ledger."""

from math import inf
from typing import Self

from msgspec.structs import replace

from host.core.cards import without
from host.core.kit import Card, CardType, Choice, DealtState, Lines, Who, of_type, player_choice
from host.games.mixed_company.pieces import (
    POINTS,
    ROUNDS,
    LedgerEntry,
    Lesson,
    Play,
    Seat,
    TalkingPoint,
    names_at,
)
from host.games.mixed_company.progress import AnyProgress, Deciding, Over, Talking
from host.games.mixed_company.ways import WAYS, Way


class State(DealtState, frozen=True, kw_only=True):
    seats: tuple[Seat, ...] = ()
    resting: tuple[Seat, ...] = ()  # Seats that sit out. They keep their hands and points.
    first_names: tuple[
        str, ...
    ] = ()  # Each seat's first player, by seat id, even once it has gone.
    arrivals: tuple[str, ...] = ()
    round: int = 1
    phase: AnyProgress = Over()
    beat: int = 0  # Counts phases and redraws, to keep the keys of asks and timers apart.
    agenda: tuple[TalkingPoint, ...] = ()  # Questions that have been chosen and wait their turn.
    challenges: tuple[Play, ...] = ()  # This round's Challenges that have yet to be judged.
    added: frozenset[str] = frozenset()  # The ids of guests' cards dealt in mid-game.
    ledger: tuple[LedgerEntry, ...] = ()
    rounds_scored: int = 0
    rounds: int = ROUNDS  # Unless the table asks for more or fewer.
    round_seconds: int = 0  # What the table has asked for, in place of the setting.
    lessons: Lesson = Lesson.NONE
    offered: tuple[tuple[int, int], ...] = ()  # The round and seat of each offer of an Action.
    vacancy: bool = False  # A seat has fallen free, and has yet to be offered.
    breaths: tuple[Lines, ...] = ()  # What is still to be said, each after a pause.

    @property
    def rules(self) -> Way:
        return WAYS[self.way]

    @property
    def talk(self) -> Talking:
        """The conversation's progress, for code that runs only during one."""
        assert isinstance(self.phase, Talking), "no conversation is under way"
        return self.phase

    @property
    def is_over(self) -> bool:
        return isinstance(self.phase, Over)

    @property
    def is_played_out(self) -> bool:
        """Whether the last round has ended. A tie-break may still be under way."""
        return isinstance(self.phase, Over | Deciding)

    @property
    def may_pause(self) -> bool:
        """Only a game with phones may pause before its winner: a script stops at its last line."""
        return not self.is_over or any(map(self.has_phone, self.seats))

    @property
    def given(self) -> tuple[Play, ...]:
        """The Challenges, less those whose holders have yet to say who gets them."""
        holders = self.phase.holders if isinstance(self.phase, Talking) else ()
        return tuple(play for play in self.challenges if play.by not in holders)

    @property
    def all_seats(self) -> tuple[Seat, ...]:
        return tuple(sorted((*self.seats, *self.resting), key=lambda seat: seat.id))

    @property
    def unfinished(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.id not in self.phase.finished)

    @property
    def to_call(self) -> tuple[Seat, ...]:
        """The unfinished seats that have no phone, in the order in which the host calls them."""
        return tuple(seat for seat in self.unfinished if not self.has_phone(seat))

    @property
    def names(self) -> tuple[str, ...]:
        return names_at(self.seats)

    def seat(self, seat_id: int) -> Seat:
        return next(seat for seat in self.all_seats if seat.id == seat_id)

    def seat_of(self, name: str) -> Seat:
        return next(seat for seat in self.all_seats if name in seat.players)

    def is_here(self, seat_id: int | None) -> bool:
        return any(seat.id == seat_id for seat in self.seats)

    def can_score(self, seat_id: int) -> bool:
        return any(seat.id == seat_id for seat in self.all_seats)

    def who(self, seat_id: int) -> Who:
        """A seat's players. One that has gone is still named on the cards that it gave."""
        gone = not self.can_score(seat_id)
        return Who((self.first_names[seat_id],) if gone else self.seat(seat_id).players)

    def others(self, seat_id: int | None) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.id != seat_id)

    def has_phone(self, seat: Seat) -> bool:
        return any(map(self.table.reach.has_phone, seat.players))

    def picks_cards(self, seat: Seat) -> bool:
        """Whether the seat chooses from its hand. If not, the host deals it the top card."""
        return self.rules.hands_on_phones and self.has_phone(seat)

    def holding(self, card_type: CardType) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if of_type(seat.hand, card_type))

    def choices(self, seats: tuple[Seat, ...]) -> tuple[Choice, ...]:
        return tuple(player_choice(self.table, seat.players) for seat in seats)

    def ways_to_name(self, seat: Seat) -> tuple[str, ...]:
        return self.table.ways_to_name(seat.players)

    def total(self, seat: Seat, after_round: float = inf) -> int:
        entries = (e for e in self.ledger if e.seat == seat.id and e.round <= after_round)
        return sum(POINTS[entry.reason] for entry in entries)

    def leaders(self, after_round: float = inf) -> tuple[Seat, ...]:
        top = max((self.total(seat, after_round) for seat in self.all_seats), default=0)
        return tuple(seat for seat in self.all_seats if self.total(seat, after_round) == top)

    def scoring(self, entry: LedgerEntry) -> Self:
        return self.but(ledger=(*self.ledger, entry)) if self.can_score(entry.seat) else self

    def with_seat(self, seat: Seat) -> Self:
        """Adds the seat, or replaces the one with its id."""
        names = (*self.first_names[: seat.id], seat.players[0], *self.first_names[seat.id + 1 :])
        if any(each.id == seat.id for each in self.resting):
            resting = tuple(seat if each.id == seat.id else each for each in self.resting)
            return self.but(resting=resting, first_names=names)
        seats = sorted((*self.others(seat.id), seat), key=lambda each: each.id)
        return self.but(seats=tuple(seats), first_names=names)

    def give(self, seat_id: int, *cards: Card) -> Self:
        seat = self.seat(seat_id)
        return self.with_seat(replace(seat, hand=seat.hand + cards))

    def take(self, seat_id: int, card: Card) -> Self:
        seat = self.seat(seat_id)
        return self.with_seat(replace(seat, hand=without(seat.hand, card.id)))

    def noting(self, **changes: object) -> Self:
        """Changes the present phase's own fields."""
        return self.but(phase=replace(self.phase, **changes))

    def answered(self, **changes: object) -> Self:
        """Changes the phase's fields because someone has answered, so any nudge is forgotten."""
        return self.but(phase=replace(self.phase, **changes), nudged=False)

    def finishing(self, *seats: Seat) -> Self:
        return self.answered(finished=self.phase.finished | {seat.id for seat in seats})

    def next_beat(self) -> Self:
        return self.but(beat=self.beat + 1, nudged=False)
