"""Who shares a seat, when there are more than six. The host asks, and has a plan if nobody says."""

from collections.abc import Iterator
from itertools import combinations
from typing import TypeVar

from msgspec.structs import replace

from host.core.controls import Control
from host.core.lines import Line, Lines
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Prompt, player_choice
from host.games.mixed_company import seating
from host.games.mixed_company.naming import naming_hint
from host.games.mixed_company.phases.actions import ME
from host.games.mixed_company.phases.phase import Phase, lapse
from host.games.mixed_company.pieces import MAX_SEATS, Seat, names_at
from host.games.mixed_company.progress import Pairing, Seating, Splitting, Welcoming
from host.games.mixed_company.state import State
from host.games.mixed_company.words import choice, line, phrases_with

KIND = "share"
AS_SEATED = choice("as-seated")

Fields = TypeVar("Fields", bound=Seating)


class Seats(Phase[Fields]):
    """One question at a time, which nobody has to answer."""

    def asking(self, call: Line, choices: tuple[Choice, ...], *more: Ask) -> Prompt:
        state = self.state
        key = f"{state.beat}:{KIND}:{len(self.now.finished)}"
        ask = Ask(
            key,
            KIND,
            state.names,
            line(f"ask_{type(self.now).__name__.lower()}"),
            (AS_SEATED, *choices),
            optional=True,
            call=(call,),
            hint=naming_hint(state.seats),
            default=AS_SEATED.id,
        )
        return Prompt(key="", step=KIND, asks=(*more, ask), timers=(lapse(state, key),))

    def signal(self, control: Control) -> State | None:
        return self.time_up(KIND) if control in (Control.NEXT, Control.SKIP) else None

    def time_up(self, timer: str) -> State:
        return self.state.noting(settled=True)

    def _named(self, names: tuple[str, ...]) -> tuple[Choice, ...]:
        return tuple(player_choice(self.state.table, (name,)) for name in names)


class Pair(Seats[Pairing]):
    """Before the first card. The pairs that have been chosen have the first seats."""

    def prompt(self) -> Prompt:
        state, free = self.state, names_at(self.state.unfinished)
        pairs = tuple(self._pair(one, other) for one, other in combinations(free, 2))
        key = f"{state.beat}:{len(self.now.finished)}"
        on_phones = (
            Ask(f"{key}:{name}", "share-with", (name,), line("ask_partner"), others, True)
            for name in filter(state.table.reach.has_phone, free)
            if (others := self._named(tuple(each for each in free if each != name)))
        )
        call = "call_next_pair" if self.now.finished else "call_pairs"
        choices = (*pairs, ME.filling(name=state.table.ways_to_name(free)))
        return self.asking(line(call, count=len(self._unchosen)), choices, *on_phones)

    def answer(self, answer: Answer) -> State:
        state = self.state
        if answer.choice == AS_SEATED.id:
            return self.time_up(KIND)
        pair = (*answer.ask.who, answer.choice)
        if answer.ask.kind == KIND:
            pair = tuple(state.names[int(place)] for place in answer.choice.split("+"))
        seat, *rest = state.unfinished
        others = (name for name in names_at(state.unfinished) if name not in pair)
        state = state.with_seat(replace(seat, players=pair))
        for each, players in zip(rest, seating.seatings(tuple(others), len(rest)), strict=True):
            state = state.with_seat(replace(each, players=players))
        return state.finishing(seat).saying(line("sharing", pair))

    def done(self) -> bool:
        return self.now.settled or not self._unchosen

    def leave(self) -> State:
        pairs: Lines = tuple(line("pair", seat.players) for seat in self._unchosen)
        return self.state.saying(line("pairs_are", pairs=pairs)) if pairs else self.state

    @property
    def _unchosen(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.state.unfinished if len(seat.players) > 1)

    def _pair(self, one: str, other: str) -> Choice:
        state = self.state
        slots = {"one": (one,), "other": (other,)}
        ways = {slot: state.table.ways_to_name(name) for slot, name in slots.items()}
        places = f"{state.names.index(one)}+{state.names.index(other)}"
        phrases = phrases_with("two-together", one=one, other=other)
        return Choice(places, "", phrases, taught=False).filling("both", **ways)


class Welcome(Seats[Welcoming]):
    """Each newcomer who finds every seat taken joins someone who is alone."""

    def prompt(self) -> Prompt:
        call = line("call_join", self.state.arrivals[:1])
        return self.asking(call, self._named(names_at(tuple(self._alone))))

    def answer(self, answer: Answer) -> State:
        if answer.choice == AS_SEATED.id:
            return self.time_up(KIND)
        return seating.share(self.state, self.state.seat_of(answer.choice)).next_beat()

    def settle(self) -> State:
        return seating.seat_arrivals(self.state, sharing=self.now.settled or not any(self._alone))

    def done(self) -> bool:
        return not self.state.arrivals

    @property
    def _alone(self) -> Iterator[Seat]:
        return (seat for seat in self.state.seats if len(seat.players) == 1)


class Split(Seats[Splitting]):
    """A seat that has fallen free is offered, once, to those who share one."""

    def prompt(self) -> Prompt:
        return self.asking(line("call_free_seat", self._sharers), self._named(self._sharers))

    def answer(self, answer: Answer) -> State:
        if answer.choice == AS_SEATED.id:
            return self.time_up(KIND)
        return seating.own_seat(self.state, answer.choice).next_beat()

    def done(self) -> bool:
        is_free = self.state.vacancy and len(self.state.all_seats) < MAX_SEATS
        return self.now.settled or not (is_free and self._sharers)

    def leave(self) -> State:
        return self.state.but(vacancy=False)

    @property
    def _sharers(self) -> tuple[str, ...]:
        return names_at(tuple(seat for seat in self.state.seats if len(seat.players) > 1))
