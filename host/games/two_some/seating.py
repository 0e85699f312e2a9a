"""Teams: how they form, and what happens as people come and go."""

from itertools import chain

from msgspec.structs import replace

from host.core.kit import Player, swap_name
from host.core.people import relabelling
from host.core.table import pair_up
from host.games.two_some import line
from host.games.two_some.state import PAIR, TRIO, Result, State, Team


def team_with(state: State, name: str) -> Team:
    return next(team for team in state.teams if name in team.players)


def form_team(state: State, players: tuple[str, ...]) -> State:
    lowest = min(map(state.points, state.teams), default=0)
    team = Team(state.teams_formed, players, lowest)
    return state.but(teams=(*state.teams, team), teams_formed=team.id + 1)


def note_partners(state: State) -> State:
    """Keeps today's teams on the table, where the next game will find them."""
    here = (tuple(n for n in team.players if n in state.table.names) for team in state.teams)
    teams = tuple(team for team in here if len(team) > 1)
    return state.but(table=replace(state.table, teams=teams))


def arrive(state: State, player: Player) -> State:
    name = player.name
    if state.is_over:
        return state.saying(line("next_game", [name]))
    if state.team_of(name):
        return state.saying(line("back_in", [name]))  # The game was held for them.
    if state.vacancies:
        team = team_with(state, state.vacancies[0])
        players = swap_name(team.players, state.vacancies[0], player)
        state = state.but(stand_in=(name,))
        return _with_players(state, team, players).saying(line("new_team", players))
    state = state.but(arrivals=(*state.arrivals, name))
    if state.held and not state.results and not state.in_tie_break:
        return seat_arrivals(state)  # No next round would come, and they may be what it needs.
    return state.saying(line("next_game" if state.in_tie_break else "next_round", [name]))


def seat_arrivals(state: State) -> State:
    """Between rounds, seats those who sat out, then teams that had retired, then newcomers."""
    away = tuple(name for name in state.away if name not in state.arrivals)
    state = state.but(away=away, arrivals=tuple(n for n in state.arrivals if not state.team_of(n)))
    state = _couple_seated(state)
    if not state.arrivals or state.in_tie_break:
        return state
    for team in state.former:
        if set(team.players) <= set(state.reserves):
            state = _restored(state, team)
    names = tuple(name for name in state.arrivals if name in state.reserves)
    state = state.but(arrivals=())
    if len(names) % 2:  # Someone whose partner has left gets the first chance.
        names = (*[name for name in state.reserves if name not in names][:1], *names)
    if len(names) % 2:
        trio = next((team for team in state.teams if len(team.players) == TRIO), None)
        if trio:
            names = (trio.players[PAIR], *names)
            state = _with_players(state, trio, trio.players[:PAIR])
        elif len(names) == 1:
            team = min(state.teams, key=lambda team: (team in state.active, state.points(team)))
            state = _with_players(state, team, team.players + names)
            return state.saying(line("trio", team.players + names))
    for players in pair_up(names):
        state = form_team(state, players)
        state = state.saying(line("late_team", players, points=state.teams[-1].head_start))
    return _competing(state) if state.cooperative and len(state.teams) > 1 else state


def leave(state: State, name: str, successor: Player | None) -> State:
    team = state.team_of(name)
    state = state.but(
        votes={voter: colour for voter, colour in state.votes.items() if voter != name},
        arrivals=swap_name(state.arrivals, name, successor),
        away=swap_name(state.away, name, None),
        stand_in=() if name in state.stand_in else state.stand_in,
    )
    if team is None or state.is_over:
        return state
    players = swap_name(team.players, name, successor)
    if successor:
        state = state.but(stand_in=(successor.name,))
    if len(players) == 1 and state.reserves:
        players += state.reserves[:1]
        arrivals = swap_name(state.arrivals, players[1], None)
        state = state.but(arrivals=arrivals).saying(line("new_team", players))
    if len(players) > 1:
        return _with_players(state, team, players)
    if not team.out and len(state.playing) <= 2:
        return state.but(hold="asking")  # The seat stays vacant, which holds the game.
    return state.but(
        teams=tuple(other for other in state.teams if other != team),
        former=(*state.former, team),
        results=tuple(result for result in state.results if result.team != team.id),
    ).saying(line("retire", players))


def rename(state: State, old: str, player: Player) -> State:
    lineups = [team.players for team in (*state.teams, *state.former)]
    lineups += [result.pair for results in (*state.past, state.results) for result in results]
    remembered = chain(*lineups, state.holders, state.winners)
    changes = relabelling(old, player.name, remembered, state.table.names)

    def names(listed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(changes.get(name, name) for name in listed)

    def teams(listed: tuple[Team, ...]) -> tuple[Team, ...]:
        return tuple(replace(team, players=names(team.players)) for team in listed)

    def results(listed: tuple[Result, ...]) -> tuple[Result, ...]:
        return tuple(replace(result, pair=names(result.pair)) for result in listed)

    return state.but(
        teams=teams(state.teams),
        former=teams(state.former),
        votes=dict(zip(names(tuple(state.votes)), state.votes.values(), strict=True)),
        results=results(state.results),
        past=tuple(map(results, state.past)),
        spotlights=tuple(replace(s, speaker=names((s.speaker,))[0]) for s in state.spotlights),
        arrivals=names(state.arrivals),
        stand_in=names(state.stand_in),
        away=names(state.away),
        holders=names(state.holders),
        winners=names(state.winners),
    )


def keep_together(state: State) -> State:
    couple = state.possible_couple
    return state.but(stand_in=couple).saying(line("kept_together", couple))


def sit_out(state: State, name: str) -> State:
    team = team_with(state, name)
    votes = {voter: colour for voter, colour in state.votes.items() if voter != name}
    state = state.but(away=(*state.away, name), votes=votes, hold="asking")
    if state.held:
        return state
    return state.saying(line("sits_out" if team in state.active else "team_sits_out", [name]))


def come_back(state: State, name: str) -> State:
    """A player who sat out is back at once, or next round if fingers are already on show."""
    if state.voting and (state.phase == "reveal" or state.results):
        return state.but(arrivals=(*state.arrivals, name)).saying(line("next_round", [name]))
    return state.but(away=swap_name(state.away, name, None)).saying(line("back_in", [name]))


def _couple_seated(state: State) -> State:
    """Whoever came with a stand-in joins their team, and so nobody is left without a partner."""
    couple, state = state.stand_in, state.but(stand_in=())
    if len(couple) < 2 or state.in_tie_break or couple[1] not in state.arrivals:
        return state
    team = state.team_of(couple[0])
    if team is None or len(team.players) > PAIR:
        return state
    players = (*team.players, couple[1])
    state = state.but(arrivals=swap_name(state.arrivals, couple[1], None))
    return _with_players(state, team, players).saying(line("trio", players))


def _restored(state: State, team: Team) -> State:
    teams = tuple(sorted((*state.teams, team), key=lambda each: each.id))
    state = state.but(teams=teams, former=tuple(other for other in state.former if other != team))
    return state.saying(line("restored", team.players, points=state.points(team)))


def _competing(state: State) -> State:
    """A second team turns the cooperative game into a race, which nobody may have won already."""
    goal = max(state.goal, max(map(state.points, state.teams)) + 1)
    return state.but(cooperative=False, goal=goal).saying(line("now_a_race", points=goal))


def _with_players(state: State, team: Team, players: tuple[str, ...]) -> State:
    changed = replace(team, players=players)
    return state.but(teams=tuple(changed if other == team else other for other in state.teams))
