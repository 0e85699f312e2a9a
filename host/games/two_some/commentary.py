"""What the host makes of the results. Every claim is worked out from the record of rounds."""

from collections.abc import Iterator
from itertools import groupby

from host.core.lines import Line, Lines
from host.games.two_some.state import COOPERATIVE_ROUNDS, Result, State, Team, line

STREAK = 3  # Rounds in a row that are worth a remark.
COMEBACK = 3  # Points behind, likewise.
VERDICTS = ((4, "soulmates"), (8, "companions"), (12, "acquaintances"), (24, "strangers"))


def read_back(result: Result) -> Line:
    if result.outcome == "skipped":
        return line("skipped", result.pair)
    if not result.colours:
        return line(result.outcome)
    if result.outcome == "same":
        return line("both", colour=result.colours[0])
    return line("split", one=result.colours[0], other=result.colours[1])


def after_round(state: State) -> Iterator[Line]:
    if state.cooperative:
        if len(state.past) < COOPERATIVE_ROUNDS:
            yield line("progress", won=state.points(state.teams[0]), played=len(state.past))
            yield from list(_streaks(state))[:1]
        return
    results = state.past[-1]
    lines = [line("bonus", result.pair) for result in results if result.bonus]
    if not any(result.points for result in results):
        lines.append(line("nobody"))
    if state.points(state.leaders[0]) < state.goal:
        # One remark a round is company, and more is a lecture.
        remarks = [*_match_points(state), *_comebacks(state), *_streaks(state)]
        lines += [_standings(state), *remarks[:1]]
    elif len(state.leaders) > 1:
        lines.append(_standings(state))
    yield from _with_pronouns(lines)


def _with_pronouns(lines: list[Line]) -> Iterator[Line]:
    """A team that has just been named is "they"."""
    named = None
    for each in lines:
        again = named is not None and each.words.get("who") == named
        yield Line(f"{each.key}_they", each.words) if again else each
        named = each.words.get("who")


def ending(state: State) -> Lines:
    if not state.winners:
        return (line("abandoned"),)
    if state.cooperative:
        verdict = next(key for most, key in VERDICTS if state.penalty_cards <= most)
        result = line(verdict, state.winners, penalties=state.penalty_cards)
        return (result, *_best_streak(state))
    team = state.leaders[0]
    result = line("winner", team.players, points=state.points(team))
    behind = _furthest_behind(state, team)
    comeback = [line("recap_comeback", behind=behind)] if behind >= COMEBACK else []
    return (result, *comeback, *_best_streak(state))


def _standings(state: State) -> Line:
    ranked = sorted(state.playing, key=state.points, reverse=True)
    points = [state.points(team) for team in ranked]
    if len(set(points)) == 1:
        return line("level", points=points[0])
    if len(ranked) == 2:
        return line("lead", ranked[0].players, points=points[0], others=points[1])
    scores = tuple(line("score", team.players, points=state.points(team)) for team in ranked)
    return line("standings", scores=scores)


def _match_points(state: State) -> Iterator[Line]:
    teams = [team for team in state.playing if state.points(team) == state.goal - 1]
    if any(state.gains(team)[-1] for team in teams):
        yield line("match_point", teams[0].players) if len(teams) == 1 else line("match_points")


def _comebacks(state: State) -> Iterator[Line]:
    """A team has just caught up with the lead, for the first time since it was far behind."""
    for team in state.leaders:
        behind = 0
        for deficit in reversed(_deficits(state, team)[:-1]):
            if deficit <= 0:
                break
            behind = max(behind, deficit)
        if behind >= COMEBACK:
            yield line("comeback", team.players, behind=behind)


def _streaks(state: State) -> Iterator[Line]:
    for team in state.playing:
        run = _runs(state, team)[-1] if state.gains(team)[-1] else 0
        if run >= STREAK and run % 2:  # Every other round, or it would wear thin.
            yield line("streak", team.players, rounds=run)


def _best_streak(state: State) -> Lines:
    best = {team: max(_runs(state, team), default=0) for team in state.teams}
    longest = max(best.values())
    holders = [name for team, run in best.items() if run == longest for name in team.players]
    return (line("recap_streak", holders, rounds=longest),) if longest >= STREAK else ()


def _runs(state: State, team: Team) -> list[int]:
    return [len(list(run)) for scored, run in groupby(state.gains(team), bool) if scored]


def _deficits(state: State, team: Team) -> list[int]:
    """How far the team was behind the lead after each round that it played."""
    totals, deficits = {rival.id: rival.head_start for rival in state.teams}, []
    for results in state.past:
        played = [result for result in results if result.team in totals]
        for result in played:
            totals[result.team] += result.points
        if any(result.team == team.id for result in played):
            deficits.append(max(totals[result.team] for result in played) - totals[team.id])
    return deficits


def _furthest_behind(state: State, team: Team) -> int:
    return max(_deficits(state, team), default=0)
