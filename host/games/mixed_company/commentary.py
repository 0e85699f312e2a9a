"""What the host says of the scores. Every claim is read from the ledger."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from host.core.cards import Card, of_type
from host.core.lines import Line, Lines
from host.core.views import Reveal
from host.games.mixed_company.pieces import POINTS, ROUNDS, Entry, Play, Seat, names_at
from host.games.mixed_company.state import State
from host.games.mixed_company.words import line, written


def trophy_title(card: Card) -> str:
    """What comes before "for whoever..."."""
    return re.split(r"[,:]| for ", card.text, maxsplit=1)[0].rstrip(".!") or card.text


def challenge_line(state: State, play: Play, key: str = "challenge") -> Line:
    return line(key, state.seat(play.target).players, by=state.who(play.by), card=play.card.text)


def challenge_lines(state: State, key: str = "challenge") -> Lines:
    return tuple(challenge_line(state, play, key) for play in state.challenges)


def callback(state: State, entry: Entry) -> Lines:
    """For a Trophy that is about to be scored, if the same two have met over one before."""
    earlier = [(e.other, e.seat) for e in state.ledger if e.reason == "trophy"]
    if entry.other is None or state.table.reach.brief:
        return ()
    if earlier.count((entry.other, entry.seat)) == ROUNDS - 1:
        return (line("every_trophy", state.who(entry.seat).names, giver=state.who(entry.other)),)
    return (line("favour_returned"),) if earlier[-1:] == [(entry.seat, entry.other)] else ()


def payback(state: State, play: Play) -> Lines:
    """For an Action that answers the last one."""
    last = next((e for e in reversed(state.ledger) if e.card.type == "action"), None)
    if last is None or state.table.reach.brief:
        return ()
    by, target = (last.seat, last.other) if last.reason == "action" else (last.other, last.seat)
    return (line("payback"),) if (by, target) == (play.target, play.by) else ()


def round_scores(state: State) -> Iterator[Line]:
    """Between rounds: who gained most and why, who leads, and where the rest stand."""
    (top, leaders), *rest = _grouped(state, state.total)
    if not rest:
        yield line("all_level", total=top)
        return
    if state.round > 1 or len(state.rules.dealt) > 1:  # Otherwise it only repeats who leads.
        yield from _best_round(state)
    overtook = state.round > 1 and len(leaders) == 1 and _trailed(state, leaders[0], 1)
    key = "takes_lead" if overtook else "leads" if len(leaders) == 1 else "share_lead"
    yield line(key, names_at(leaders), total=top)
    yield line("the_rest", places=_places(rest))
    holders = _holders(state)
    behind = top - max(map(state.total, holders), default=top)
    if behind and not state.table.reach.brief:
        yield line("holders_behind", names_at(holders), behind=behind)


def unplayed_charges(state: State) -> Lines:
    groups = _grouped(state, lambda seat: len(of_type(seat.hand, "action")))
    costs = tuple(line("cost_to", names_at(seats), count=n) for n, seats in groups if n)
    docked = names_at(tuple(seat for n, seats in groups if n for seat in seats))
    shown = Reveal(docked, written("reveal_unplayed"), POINTS["unplayed"])
    return (line("unplayed", costs=costs).showing(shown),) if costs else ()


def build_up(state: State) -> Lines:
    """The places from last to second, which leaves the winner for the fanfare."""
    (top, _), *rest = _grouped(state, state.total)
    if not rest:
        return (line("dead_heat"),)
    close = top - rest[0][0] == 1
    return line("from_the_bottom", places=_places(rest[::-1])), line("close" if close else "clear")


def ending(state: State) -> Iterator[Line]:
    leaders = state.leaders()
    if not leaders:
        yield line("abandoned")
        return
    key = "winner" if len(leaders) == 1 else "shared_win"
    yield line(key, names_at(leaders), points=state.total(leaders[0]))
    if len(leaders) == 1 and state.rounds_scored == ROUNDS and not state.table.reach.brief:
        yield from _winners_story(state, leaders[0])
    taken_home = []
    for seat in state.all_seats:
        won = [e.card for e in state.ledger if (e.seat, e.reason) == (seat.id, "trophy")]
        if won:  # One each: a full list would outlast the applause.
            taken_home.append(line("trophy_of", seat.players, title=trophy_title(won[-1])))
    if taken_home:
        yield line("recap_trophies", trophies=tuple(taken_home))


def _winners_story(state: State, winner: Seat) -> Iterator[Line]:
    behind, after = max((_trailed(state, winner, n), n) for n in range(1, ROUNDS))
    if behind > 1:
        yield line("recap_comeback", behind=behind, number=after)
    elif all(state.leaders(n) == (winner,) for n in range(1, ROUNDS)):
        yield line("recap_led")
    if holders := _holders(state):
        yield line("title_kept") if winner in holders else line("title_lost", names_at(holders))


def _best_round(state: State) -> Iterator[Line]:
    def gained(seat: Seat) -> int:
        return state.total(seat) - state.total(seat, state.round - 1)

    (gain, best), *_ = _grouped(state, gained)
    if gain > 0 and len(best) == 1:
        why = Counter(
            e.reason for e in state.ledger if (e.round, e.seat) == (state.round, best[0].id)
        )
        reasons = tuple(line(f"for_{each}", count=why[each]) for each in POINTS if why[each])
        yield line("best_round", best[0].players, gain=gain, reasons=reasons)
    elif gain > 0 and state.round > 1:
        yield line("best_round_shared", names_at(best), gain=gain)


def _grouped(state: State, measure: Callable[[Seat], int]) -> list[tuple[int, tuple[Seat, ...]]]:
    """Seats that measure the same, highest first."""
    values = sorted(set(map(measure, state.all_seats)), reverse=True)
    return [(n, tuple(seat for seat in state.all_seats if measure(seat) == n)) for n in values]


def _places(groups: list[tuple[int, tuple[Seat, ...]]]) -> Lines:
    return tuple(line("place", names_at(seats), total=total) for total, seats in groups)


def _holders(state: State) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.all_seats if set(seat.players) & set(state.holders))


def _trailed(state: State, seat: Seat, after_round: int) -> int:
    return state.total(state.leaders(after_round)[0], after_round) - state.total(seat, after_round)
