"""Every few rounds the host makes something of a result, and gives one of the pair the floor.

It names a Quirk as someone's only if their colours were told. Otherwise it asks.
"""

from collections.abc import Iterator

from host.core.kit import Line
from host.games.two_some import line
from host.games.two_some.state import Result, Spotlight, State

ROUNDS_APART = 3
FIRST_ROUND = 2  # The first is taken up with learning the game.


def spotlight(state: State) -> Spotlight | None:
    """The most telling result of the round just scored, if one is due. Teams take turns."""
    told = [r for r in state.past[-1] if r.outcome != "skipped" and _is_fair_game(state, r)]
    due = state.spotlights[-1].round + ROUNDS_APART if state.spotlights else FIRST_ROUND
    # A team that has just come within a point of winning is the news, and nothing should bury it.
    scored = any(state.gains(team)[-1] for team in state.leaders)
    one_short = not state.cooperative and scored and state.leading_score == state.goal - 1
    if state.table.reach.brief or state.round < due or not told or one_short:
        return None
    teams = [earlier.team for earlier in state.spotlights]
    speakers = [earlier.speaker for earlier in state.spotlights]
    result = min(told, key=lambda r: (r.outcome != "same", teams.count(r.team), not r.claims))
    return Spotlight(state.round, result.team, min(reversed(result.pair), key=speakers.count))


def remarks(state: State, spotlight: Spotlight) -> Iterator[Line]:
    result = _result(state, spotlight)
    speaker, pair = spotlight.speaker, result.pair
    if quirk := _fought_over(result):
        earlier = disputes(state, spotlight.team)[:-1]
        seen_before = any(each.team == spotlight.team for each in state.spotlights)
        if seen_before and earlier and earlier[-1] != quirk:
            yield line("clash_again", pair, earlier=earlier[-1], quirk=quirk)
        else:
            yield line("clash", pair, quirk=quirk)
        floor = "floor_case"
    elif result.outcome == "same":
        yield line("clash_unknown", pair)
        floor = "floor_which"
    elif result.claims:
        yield line("agreed", [speaker], quirk=bare(result.claims[pair.index(speaker)]))
        floor = "floor_story"
    else:
        yield line("agreed_unknown", pair, quirk=bare(result.quirks[state.round % 2]))
        floor = "floor_who"
    if state.table.reach.microphone:
        yield line(floor, [speaker])


def last_word(state: State) -> Line:
    """A reply to the guest who had the floor. It suits any story, since none is understood."""
    spotlight = state.spotlights[-1]
    argued = _result(state, spotlight).outcome == "same"
    return line("after_case" if argued else "after_story", [spotlight.speaker])


def disputes(state: State, team: int) -> list[str]:
    """The Quirks that both of a team have claimed, oldest first."""
    results = (r for results in state.past for r in results if r.team == team)
    return [quirk for r in results if (quirk := _fought_over(r)) and _is_fair_game(state, r)]


def bare(quirk: str) -> str:
    """The Quirk as it is read within a sentence. A guest's card may end with a full stop."""
    return quirk.rstrip(".")


def _result(state: State, spotlight: Spotlight) -> Result:
    return next(result for result in state.past[-1] if result.team == spotlight.team)


def _fought_over(result: Result) -> str:
    return bare(result.claims[0]) if result.outcome == "same" and result.claims else ""


def _is_fair_game(state: State, result: Result) -> bool:
    """The host never brings up a withdrawn Quirk, nor a pair of whom one has gone."""
    here = all(name in state.table.names and name not in state.away for name in result.pair)
    return here and bool(result.quirks) and not any(map(state.is_withdrawn, result.quirks))
