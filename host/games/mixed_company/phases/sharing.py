"""Who shares a seat, when there are more than six. The host asks, and has a plan if nobody says."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import combinations
from typing import TypeVar

from msgspec.structs import replace

from host.core.kit import Answer, Ask, Choice, Control, Line, Prompt, player_choice
from host.games.mixed_company import book, line, seating
from host.games.mixed_company.asks import ME, naming_hint
from host.games.mixed_company.phases.phase import Phase, lapse
from host.games.mixed_company.pieces import MAX_SEATS, Seat, names_at
from host.games.mixed_company.progress import Pairing, Sharing, Splitting, Welcoming
from host.games.mixed_company.state import State

KIND = "share"
AS_SEATED = book.choice("as-seated")

Fields = TypeVar("Fields", bound=Sharing)


class SettleSeats(Phase[Fields]):
    """Puts one question about the seats at a time, which nobody has to answer."""

    @abstractmethod
    def chosen(self, answer: Answer) -> State:
        """Seats whoever the table has named."""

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

    def answer(self, answer: Answer) -> State:
        return self.time_up(KIND) if answer.choice == AS_SEATED.id else self.chosen(answer)

    def signal(self, control: Control) -> State | None:
        return self.time_up(KIND) if control in (Control.NEXT, Control.SKIP) else None

    def time_up(self, timer: str) -> State:
        return self.state.noting(settled=True)

    def _named(self, names: tuple[str, ...]) -> tuple[Choice, ...]:
        return tuple(player_choice(self.state.table, (name,)) for name in names)


class Pair(SettleSeats[Pairing]):
    """Before the first card, guests choose who shares. Chosen pairs take the first seats."""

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

    def chosen(self, answer: Answer) -> State:
        state = self.state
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
        pairs = tuple(line("pair", seat.players) for seat in self._unchosen)
        return self.state.saying(line("pairs_are", pairs=pairs)) if pairs else self.state

    @property
    def _unchosen(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.state.unfinished if len(seat.players) > 1)

    def _pair(self, one: str, other: str) -> Choice:
        places = f"{self.state.names.index(one)}+{self.state.names.index(other)}"
        return book.naming(self.state.table, places, "two-together", "both", one=one, other=other)


class Welcome(SettleSeats[Welcoming]):
    """Each newcomer who finds every seat taken joins someone who is alone."""

    def prompt(self) -> Prompt:
        call = line("call_join", self.state.arrivals[:1])
        return self.asking(call, self._named(names_at(self._alone)))

    def chosen(self, answer: Answer) -> State:
        return seating.share(self.state, self.state.seat_of(answer.choice)).next_beat()

    def settle(self) -> State:
        return seating.seat_arrivals(self.state, sharing=self.now.settled or not any(self._alone))

    def done(self) -> bool:
        return not self.state.arrivals

    @property
    def _alone(self) -> Iterator[Seat]:
        return (seat for seat in self.state.seats if len(seat.players) == 1)


class Split(SettleSeats[Splitting]):
    """A seat that has fallen free is offered, once, to those who share one."""

    def prompt(self) -> Prompt:
        return self.asking(line("call_free_seat", self._sharers), self._named(self._sharers))

    def chosen(self, answer: Answer) -> State:
        return seating.own_seat(self.state, answer.choice).next_beat()

    def done(self) -> bool:
        is_free = self.state.vacancy and len(self.state.all_seats) < MAX_SEATS
        return self.now.settled or not (is_free and self._sharers)

    def leave(self) -> State:
        return self.state.but(vacancy=False)

    @property
    def _sharers(self) -> tuple[str, ...]:
        return names_at(seat for seat in self.state.seats if len(seat.players) > 1)
