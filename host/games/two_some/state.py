"""The state of a game of Two Some. Scores are derived from the record of its rounds."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from host.core.kit import Card, Cards, DealtState
from host.core.piles import Pile

QUIRK = "quirk"
COOPERATIVE_ROUNDS = 12  # For one team that plays alone.
COLOURS = ("blue", "yellow")
PAIR, TRIO = 2, 3  # The sizes of a team.

# `floor`: a guest is having their say on the last round, and the next Quirks wait.
Phase = Literal["think", "vote", "reveal", "floor", "over"]
# While the game is held: the table is to decide, has chosen to wait, or is to give a name.
Hold = Literal["asking", "waiting", "filling"]
Outcome = Literal["different", "same", "skipped"]


class Team(Struct, frozen=True):
    id: int
    players: tuple[str, ...]  # A leaver stays listed while the game is held for them.
    head_start: int = 0  # A late pair joins on the lowest score.
    out: bool = False  # The team fell behind in a tie-break.


class Result(Struct, frozen=True):
    """How one team did in one round."""

    team: int
    pair: tuple[str, ...]
    outcome: Outcome
    colours: tuple[str, ...] = ()  # Unknown when a team says only "same" or "different".
    bonus: bool = False
    quirks: tuple[str, ...] = ()  # The round's texts, blue first. Version 1 didn't keep them.

    @property
    def points(self) -> int:
        return (self.outcome == "different") + self.bonus

    @property
    def claims(self) -> tuple[str, ...]:
        """The Quirk that each of the pair picked, if that is known."""
        return tuple(self.quirks[COLOURS.index(c)] for c in self.colours) if self.quirks else ()


class Spotlight(Struct, frozen=True):
    """A round in which the host made something of a team's result."""

    round: int
    team: int
    speaker: str


class State(DealtState, frozen=True, kw_only=True, dict=True):  # The dict caches properties.
    goal: int = 10  # The points that win.
    teams: tuple[Team, ...] = ()
    former: tuple[Team, ...] = ()  # Teams that retired. They get their points back if they return.
    cooperative: bool = False
    phase: Phase = "think"
    round: int = 1
    votes: dict[str, str] = {}  # Each player's colour in this round, by name.
    results: tuple[Result, ...] = ()  # Those told so far in this round.
    past: tuple[tuple[Result, ...], ...] = ()  # The results of each finished round.
    spotlights: tuple[Spotlight, ...] = ()
    arrivals: tuple[str, ...] = ()  # Players who are in from the next round.
    stand_in: tuple[str, ...] = ()  # Who has filled a seat this round, then who came with them.
    away: tuple[str, ...] = ()  # Players who are sitting out.
    alone: bool = False  # The table agreed that one team plays on while the rest sit out.
    hold: Hold = "asking"
    teams_formed: int = 0
    winners: tuple[str, ...] = ()
    last_round: int = 0  # The round after which the table wants to stop. 0 is no limit.
    deciding: bool = False  # The game stopped on a tie, and the table has asked for a tie-break.
    think_seconds: int | None = None  # The table's wish, in place of the setting.

    # The cards.

    @property
    def quirks(self) -> Cards:
        """This round's two Quirks: the blue one, then the yellow."""
        return self.showing

    @property
    def pile(self) -> Pile:
        return self.piles[QUIRK]

    def is_withdrawn(self, quirk: str) -> bool:
        """Whether the Quirk has been banned, or the table has changed to cards without it."""
        card_id = Card(QUIRK, quirk, self.rating).id
        return card_id in self.retired or card_id in self.set_aside

    # Who is playing.

    @property
    def playing(self) -> tuple[Team, ...]:
        """The teams that can still win."""
        return tuple(team for team in self.teams if not team.out)

    @cached_property
    def active(self) -> tuple[Team, ...]:
        """The teams that can still win and have two players for this round."""
        return tuple(team for team in self.playing if len(self.pair(team)) == PAIR)

    @property
    def in_round(self) -> tuple[str, ...]:
        """The players of this round."""
        return tuple(name for team in self.active for name in self.pair(team))

    @property
    def vacancies(self) -> tuple[str, ...]:
        """The players who have left a seat that the game can't go on without."""
        here = self.table.names
        return tuple(name for team in self.playing for name in team.players if name not in here)

    @cached_property
    def held(self) -> bool:
        """Whether the game must wait, because a seat is vacant or too few teams can play."""
        needed = 1 if self.cooperative or self.alone else 2
        return not self.is_over and (bool(self.vacancies) or len(self.active) < needed)

    @property
    def reserves(self) -> tuple[str, ...]:
        """The players with no team: their partner has left, or they have just arrived."""
        return tuple(n for n in self.table.names if not self.team_of(n) and n not in self.away)

    @property
    def possible_couple(self) -> tuple[str, ...]:
        """A stand-in and a lone arrival, whom the next round might make opponents."""
        lone = [name for name in self.arrivals if name in self.reserves]
        team = self.team_of(self.stand_in[0]) if len(self.stand_in) == len(lone) == 1 else None
        in_doubt = team and len(team.players) == PAIR and self.voting and not self.in_tie_break
        return (*self.stand_in, *lone) if in_doubt and len(self.reserves) == 1 else ()

    def team_of(self, name: str) -> Team | None:
        return next((team for team in self.teams if name in team.players), None)

    def pair(self, team: Team) -> tuple[str, ...]:
        """Who plays this round. A team of three takes turns to rest."""
        names = self.table.names
        here = [name for name in team.players if name in names and name not in self.away]
        resting = (self.round + 1) % TRIO if len(here) == TRIO else None
        return tuple(name for at, name in enumerate(here) if at != resting)

    # The round.

    @property
    def rounds(self) -> int:
        """The most rounds that there will be. It is 0 in a race with no limit."""
        return self.last_round or COOPERATIVE_ROUNDS * self.cooperative

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    @property
    def voting(self) -> bool:
        return self.phase in ("think", "vote", "reveal") and not self.held

    @property
    def unrevealed(self) -> tuple[Team, ...]:
        revealed = {result.team for result in self.results}
        return tuple(team for team in self.active if team.id not in revealed)

    def yet_to_vote(self, team: Team) -> tuple[str, ...]:
        return tuple(name for name in self.pair(team) if name not in self.votes)

    def awaited_on_devices(self, team: Team) -> tuple[str, ...]:
        return tuple(filter(self.table.reach.has_device, self.yet_to_vote(team)))

    @property
    def called(self) -> Team | None:
        """The team whose turn it is to answer aloud. A partner's device must have voted first."""
        ready = (
            team
            for team in self.unrevealed
            if self.yet_to_vote(team) and not self.awaited_on_devices(team)
        )
        return next(ready, None) if self.phase == "reveal" else None

    # The score.

    @property
    def misses(self) -> int:
        return sum(not any(result.points for result in results) for results in self.past)

    def record(self, team: Team) -> list[Result]:
        """The team's results in the finished rounds that it played."""
        return [result for results in self.past for result in results if result.team == team.id]

    def gains(self, team: Team) -> list[int]:
        """The team's points in each finished round."""
        return [sum(r.points for r in results if r.team == team.id) for results in self.past]

    def points(self, team: Team) -> int:
        return team.head_start + sum(result.points for result in self.record(team))

    @property
    def top(self) -> int:
        """The highest score, counting teams that may yet come back."""
        return max(map(self.points, (*self.teams, *self.former)), default=0)

    @property
    def leading_score(self) -> int:
        return max(map(self.points, self.playing), default=0)

    @property
    def leaders(self) -> tuple[Team, ...]:
        top = self.leading_score
        return tuple(team for team in self.playing if self.points(team) == top)

    @cached_property
    def lead_wins(self) -> bool:
        """Whether a sole leader wins now, since the total is reached or a tie-break agreed."""
        reached = any(self.points(team) >= self.goal for team in self.teams)
        return not self.cooperative and (reached or self.deciding)

    @property
    def in_tie_break(self) -> bool:
        return self.lead_wins and not self.is_over
