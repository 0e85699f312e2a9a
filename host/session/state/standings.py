"""What lasts beyond a game: tonight's wins, each group's champions, and the last table."""

from collections import defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from host.core.lines import Line, Lines
from host.core.prompts import Prompt
from host.core.storage import Honours, Regulars
from host.core.table import Table
from host.session.state.guests import Guests
from host.session.state.history import History
from host.session.state.party import Party
from host.session.wording import line

EARLIER_RESULTS_TOLD = 2
TALLIES_TOLD = 2
ENDINGS_KEPT = 5


def ranked(prompt: Prompt) -> Lines:
    scores = sorted(prompt.scores, key=lambda score: -score.points)
    return tuple(line("score", score.who, points=score.points) for score in scores)


class Standings:
    def __init__(self, history: History, guests: Guests, regulars: Regulars | None) -> None:
        self._history, self._guests, self._regulars = history, guests, regulars
        self._endings: list[tuple[int, str, Prompt]] = []  # They outlast goodnight.
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self.wins, self._forgotten = dict(party.wins), party.forgotten
        self._endings = [(0, name, prompt) for _, name, prompt in self._endings]  # Numbers restart.
        self._noted: tuple[int, Table] = 0, Table()

    def save(self, party: Party) -> Party:
        return replace(party, wins=dict(self.wins), forgotten=self._forgotten)

    @property
    def last_table(self) -> Table | None:
        return self._regulars.last_table if self._regulars else None

    def holders(self, game: str, table: Table) -> tuple[str, ...]:
        return self._regulars.champions(game, table.names) if self._regulars else ()

    def follow(self) -> None:
        history = self._history
        step, winners = history.step, history.prompt.winners
        self.wins = {number: won for number, won in self.wins.items() if number <= step.number}
        regulars = None if self._forgotten else self._regulars
        if regulars:
            self._guests.remember()
        if history.in_lobby:
            return
        self._note_ending()
        if regulars:
            self._note_table(regulars, step.number, history.table)
        known = self.wins.get(step.number)
        if (known and self._guests.names_of(known)) == winners:
            return
        if winners is None:  # The ending was undone.
            del self.wins[step.number]
        else:
            self._guests.meet(winners)
            self.wins[step.number] = tuple(map(self._guests.id_of, winners))
        if regulars:
            regulars.crown(step.game, self._noted[1].names, winners or step.plan.holders)

    def rename(self, old: str, new: str) -> dict[str, str]:
        """Follows a rename that the game has been told of. Returns every name that changed."""
        changes = self._guests.rename(old, new, self._history.table.names)
        self._noted = self._noted[0], self._noted[1].relabelled(lambda n: changes.get(n, n))
        return changes

    def forget(self) -> None:
        self._forgotten, self.wins, self._endings = True, {}, []
        self._guests.forget()
        if self._regulars:
            self._regulars.erase()

    def tonight(self) -> Lines:
        """Tells who has won how many, once there have been two games with a loser."""
        everyone = self._history.table.names
        wins = map(self._guests.names_of, self.wins.values())
        contested = [winners for winners in wins if set(everyone) - set(winners)]
        sides = defaultdict[tuple[int, ...], list[str]](list)  # Those who won the same games.
        for name in dict.fromkeys(n for winners in contested for n in winners if n in everyone):
            sides[tuple(at for at, won in enumerate(contested) if name in won)].append(name)
        if len(contested) < 2 or not sides:
            return ()
        tallies = tuple(
            line("wins", names, count=count)
            for count in sorted(set(map(len, sides)), reverse=True)[:TALLIES_TOLD]
            for games, names in sides.items()
            if len(games) == count
        )
        return (line("tonight", tallies=tallies),)

    def champions(self, named: Collection[str] = ()) -> Lines:
        """Tells tonight's results, or before there are any, who holds this game's title."""
        history = self._history
        holders = () if self._forgotten or history.in_lobby else history.step.plan.holders
        has_a_loser = set(history.table.names) - set(holders)
        if holders and has_a_loser and not (named or self._endings):
            return (line("holders", holders),)
        return self.results(named) or (line("no_holders"),)

    def results(self, named: Collection[str] = (), *, latest_only: bool = False) -> Lines:
        """Tells how tonight's games ended, or those named. An earlier run left only winners."""
        endings = [(name, end) for _, name, end in self._endings if not named or name in named]
        if not endings:
            return self._stored_results(named)
        endings = endings[-1:] if latest_only else endings
        if latest_only and (headline := endings[0][1].headline):
            return (headline,)
        told = tuple(self._result(name, prompt) for name, prompt in endings)
        (_, prompt), *others = endings
        if others or len(prompt.scores) < 2:
            return told
        return *told, line("final_scores", scores=ranked(prompt))

    def _result(self, game: str, prompt: Prompt) -> Line:
        """A game has a headline where "they won" would be wrong."""
        title = self._history.games.offered[game].title
        if prompt.headline:
            return line("came_to", title=title, headline=(prompt.headline,))
        sides = [s.who for s in prompt.scores if set(s.who) & set(prompt.winners or ())]
        if len(sides) > 1:
            return line("tied", title=title, sides=tuple(line("team", side) for side in sides))
        return line("won" if prompt.winners else "unfinished", prompt.winners, title=title)

    def _stored_results(self, named: Collection[str]) -> Lines:
        regulars, games = self._regulars, self._history.games.offered
        if not isinstance(regulars, Honours):
            return ()
        told = []
        for name, who in regulars.latest_winners().items():
            if name in games and (not named or name in named):
                nobody_lost = regulars.champions(name, who) == who
                told.append(line("played" if nobody_lost else "won", who, title=games[name].title))
        return tuple(told[:EARLIER_RESULTS_TOLD])

    def _note_ending(self) -> None:
        """An ending is dropped if it is undone or goes to a tie-break. The last party's are
        dropped once this party has one of its own."""
        history, step = self._history, self._history.step
        self._endings = [each for each in self._endings if each[0] < step.number]
        if history.over:
            tonights = (each for each in self._endings if each[0])
            self._endings = [*tonights, (step.number, step.game, history.prompt)][-ENDINGS_KEPT:]

    def _note_table(self, regulars: Regulars, number: int, table: Table) -> None:
        """People drift off at the end of a night, so someone who leaves is still a regular."""
        noted_for, noted = self._noted
        if number != noted_for or not set(table.players) <= set(noted.players):
            self._noted = number, table
            players = tuple(replace(player, clip="") for player in table.players)
            if any(player.name != player.alias for player in players):
                regulars.remember(Table(players, teams=table.teams))
