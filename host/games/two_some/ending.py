"""The ending: a build-up, the winners or a couple's verdict, and a recap from the record."""

from collections.abc import Iterator
from itertools import islice

from host.core.kit import Line
from host.games.two_some import banter, commentary, line
from host.games.two_some.state import COOPERATIVE_ROUNDS, State

# Best first, each with the most penalty cards that it allows in a game of the usual length.
VERDICTS = {"soulmates": 4, "companions": 8, "acquaintances": 12, "strangers": 24}
MOST_MEMORIES = 2  # A longer recap would keep the table from its cheering.
MANY_TEAMS = 4


def told(state: State) -> Iterator[Line]:
    if not state.winners:
        yield line("abandoned")
        return
    if state.cooperative:
        yield from _verdict(state)
    elif len(state.leaders) > 1:
        teams = commentary.team_lines(state.leaders)
        key = "shared_by_all" if len(teams) == len(state.teams) else "shared"
        yield line("tie_coming")
        yield line(key, teams=teams, points=state.leading_score)
    else:
        (team,) = state.leaders
        played_out = state.lead_wins or len(state.past) == state.rounds
        yield line("winner_coming" if played_out else "ended_early", rounds=len(state.past))
        yield line("winner", team.players, points=state.points(team))
    # A verdict's reasons, the offer of a tie-break, or many teams' results make it long already.
    is_long = state.cooperative or len(state.leaders) > 1 or len(state.teams) >= MANY_TEAMS
    yield from islice(_memories(state), MOST_MEMORIES - is_long)


def headline(state: State) -> Line | None:
    """What screens show at the end, where "they win!" would be wrong."""
    if not state.is_over:
        return None
    if not state.winners:
        return line("headline_abandoned")
    return line(f"headline_{_earned(state)}", state.winners) if state.cooperative else None


def hits_needed(state: State) -> int:
    """The rounds in which a couple must score, for the best verdict."""
    return state.rounds - _misses_allowed(next(iter(VERDICTS)), state.rounds)


def _misses_allowed(verdict: str, rounds: int) -> int:
    """A game of another length is judged by its share of misses, split between the bands."""
    return ((VERDICTS[verdict] + 1) * rounds - 1) // (2 * COOPERATIVE_ROUNDS)


def _earned(state: State, spared: int = 0) -> str:
    """The verdict, or what it would have been with so many misses fewer."""
    misses, rounds = state.misses - spared, len(state.past)
    return next(verdict for verdict in VERDICTS if misses <= _misses_allowed(verdict, rounds))


def _verdict(state: State) -> Iterator[Line]:
    """The count, the verdict that it earns, and how near the next one was."""
    verdict, rounds = _earned(state), len(state.past)
    key = "count" if state.misses else "count_clean"
    yield line(key, misses=state.misses, rounds=rounds)
    yield line(verdict, state.winners)
    better = (n for n in range(1, state.misses + 1) if _earned(state, n) != verdict)
    if fewer := next(better, 0):
        yield line("next_verdict", fewer=fewer, verdict=(line(f"name_{_earned(state, fewer)}"),))
    else:
        yield line("best_verdict")


def _memories(state: State) -> Iterator[Line]:
    """The moments of the game that are worth recalling, the most telling first."""
    if not state.cooperative and len(state.leaders) == 1:
        (winner,) = state.leaders
        if commentary.is_holder(state, winner):
            yield line("title_kept")
        elif any(commentary.is_holder(state, team) for team in state.teams):
            yield line("title_taken", state.holders)
        behind = max(commentary.deficits(state, winner), default=0)
        if behind >= commentary.COMEBACK_POINTS:
            yield line("recap_comeback", behind=behind)
    disputes = {team: banter.disputes(state, team.id) for team in state.teams}
    team = max(disputes, key=lambda team: len(disputes[team]))
    if disputes[team]:
        key = "recap_dispute_alone" if state.cooperative else "recap_dispute"
        yield line(key, team.players, quirk=disputes[team][0])
    best = {team: max(commentary.runs(state, team), default=0) for team in state.teams}
    longest = max(best.values())
    teams = commentary.team_lines(team for team, run in best.items() if run == longest)
    # A couple with no misses has heard as much, and a streak that most teams share is no feat.
    is_news = len(teams) <= 2 and (state.misses or not state.cooperative)
    if longest >= commentary.STREAK_ROUNDS and is_news:
        alone = "recap_streak_alone" if state.cooperative else "recap_streak"
        key = alone if len(teams) == 1 else "recap_streaks"
        yield line(key, teams=teams, rounds=longest)
