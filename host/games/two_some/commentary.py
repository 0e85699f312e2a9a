"""How the host tells the results. Every claim is worked out from the record of rounds."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from host.core.kit import Line, Lines
from host.games.two_some import banter, label, line, screens
from host.games.two_some.state import Result, State, Team

STREAK_ROUNDS = 3  # So many in a row are worth a remark, with a point or without.
COMEBACK_POINTS = 3  # Catching up from so far behind is worth a remark.
HOLDERS_BEHIND_POINTS = 2  # So is last time's winners falling this far behind.
FULL_TABLE_ROUNDS = 3  # All scores are read this often. In between, only the lead is.
TEAMS_LISTED = 3  # More scores than this are too many to take in by ear.


def both_quirks(state: State) -> Line:
    blue, yellow = (banter.bare(quirk.text) for quirk in state.quirks)
    return line("quirks", blue=blue, yellow=yellow)


def team_lines(teams: Iterable[Team]) -> Lines:
    return tuple(line("team", team.players) for team in teams)


def read_back(result: Result) -> Line:
    if result.outcome == "skipped":
        return line("skipped", result.pair)
    if not result.colours:
        return line(result.outcome)
    if result.outcome == "same":
        return line("both", colour=label(f"colour_{result.colours[0]}"))
    return line("split")


def bonus(state: State) -> Lines:
    """Tells the round's bonus. Once the rule is known, the last team to answer is "they"."""
    *earlier, results = state.past
    known = any(result.bonus for each in earlier for result in each)
    if result := next((result for result in results if result.bonus), None):
        key = "bonus_they" if known and result is results[-1] else "bonus"
        return (line(key, result.pair).showing(screens.reveal(result)),)
    return ()


def after_round(state: State, *, remark: bool) -> Iterator[Line]:
    """What changed and who leads. One remark a round is company, and more is a lecture."""
    if state.cooperative:
        lines = [line("progress", won=state.points(state.teams[0]), played=len(state.past))]
    elif any(result.points for result in state.past[-1]):
        lines = [*bonus(state), _standings(state)]
    else:
        lines = [line("nobody")] if remark else []
    remarks = [*_one_short(state)]
    if remark and not state.table.reach.brief:
        remarks += [*_comebacks(state), *_holders(state), *_recoveries(state), *_streaks(state)]
    return _with_pronouns(lines + remarks[:1])


def _with_pronouns(lines: list[Line]) -> Iterator[Line]:
    """A team that has just been named is "they"."""
    named = None
    for each in lines:
        again = named is not None and each.words.get("who") == named
        yield Line(f"{each.key}_they", each.words) if again else each
        named = each.words.get("who")


def before_round(state: State) -> Iterator[Line]:
    """Announces a round that could be the last."""
    # A point and the bonus would do it. A team that is one point short has been told so.
    close = [team for team in state.leaders if state.points(team) == state.goal - 2]
    if state.round == state.rounds:
        yield line("last_round")
    elif (
        len(state.active) > 1
        and not state.deciding
        and any(team in state.active and any(state.gains(team)[-1:]) for team in close)
    ):
        yield line("could_end")


def _standings(state: State) -> Line:
    ranked = sorted(state.playing, key=state.points, reverse=True)
    top, second = state.points(ranked[0]), state.points(ranked[1])
    if len(state.leaders) == len(ranked):
        return line("level", points=top)
    if 2 < len(ranked) <= TEAMS_LISTED and not len(state.past) % FULL_TABLE_ROUNDS:
        scores = tuple(line("score", team.players, points=state.points(team)) for team in ranked)
        return line("standings", scores=scores)
    if len(state.leaders) >= TEAMS_LISTED:
        return line("crowded_lead", count=len(state.leaders), points=top)
    if len(state.leaders) > 1:
        return line("shared_lead", teams=team_lines(state.leaders), points=top)
    before = [state.points(team) - state.gains(team)[-1] for team in ranked]
    if before[0] - max(before[1:]) == top - second and len(ranked) == 2:
        return line("same_lead", points=top, others=second)
    key = "lead" if before[0] > max(before[1:]) else "takes_lead"
    return line(key, ranked[0].players, points=top, others=second)


def _one_short(state: State) -> Iterator[Line]:
    if state.cooperative or state.in_tie_break:
        return
    teams = [team for team in state.playing if state.points(team) == state.goal - 1]
    if any(state.gains(team)[-1] for team in teams):
        yield line("one_short", teams[0].players) if len(teams) == 1 else line("all_one_short")


def _comebacks(state: State) -> Iterator[Line]:
    """Remarks on a team that has caught up, for the first time since it was far behind."""
    for team in state.leaders:
        trailing = takewhile(lambda deficit: deficit > 0, reversed(deficits(state, team)[:-1]))
        if state.gains(team)[-1] and (behind := max(trailing, default=0)) >= COMEBACK_POINTS:
            yield line("comeback", team.players, behind=behind)


def _holders(state: State) -> Iterator[Line]:
    """Remarks on last time's winners, when they first fall well behind."""
    for team in filter(lambda team: is_holder(state, team), state.playing):
        *earlier, now = [0, *deficits(state, team)]
        behind = state.leading_score - state.points(team)
        if team in state.active and now == behind >= HOLDERS_BEHIND_POINTS > max(earlier):
            yield line("holders_behind", behind=behind)


def _recoveries(state: State) -> Iterator[Line]:
    """Remarks on a point after a dry spell, or straight after a Quirk that was fought over."""
    for team in (team for team in state.playing if state.gains(team)[-1]):
        *earlier, _ = state.record(team)
        dry = list(takewhile(lambda result: not result.points, reversed(earlier)))
        teased = any(s.team == team.id and s.round == state.round - 1 for s in state.spotlights)
        teased &= len(state.spotlights) % 2 == 1  # Every time would make it a catchphrase.
        if teased and dry and dry[0].claims:
            yield line("made_up", team.players)
        elif len(dry) >= STREAK_ROUNDS:
            yield line("drought_over", team.players, rounds=len(dry))


def _streaks(state: State) -> Iterator[Line]:
    for team in state.playing:
        run = runs(state, team)[-1] if state.gains(team)[-1] else 0
        if run and not run % STREAK_ROUNDS:  # Any oftener, and it would wear thin.
            yield line("streak", team.players, rounds=run)


def is_holder(state: State, team: Team) -> bool:
    return not state.cooperative and set(team.players) == set(state.holders)


def runs(state: State, team: Team) -> list[int]:
    """The length of each of the team's scoring streaks."""
    return [len(list(run)) for scored, run in groupby(state.gains(team), bool) if scored]


def deficits(state: State, team: Team) -> list[int]:
    """How far the team was behind the lead after each round that it played."""
    totals, behind = {rival.id: rival.head_start for rival in state.teams}, []
    for results in state.past:
        played = [result for result in results if result.team in totals]
        for result in played:
            totals[result.team] += result.points
        if any(result.team == team.id for result in played):
            behind.append(max(totals[result.team] for result in played) - totals[team.id])
    return behind
