"""The state of a game of Two Some. Scores are derived from the record of its rounds."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from host.core.cards import Cards
from host.core.dealt import DealtState
from host.core.lines import Phrasebook
from host.core.phrases import Keywords
from host.core.piles import Pile
from host.games.labels import Labels

FOLDER = Path(__file__).parent
line, label, keywords = Phrasebook(FOLDER.name), Labels(FOLDER), Keywords(FOLDER)

QUIRK = "quirk"
COOPERATIVE_ROUNDS = 12
COLOURS = ("blue", "yellow")

Phase = Literal["think", "vote", "reveal", "over"]


class Team(Struct, frozen=True):
    id: int
    players: tuple[str, ...]
    head_start: int = 0  # A late pair joins on the lowest score.
    out: bool = False  # It fell behind in a tie-break.

    def pair(self, round_number: int) -> tuple[str, ...]:
        """A team of three takes turns to sit a round out."""
        resting = (round_number + 1) % 3 if len(self.players) == 3 else None
        return tuple(name for at, name in enumerate(self.players) if at != resting)


class Result(Struct, frozen=True):
    team: int
    pair: tuple[str, ...]
    outcome: Literal["different", "same", "skipped"]
    colours: tuple[str, ...] = ()  # Unknown when a team says only "same" or "different".
    bonus: bool = False

    @property
    def points(self) -> int:
        return (self.outcome == "different") + self.bonus


class State(DealtState, frozen=True, kw_only=True):
    goal: int = 10  # The points that win.
    teams: tuple[Team, ...] = ()
    cooperative: bool = False
    phase: Phase = "think"
    round: int = 1
    votes: dict[str, str] = {}
    results: tuple[Result, ...] = ()
    past: tuple[tuple[Result, ...], ...] = ()
    arrivals: tuple[str, ...] = ()
    teams_formed: int = 0
    winners: tuple[str, ...] = ()

    @property
    def quirks(self) -> Cards:
        """The blue one, then the yellow."""
        return self.showing

    @property
    def pile(self) -> Pile:
        return self.piles[QUIRK]

    @property
    def playing(self) -> tuple[Team, ...]:
        return tuple(team for team in self.teams if not team.out)

    @property
    def reserves(self) -> tuple[str, ...]:
        """Those with no team: their partner has left, or they have just arrived."""
        seated = {name for team in self.teams for name in team.players}
        return tuple(name for name in self.table.names if name not in seated)

    @property
    def unrevealed(self) -> tuple[Team, ...]:
        revealed = {result.team for result in self.results}
        return tuple(team for team in self.playing if team.id not in revealed)

    @property
    def penalty_cards(self) -> int:
        return 2 * sum(not any(result.points for result in results) for results in self.past)

    def yet_to_vote(self, team: Team) -> tuple[str, ...]:
        return tuple(name for name in team.pair(self.round) if name not in self.votes)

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

    def gains(self, team: Team) -> list[int]:
        """The team's points in each finished round."""
        return [sum(r.points for r in results if r.team == team.id) for results in self.past]

    def points(self, team: Team) -> int:
        return team.head_start + sum(self.gains(team))

    @property
    def leaders(self) -> tuple[Team, ...]:
        top = max(map(self.points, self.playing), default=0)
        return tuple(team for team in self.playing if self.points(team) == top)
