"""What lasts beyond a game: tonight's wins, each group's champions, and the last table."""

from collections import Counter

from msgspec.structs import replace

from host.core.lines import Lines, Phrasebook
from host.core.prompts import Prompt
from host.core.storage import Honours, Regulars
from host.core.table import Table
from host.session.guests import Guests
from host.session.history import History
from host.session.party import Party

line = Phrasebook("host")

RESULTS_TOLD = 2


def ranked(prompt: Prompt) -> Lines:
    scores = sorted(prompt.scores, key=lambda score: -score.points)
    return tuple(line("score", score.who, points=score.points) for score in scores)


class Standings:
    def __init__(self, history: History, guests: Guests, regulars: Regulars | None) -> None:
        self._history, self._guests, self._regulars = history, guests, regulars
        self._endings: list[tuple[int, str, Prompt]] = []  # They outlast goodnight.
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self._wins, self._forgotten = dict(party.wins), party.forgotten
        self._endings = [(0, name, prompt) for _, name, prompt in self._endings]  # Numbers restart.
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
        regulars = None if self._forgotten else self._regulars
        if regulars:
            self._guests.remember()
        if history.in_lobby:
            return
        self._note_ending()
        if regulars:
            self._note_table(regulars, step.number, history.table)
        known = self._wins.get(step.number)
        if (known and self._guests.names_of(known)) == winners:
            return
        if winners is None:  # The ending was undone.
            del self._wins[step.number]
        else:
            self._guests.meet(winners)
            self._wins[step.number] = tuple(map(self._guests.id_of, winners))
        if regulars:
            regulars.crown(step.game, self._noted[1].names, winners or step.plan.holders)

    def rename(self, old: str, new: str) -> None:
        """Once the game has been told."""
        changes = self._guests.rename(old, new, self._history.table.names)
        self._noted = self._noted[0], self._noted[1].relabelled(lambda n: changes.get(n, n))
        self._history.retitle(lambda holders: tuple(changes.get(n, n) for n in holders))

    def forget(self) -> None:
        self._forgotten, self._wins, self._endings = True, {}, []
        self._guests.forget()
        self._history.retitle(lambda _: ())
        if self._regulars:
            self._regulars.erase()

    def tonight(self) -> Lines:
        """Who has won how many, once there have been two games with a loser."""
        everyone = set(self._history.table.names)
        wins = map(self._guests.names_of, self._wins.values())
        contested = [winners for winners in wins if everyone - set(winners)]
        counts = Counter(name for winners in contested for name in winners if name in everyone)
        if len(contested) < 2 or not counts:
            return ()
        tallies = tuple(
            line("wins", [name for name in counts if counts[name] == count], count=count)
            for count in sorted(set(counts.values()), reverse=True)[:2]
        )
        return (line("tonight", tallies=tallies),)

    def champions(self) -> Lines:
        """Who holds this game's title, or else who last won anything, and tonight's wins."""
        history = self._history
        holders = () if self._forgotten else history.prompt.winners or history.step.plan.holders
        title = (line("holders", holders),) if holders and not history.in_lobby else ()
        return *(title or self.last_results() or [line("no_holders")]), *self.tonight()

    def last_results(self) -> Lines:
        """How the last game ended. After a restart, only its winners are known."""
        games = self._history.games.offered
        if self._endings:
            _, name, prompt = self._endings[-1]
            if prompt.headline and len(prompt.scores) == 1:
                return (prompt.headline,)
            won = [line("won", prompt.winners, title=games[name].title)] if prompt.winners else []
            return *won, line("final_scores", scores=ranked(prompt))
        regulars = self._regulars
        if not isinstance(regulars, Honours):
            return ()
        latest = regulars.latest_winners()
        known = [(games[name].title, who) for name, who in latest.items() if name in games]
        return tuple(line("won", who, title=title) for title, who in known[:RESULTS_TOLD])

    def _note_ending(self) -> None:
        """An ending that is undone, or that goes to a tie-break, gives way to the one before."""
        step, prompt = self._history.step, self._history.prompt
        earlier = [each for each in self._endings if each[0] != step.number]
        ended = [(step.number, step.game, prompt)] * bool(self._history.over and prompt.scores)
        self._endings = earlier[-1:] + ended

    def _note_table(self, regulars: Regulars, number: int, table: Table) -> None:
        """People drift off at the end of a night, so someone who leaves is still a regular."""
        noted_for, noted = self._noted
        if number != noted_for or not set(table.players) <= set(noted.players):
            self._noted = number, table
            players = tuple(replace(player, clip="") for player in table.players)
            if any(player.name != player.alias for player in players):
                regulars.remember(Table(players, teams=table.teams))
