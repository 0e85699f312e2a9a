"""The parts that hold a party's state. Each changes only through its own methods."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from host.core.cards import Cards
from host.core.lines import Line
from host.session.games import Games
from host.session.options import Options
from host.session.output.announcer import Announcer
from host.session.output.narration import Narration
from host.session.ports import Ports
from host.session.state.asks import OpenAsks
from host.session.state.clocks import Clocks
from host.session.state.guests import Guests
from host.session.state.history import History
from host.session.state.library import Library
from host.session.state.modes import Modes
from host.session.state.party import Party
from host.session.state.seats import Seats
from host.session.state.standings import Standings
from host.session.state.steps import Step
from host.session.time_limit import TimeLimit


@dataclass(frozen=True)
class Parts:
    options: Options
    ports: Ports
    history: History
    guests: Guests
    library: Library
    seats: Seats
    modes: Modes
    asks: OpenAsks
    clocks: Clocks
    time_limit: TimeLimit
    standings: Standings
    announcer: Announcer

    @classmethod
    def assemble(cls, games: Games, cards: Cards, options: Options, ports: Ports) -> Self:
        history, guests = History(games), Guests(ports.regulars)
        modes, seats = Modes(history), Seats(guests, voice=options.voice)
        clocks = Clocks()
        return cls(
            options=options,
            ports=ports,
            history=history,
            guests=guests,
            library=Library(cards, ports.memory, guests),
            seats=seats,
            modes=modes,
            asks=OpenAsks(),
            clocks=clocks,
            time_limit=TimeLimit(clocks),
            standings=Standings(history, guests, ports.regulars),
            announcer=Announcer(history, modes, seats, options, ports),
        )

    @property
    def narration(self) -> Narration:
        return self.announcer.narration

    @property
    def now(self) -> float:
        return self.clocks.now

    @property
    def phones_off(self) -> bool:
        reach, ports = self.seats.reach, self.ports
        return reach.voice and not (ports.invitation or ports.phones_coming or reach.phones)

    def offering_phones(self, key: str) -> Line:
        """The host's line, or its twin `KEY_no_phones` if it has one and no phone can join."""
        twin = Line(f"host.{key}_no_phones")
        return twin if self.phones_off and self.announcer.script.has(twin) else Line(f"host.{key}")

    def restore(self, party: Party, steps: Mapping[int, Step]) -> None:
        self.history.restore(party, steps)
        for part in (self.guests, self.library, self.seats, self.modes, self.asks, self.clocks):
            part.restore(party)
        self.time_limit.restore(party)
        self.standings.restore(party)
        self.announcer.restore(party)

    def party(self, *, closed: bool = False) -> Party:
        return Party(
            seed=self.history.seed,
            games_started=self.history.games_started,
            closed=closed,
            people=self.guests.tonight,
            strangers=self.guests.strangers,
            seniority=self.seats.seniority,
            paused=self.modes.saved_as_paused,
            brief=self.announcer.brief,
            seats=self.seats.tokens,
            tonight=self.library.tonight,
            only_ours=self.library.only_ours,
            said=self.announcer.said,
            clocks=self.clocks.remainders,
            asks_made=self.asks.made,
            ask_numbers=self.asks.numbers,
            receipts=self.asks.receipts,
            wins=self.standings.wins,
            forgotten=self.standings.forgotten,
            time_limit=self.time_limit.saved,
        )
