"""What the host says of the scores. Every claim is read from the ledger."""

import re
from collections import Counter
from collections.abc import Iterator

from host.core.cards import Card
from host.core.lines import Line, Lines, Who
from host.games.mixed_company.state import POINTS, ROUNDS, Play, Seat, State, line


def trophy_title(card: Card) -> str:
    """What comes before "for whoever..."."""
    return re.split(r"[,:]| for ", card.text, maxsplit=1)[0].rstrip(".!") or card.text


def challenge_lines(state: State) -> Lines:
    def read(play: Play) -> Line:
        target, by = state.seat(play.target).players, Who((state.first_names[play.by],))
        return line("challenge", target, by=by, card=play.card.text)

    return tuple(map(read, state.challenges))


def round_scores(state: State) -> Iterator[Line]:
    """What changed for each seat, why, and the total. The leaders come last."""
    yield line("final_scores" if state.round == ROUNDS else "round_scores")
    for seat in sorted(state.seats, key=state.total):
        counts = Counter(
            e.reason for e in state.ledger if (e.round, e.seat) == (state.round, seat.id)
        )
        reasons = tuple(line(f"for_{why}", count=counts[why]) for why in POINTS if counts[why])
        key = "changed" if reasons else "unchanged"
        yield line(key, seat.players, reasons=reasons, total=state.total(seat))
    leaders = state.leaders()
    if 1 < state.round < ROUNDS and len(leaders) == 1 and _trailed(state, leaders[0], 1):
        yield line("takes_lead", leaders[0].players)


def ending(state: State) -> Iterator[Line]:
    leaders = state.leaders()
    if not leaders:
        yield line("abandoned")
        return
    names = [name for seat in leaders for name in seat.players]
    yield line(
        "winner" if len(leaders) == 1 else "shared_win", names, points=state.total(leaders[0])
    )
    if len(leaders) == 1 and state.rounds_scored == ROUNDS:
        behind, after = max((_trailed(state, leaders[0], n), n) for n in range(1, ROUNDS))
        if behind > 1:
            yield line("recap_comeback", behind=behind, number=after)
    for seat in state.seats:
        won = [e.card for e in state.ledger if (e.seat, e.reason) == (seat.id, "trophy")]
        if won:  # One each: a full list would outlast the applause.
            yield line("recap_trophy", seat.players, title=trophy_title(won[-1]))


def _trailed(state: State, seat: Seat, after_round: int) -> int:
    return state.total(state.leaders(after_round)[0], after_round) - state.total(seat, after_round)
