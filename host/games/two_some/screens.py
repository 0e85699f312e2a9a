"""What phones and the scoreboard show, besides the asks."""

from host.core.kit import BoardItem, Line, Reveal, RevealPart, swap_name
from host.games.two_some import book, label, line
from host.games.two_some.state import COLOURS, Result, State


def board(state: State) -> tuple[BoardItem, ...]:
    if state.held:
        missing = book.joined(state.vacancies or state.away)
        return (BoardItem("held", label("on_hold", names=missing)),)
    quirks = () if state.is_over else zip(COLOURS, state.quirks, strict=True)
    return tuple(BoardItem(c, quirk.text, label(f"choice_{c}"), tone=c) for c, quirk in quirks)


def reveal(result: Result) -> Reveal:
    text = label(f"shown_{'-'.join(result.colours) or result.outcome}")
    parts = tuple(map(RevealPart, result.pair, result.claims, result.colours))
    return Reveal(result.pair, text, result.points, label("shown_bonus") * result.bonus, parts)


def notes(state: State) -> dict[str, Line]:
    """Tells each player who they are playing with, or why they aren't playing."""
    return {} if state.is_over else {n: _note(state, n) for n in state.table.names}


def _note(state: State, name: str) -> Line:
    team = state.team_of(name)
    if name in state.arrivals:
        return line("note_next_game" if state.in_tie_break else "note_next_round")
    if name in state.away:
        return line("note_away")
    if team is None:
        return line("note_no_partner")
    if team.out:
        return line("note_out")
    if team not in state.active:
        return line("note_partner_away", swap_name(team.players, name, None))
    if name not in state.pair(team):
        return line("note_resting", state.pair(team))
    return line("note_partner", swap_name(state.pair(team), name, None))
