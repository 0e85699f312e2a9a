"""What the host says of the scores. Every claim is read from the ledger."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from host.core.kit import Line, Lines, Reveal, of_type
from host.games.mixed_company import book, label, line
from host.games.mixed_company.pieces import POINTS, ROUNDS, LedgerEntry, Play, Seat, names_at
from host.games.mixed_company.state import State

MOST_SEATS_PLACED = 4  # With more, the final scores start at third place.
AFTER_TITLE = re.compile("|".join(map(re.escape, book.phrases("after-trophy-title"))))


def challenge_line(state: State, play: Play, key: str = "challenge") -> Line:
    return line(key, state.seat(play.target).players, by=state.who(play.by), card=play.card.text)


def challenge_lines(state: State, key: str = "challenge") -> Lines:
    return tuple(challenge_line(state, play, key) for play in state.given)


def callback(state: State, entry: LedgerEntry) -> Lines:
    """A remark on a Trophy that is about to be scored, if the same two have exchanged one."""
    earlier = [(e.other, e.seat) for e in state.ledger if e.reason == "trophy"]
    ends_the_game = state.round == state.rounds and not state.unfinished
    if entry.other is None or state.table.reach.brief or ends_the_game:
        return ()
    if earlier.count((entry.other, entry.seat)) == ROUNDS - 1:
        return (line("every_trophy", state.who(entry.seat).names, giver=state.who(entry.other)),)
    return (line("favour_returned"),) if earlier[-1:] == [(entry.seat, entry.other)] else ()


def payback(state: State, play: Play) -> Lines:
    """A remark on an Action that is aimed back at the player of the last one."""
    last = next((e for e in reversed(state.ledger) if e.card.type == "action"), None)
    if last is None or state.table.reach.brief:
        return ()
    by, target = (last.seat, last.other) if last.reason == "action" else (last.other, last.seat)
    return (line("payback"),) if (by, target) == (play.target, play.by) else ()


def round_scores(state: State) -> Iterator[Line]:
    """Between rounds: who gained most and why, who leads, and where the rest stand."""
    (top, leaders), *rest = _grouped(state, state.total)
    if not state.rules.scored:
        return
    if not rest:
        yield line("all_level", total=top)
        return
    if state.round > 1 or len(state.rules.dealt) > 1:  # Otherwise it only repeats who leads.
        yield from _best_round(state)
    overtook = state.round > 1 and _trailed(state, leaders[0], state.round - 1)
    key = "share_lead" if len(leaders) > 1 else "takes_lead" if overtook else "leads"
    yield line(key, names_at(leaders), total=top)
    yield line("the_rest", places=_places(rest))
    holders = _holders(state)
    behind = top - max(map(state.total, holders), default=top)
    if behind and not state.table.reach.brief:
        yield line("holders_behind", names_at(holders), behind=behind)


def unplayed_charges(state: State) -> Lines:
    docked = names_at(seat for seat in state.all_seats if of_type(seat.hand, "action"))
    shown = Reveal(docked, label("reveal_unplayed"), POINTS["unplayed"])
    return (line("unplayed").showing(shown),) if docked else ()


def build_up(state: State) -> Lines:
    """Reads the places up to second, which leaves the winner for the fanfare."""
    _, *rest = _grouped(state, state.total)
    rest = rest if len(state.all_seats) <= MOST_SEATS_PLACED else rest[:2]
    if not state.rules.scored:
        return ()
    return (line("from_the_bottom", places=_places(rest[::-1])) if rest else line("dead_heat"),)


def ending(state: State) -> Iterator[Line]:
    """The result, and then the recap with its best parts first, since time may be short."""
    leaders = state.leaders()
    if not leaders or not state.rules.scored:
        yield line("no_score_ending" if leaders else "abandoned")
        return
    key = "winner" if len(leaders) == 1 else "shared_win"
    yield line(key, names_at(leaders), points=state.total(leaders[0]))
    if len(leaders) == 1 and not state.table.reach.brief:
        yield from _winners_story(state, leaders[0])
    # Trophies are a kind word for those who didn't win, so they come first.
    for at, won in enumerate(_trophies(state, sorted(state.all_seats, key=state.total))):
        yield line("recap_trophy_too" if at else "recap_trophies", trophies=(won,))


def trophy_list(state: State) -> Lines:
    won = tuple(_trophies(state, state.all_seats))
    return (line("recap_trophies", trophies=won),) if won else ()


def _trophies(state: State, seats: Iterable[Seat]) -> Iterator[Line]:
    """Names the latest Trophy of each of these seats."""
    latest = {entry.seat: entry.card.text for entry in state.ledger if entry.reason == "trophy"}
    for seat in (seat for seat in seats if seat.id in latest):
        title = AFTER_TITLE.split(latest[seat.id])[0].rstrip(".!") or latest[seat.id]
        yield line("trophy_of", seat.players, title=title)


def _winners_story(state: State, winner: Seat) -> Iterator[Line]:
    if holders := _holders(state):
        yield line("title_kept") if winner in holders else line("title_lost", names_at(holders))
    earlier = range(1, state.round)
    behind, after = max(((_trailed(state, winner, n), n) for n in earlier), default=(0, 0))
    if behind > 1:
        yield line("recap_comeback", behind=behind, number=after)
    elif earlier and all(state.leaders(n) == (winner,) for n in earlier):
        yield line("recap_led")


def _best_round(state: State) -> Iterator[Line]:
    def gained(seat: Seat) -> int:
        return state.total(seat) - state.total(seat, state.round - 1)

    gain, (best, *level) = _grouped(state, gained)[0]
    if gain > 0 and not level:
        why = Counter(e.reason for e in state.ledger if (e.round, e.seat) == (state.round, best.id))
        reasons = tuple(line(f"for_{each}", count=why[each]) for each in POINTS if why[each])
        yield line("best_round", best.players, gain=gain, reasons=reasons)
    elif gain > 0 and state.round > 1:
        yield line("best_round_shared", names_at([best, *level]), gain=gain)


def _grouped(state: State, measure: Callable[[Seat], int]) -> list[tuple[int, tuple[Seat, ...]]]:
    """Groups the seats that measure the same, the highest first."""
    values = sorted(set(map(measure, state.all_seats)), reverse=True)
    return [(n, tuple(seat for seat in state.all_seats if measure(seat) == n)) for n in values]


def _places(groups: list[tuple[int, tuple[Seat, ...]]]) -> Lines:
    return tuple(line("place", names_at(seats), total=total) for total, seats in groups)


def _holders(state: State) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.all_seats if set(seat.players) & set(state.holders))


def _trailed(state: State, seat: Seat, after_round: int) -> int:
    """How many points the seat was behind the lead after that round."""
    return state.total(state.leaders(after_round)[0], after_round) - state.total(seat, after_round)
