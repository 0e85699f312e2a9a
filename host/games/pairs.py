"""Who partners whom, for the lobby and for any game that is played in pairs."""

from host.core.table import Table

Teams = tuple[tuple[str, ...], ...]


def pair_up(names: tuple[str, ...]) -> Teams:
    """Neighbours pair up, and an odd one out makes the last team three."""
    pairs = [names[at : at + 2] for at in range(0, len(names) - 1, 2)]
    if pairs and len(names) % 2:
        pairs[-1] += names[-1:]
    return tuple(pairs)


def teams_at(table: Table) -> Teams:
    """Everyone in a team, in seat order. Chosen partners stay together, and the rest pair up."""
    chosen = {name for team in table.teams for name in team}
    thirds = tuple(name for team in table.teams for name in team[2:])
    loose = (*(name for name in table.names if name not in chosen), *thirds)
    odd = loose[-1:] if len(loose) % 2 else ()
    teams = [*(team[:2] for team in table.teams), *pair_up(loose[: len(loose) - len(odd)])]
    teams.sort(key=lambda team: table.names.index(team[0]))
    if odd and teams:
        home = next((team[:2] for team in table.teams if odd[0] in team), teams[-1])
        teams[teams.index(home)] += odd
    return tuple(teams)
