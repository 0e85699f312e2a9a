"""Teams: how they form, and what happens as people come and go."""

from msgspec.structs import replace

from host.core.table import Player, swap_name
from host.games.two_some.state import State, Team, line


def pair_up(names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Neighbours pair up, and an odd one out makes the last team three."""
    pairs = [names[at : at + 2] for at in range(0, len(names) - 1, 2)]
    if len(names) % 2:
        pairs[-1] += names[-1:]
    return pairs


def form_team(state: State, players: tuple[str, ...]) -> State:
    lowest = min(map(state.points, state.teams), default=0)
    team = Team(state.teams_formed, players, lowest)
    return state.but(teams=(*state.teams, team), teams_formed=team.id + 1)


def arrive(state: State, name: str) -> State:
    state = state.but(arrivals=(*state.arrivals, name))
    waits = state.phase == "over" or _in_tie_break(state)
    return state.saying(line("next_game" if waits else "next_round", [name]))


def seat_arrivals(state: State) -> State:
    if not state.arrivals or _in_tie_break(state):
        return state
    names, state = state.arrivals, state.but(arrivals=())
    if len(names) % 2:  # Someone whose partner has left gets the first chance.
        names = (*[name for name in state.reserves if name not in names][:1], *names)
    if len(names) % 2:
        trio = next((team for team in state.teams if len(team.players) == 3), None)
        if trio:
            names = (trio.players[2], *names)
            state = _with_players(state, trio, trio.players[:2])
        elif len(names) == 1:
            team = min(state.teams, key=state.points)
            state = _with_players(state, team, team.players + names)
            return state.saying(line("trio", team.players + names))
    for players in pair_up(names):
        state = form_team(state, players).but(cooperative=False)
        state = state.saying(line("late_team", players, points=state.teams[-1].head_start))
    return state


def leave(state: State, name: str, successor: Player | None) -> State:
    team = next((team for team in state.teams if name in team.players), None)
    state = state.but(
        votes={voter: colour for voter, colour in state.votes.items() if voter != name},
        arrivals=swap_name(state.arrivals, name, successor),
    )
    if team is None or state.phase == "over":
        return state
    players = swap_name(team.players, name, successor)
    if len(players) == 1 and state.reserves:
        players += state.reserves[:1]
        arrivals = swap_name(state.arrivals, players[1], None)
        state = state.but(arrivals=arrivals).saying(line("new_team", players))
    if len(players) > 1:
        return _with_players(state, team, players)
    return state.but(
        teams=tuple(other for other in state.teams if other != team),
        results=tuple(result for result in state.results if result.team != team.id),
    ).saying(line("retire", players))


def _in_tie_break(state: State) -> bool:
    return not state.cooperative and any(state.points(t) >= state.goal for t in state.teams)


def _with_players(state: State, team: Team, players: tuple[str, ...]) -> State:
    changed = replace(team, players=players)
    return state.but(teams=tuple(changed if other == team else other for other in state.teams))
