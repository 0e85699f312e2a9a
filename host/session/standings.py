"""What lasts beyond a game: tonight's wins, each group's champions, and the last table."""

from collections import Counter

from msgspec.structs import replace

from host.core.lines import Lines, Phrasebook
from host.core.storage import Regulars
from host.core.table import Table
from host.session.history import History
from host.session.party import Party

line = Phrasebook("host")


class Standings:
    def __init__(self, history: History, regulars: Regulars | None) -> None:
        self._history, self._regulars = history, regulars
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self._wins, self._forgotten = dict(party.wins), party.forgotten
        self._noted: tuple[int, Table] = 0, Table()

    @property
    def wins(self) -> dict[int, tuple[str, ...]]:
        return dict(self._wins)

    @property
    def forgotten(self) -> bool:
        return self._forgotten

    @property
    def last_table(self) -> Table | None:
        return self._regulars.last_table if self._regulars else None

    def holders(self, game: str, table: Table) -> tuple[str, ...]:
        return self._regulars.champions(game, table.names) if self._regulars else ()

    def follow(self) -> None:
        history = self._history
        step, winners = history.step, history.prompt.winners
        self._wins = {number: won for number, won in self._wins.items() if number <= step.number}
        if history.in_lobby:
            return
        regulars = None if self._forgotten else self._regulars
        if regulars:
            self._note_table(regulars, step.number, history.table)
        if self._wins.get(step.number) == winners:
            return
        if winners is None:  # The ending was undone.
            del self._wins[step.number]
        else:
            self._wins[step.number] = winners
        if regulars:
            regulars.crown(step.game, self._noted[1].names, winners or step.plan.holders)

    def rename(self, old: str, new: str) -> None:
        self._wins = {
            number: tuple(new if name == old else name for name in winners)
            for number, winners in self._wins.items()
        }

    def forget(self) -> None:
        self._forgotten = True
        if self._regulars:
            self._regulars.erase()

    def tonight(self) -> Lines:
        """Who has won how many, once there have been two games with a loser."""
        everyone = set(self._history.table.names)
        contested = [winners for winners in self._wins.values() if everyone - set(winners)]
        counts = Counter(name for winners in contested for name in winners if name in everyone)
        if len(contested) < 2 or not counts:
            return ()
        tallies = tuple(
            line("wins", [name for name in counts if counts[name] == count], count=count)
            for count in sorted(set(counts.values()), reverse=True)[:2]
        )
        return (line("tonight", tallies=tallies),)

    def champions(self) -> Lines:
        """Who holds this game's title, and tonight's wins."""
        history = self._history
        holders = history.prompt.winners or history.step.plan.holders
        if history.in_lobby:
            return self.tonight() or (line("holders_later"),)
        return line("holders", holders) if holders else line("no_holders"), *self.tonight()

    def _note_table(self, regulars: Regulars, number: int, table: Table) -> None:
        """People drift off at the end of a night, so someone who leaves is still a regular."""
        noted_for, noted = self._noted
        if number != noted_for or not set(table.players) <= set(noted.players):
            self._noted = number, table
            players = tuple(replace(player, clip="") for player in table.players)
            if any(player.name != player.alias for player in players):
                regulars.remember(Table(players, teams=table.teams))
