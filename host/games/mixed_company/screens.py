"""What screens show of the cards in play and of the results."""

from itertools import takewhile

from host.core.kit import BoardItem, Line, Reveal
from host.games.mixed_company import book, label, line
from host.games.mixed_company.pieces import POINTS, LedgerEntry, Play, names_at
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State


def on_board(state: State, play: Play) -> BoardItem:
    heading = label(f"board_{play.card.type}", name=_name(state, play.target))
    note = label("board_from", name=_name(state, play.by))
    return BoardItem(play.card.id, play.card.text, heading, note=note)


def challenge_board(state: State) -> tuple[BoardItem, ...]:
    return tuple(on_board(state, play) for play in state.given)


def agenda_board(state: State) -> tuple[BoardItem, ...]:
    """The ballot's result. It has no counts, since they would show which Questions were vetoed."""
    return tuple(
        BoardItem(topic.card.id, topic.card.text, label("board_round", number=number))
        for number, topic in enumerate(state.agenda, state.round)
    )


def reveal(state: State, entry: LedgerEntry) -> Reveal:
    story = ""
    if entry.other is not None:  # Games saved before version 2 didn't record it.
        ends = {"name": _name(state, entry.seat), "other": _name(state, entry.other)}
        story = label(f"reveal_{entry.reason}", **ends)
    return Reveal(state.who(entry.seat).names, entry.card.text, POINTS[entry.reason], story)


def all_met(state: State) -> Reveal:
    """One result for every Challenge still in play, since one line tells them all."""
    names = names_at(state.seat(play.target) for play in state.challenges)
    return Reveal(names, label("reveal_all_met"), POINTS["met"])


def latest_reveals(state: State) -> tuple[Reveal, ...]:
    """The last run of results for one type of card, until a conversation needs the room."""
    told = [e for e in reversed(state.ledger) if e.reason != "unplayed" and state.can_score(e.seat)]
    if not told:
        return ()
    last = told[0]
    if isinstance(state.phase, Talking) and state.challenges and last.round < state.round:
        return ()
    run = takewhile(lambda e: (e.round, e.card.type) == (last.round, last.card.type), told)
    shown = [last] if last.card.type == "action" else list(run)
    return tuple(reveal(state, entry) for entry in reversed(shown))


def onlookers(state: State) -> dict[str, Line]:
    """Notes that tell those who aren't playing why they have nothing to do."""
    if state.is_over:
        return {}
    resting = dict.fromkeys(names_at(state.resting), line("note_resting"))
    return resting | dict.fromkeys(state.arrivals, line("note_arrived"))


def waiting_notes(state: State) -> dict[str, Line]:
    finished = (seat for seat in state.seats if seat not in state.unfinished)
    return dict.fromkeys(names_at(finished), line("note_finished"))


def _name(state: State, seat_id: int) -> str:
    return book.joined(state.who(seat_id).names)
