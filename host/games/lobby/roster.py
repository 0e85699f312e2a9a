"""Who is here and who partners whom: regulars, new seats, and chosen or shuffled teams."""

from itertools import combinations, count

from msgspec.structs import replace

from host.core.kit import Left, Line, Player, Table, shuffled, swap_name
from host.core.table import Teams, pair_up, teams_at
from host.games.lobby import line
from host.games.lobby.state import State

TWO_TEAMS = 4  # The fewest players who have a choice of partner.
BIG_TABLE = 7  # From here, the order of the seats says little about who is with whom.


def possible_pairs(table: Table) -> dict[str, tuple[str, ...]]:
    """Every two players, by the id of the choice that makes them a team."""
    return {"+".join(pair): pair for pair in combinations(table.names, 2)}


def paired(table: Table, *names: str) -> Table:
    """Makes these two a team. Only those who lose a partner by it get a new one."""
    return table.in_teams().pairing(*names).in_teams()


def reshuffled(table: Table, seed: str) -> Table:
    """Draws teams that are all new. The table must have enough players for two."""
    before = set(map(frozenset, teams_at(table)))
    draws = (pair_up(shuffled(table.names, f"{seed}:{attempt}")) for attempt in count())
    teams = next(teams for teams in draws if before.isdisjoint(map(frozenset, teams)))
    return replace(table, teams=teams).in_teams()


def line_up(teams: Teams) -> Line:
    listed = tuple(line("team", team) for team in teams)
    if len(teams) == 2:
        return line("two_teams", one=listed[:1], other=listed[1:])
    return line("many_teams", teams=listed)


def needs_a_guess(table: Table) -> bool:
    """Whether three or more have no partner, and their seats don't tell who goes with whom."""
    unpaired = len(table.players) - sum(map(len, table.teams))
    return unpaired >= 3 and (bool(table.teams) or unpaired >= BIG_TABLE)


def offers_regulars(state: State) -> bool:
    """The last table is offered until a stranger sits down, or all of it is back on phones."""
    return bool(state.regulars and set(state.table.names) < set(state.regulars.names))


def seat_regulars(state: State, regulars: Table) -> State:
    table = replace(regulars, reach=state.table.reach)
    count = len(table.players)
    return state.but(table=table, count=count, regulars=None, welcomed_back=True, roster="kept")


def seat(state: State, player: Player) -> State:
    """Gives a name that was said a new seat, or the seat of the name that was wrong."""
    if state.renaming:
        table = state.table.without(state.renaming, player)
    else:
        table = state.table.seating(player)
    return state.but(table=table, renaming="", roster="new")


def joined(state: State, name: str) -> State:
    """Phones come back in any order, so regulars get their old seats and partners."""
    table, regulars = state.table, state.regulars or Table()
    if set(table.names) <= set(regulars.names):
        seats = sorted(table.players, key=lambda player: regulars.names.index(player.name))
        table = replace(table, players=tuple(seats))
    for team in regulars.teams:
        if name in team[:2] and set(team[:2]) <= set(table.names):
            table = table.pairing(*team[:2])
    return state.but(table=table, roster="new", asleep=False)


def left(state: State, move: Left) -> State:
    renaming = "" if state.renaming == move.name else state.renaming
    unpaired = state.unpaired and swap_name(state.unpaired, move.name, move.successor)
    return state.but(renaming=renaming, unpaired=unpaired)
