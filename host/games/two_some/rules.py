"""A round of Two Some in rulebook order: draw, pick, reveal, score, and look for a winner."""

from msgspec.structs import replace

from host.games.two_some import commentary
from host.games.two_some.seating import seat_arrivals
from host.games.two_some.state import (
    COOPERATIVE_ROUNDS,
    QUIRK,
    Result,
    State,
    Team,
    line,
)


def draw(state: State) -> State:
    """Two Quirks, never of one theme."""
    state = state.show(QUIRK)
    (blue,) = state.showing
    yellow, pile = state.pile.draw_one(lambda c: not c.theme or c.theme != blue.theme)
    return state.with_pile(QUIRK, pile).but(showing=(blue, yellow), phase="think", votes={})


def vote(state: State, name: str, colour: str) -> State:
    return state.but(votes={**state.votes, name: colour})


def reveal(state: State, result: Result) -> State:
    state = state.but(results=(*state.results, result), nudged=False)
    return state.saying(commentary.read_back(result))


def reveal_votes(state: State, team: Team, *, by_name: bool) -> State:
    pair = team.pair(state.round)
    colours = tuple(state.votes[name] for name in pair)
    result = Result(team.id, pair, "same" if colours[0] == colours[1] else "different", colours)
    return reveal(state.saying(line("announce", pair)) if by_name else state, result)


def skip_team(state: State, team: Team) -> State:
    return reveal(state, Result(team.id, team.pair(state.round), "skipped"))


def settle(state: State) -> State:
    """Moves on as far as the game can go without another answer."""
    if state.phase == "over":
        return state
    if not state.cooperative and len(state.playing) == 1:
        return finish(state.saying(line("last_team")), state.playing[0].players)
    if not state.playing:
        return finish(state, ())
    if not any(map(state.yet_to_vote, state.unrevealed)):
        # Votes on buttons are told last, when no fingers are left to be swayed by them.
        for team in state.unrevealed:
            state = reveal_votes(state, team, by_name=True)
        return score(state)
    if state.phase == "vote" and not any(map(state.awaited_on_devices, state.unrevealed)):
        return state.but(phase="reveal", nudged=False).saying(line("show"))
    return state


def score(state: State) -> State:
    results = state.results
    scorers = [result for result in results if result.points]
    if len(scorers) == 1 and not state.cooperative:
        results = tuple(replace(result, bonus=bool(result.points)) for result in results)
    state = state.but(past=(*state.past, results), results=())
    state = state.saying(*commentary.after_round(state))

    if state.cooperative:
        if len(state.past) == COOPERATIVE_ROUNDS:
            return finish(state, state.teams[0].players)
    elif state.points(state.leaders[0]) >= state.goal:
        if len(state.leaders) == 1:
            return finish(state, state.leaders[0].players)
        state = play_on(state)
    return draw(seat_arrivals(state.but(round=state.round + 1)))


def play_on(state: State) -> State:
    """Only the tied teams go on."""
    leaders = state.leaders
    dropped = [name for team in state.playing if team not in leaders for name in team.players]
    teams = tuple(replace(team, out=team not in leaders) for team in state.teams)
    news = [line("tie_break"), *([line("drop_out", dropped)] if dropped else [])]
    return state.but(teams=teams).saying(*news)


def finish(state: State, winners: tuple[str, ...]) -> State:
    return state.but(phase="over", winners=winners, votes={}, results=())
