"""What screens show of the cards in play and of the results."""

from itertools import takewhile

from host.core.lines import Line
from host.core.views import BoardItem, Reveal
from host.games.mixed_company.pieces import POINTS, Entry, Play, names_at
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State
from host.games.mixed_company.words import line, written


def on_board(state: State, play: Play) -> BoardItem:
    label = written(f"board_{play.card.type}", name=_label(state, play.target))
    note = written("board_from", name=_label(state, play.by))
    return BoardItem(play.card.id, play.card.text, label, note=note)


def challenge_board(state: State) -> tuple[BoardItem, ...]:
    return tuple(on_board(state, play) for play in state.given)


def agenda_board(state: State) -> tuple[BoardItem, ...]:
    """The ballot's result. It has no counts, since they would show which Questions were vetoed."""
    return tuple(
        BoardItem(topic.card.id, topic.card.text, written("board_round", number=number))
        for number, topic in enumerate(state.agenda, state.round)
    )


def reveal(state: State, entry: Entry) -> Reveal:
    label = ""
    if entry.other is not None:  # Games saved before version 2 didn't record it.
        ends = {"name": _label(state, entry.seat), "other": _label(state, entry.other)}
        label = written(f"reveal_{entry.reason}", **ends)
    return Reveal(state.who(entry.seat).names, entry.card.text, POINTS[entry.reason], label)


def all_met(state: State) -> Reveal:
    """One result for every Challenge still in play, since one line tells them all."""
    names = names_at(tuple(state.seat(play.target) for play in state.challenges))
    return Reveal(names, written("reveal_all_met"), POINTS["met"])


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
    """Why those who aren't playing have nothing to do."""
    if state.is_over:
        return {}
    resting = dict.fromkeys(names_at(state.resting), line("note_resting"))
    return resting | dict.fromkeys(state.arrivals, line("note_arrived"))


def waiting_notes(state: State) -> dict[str, Line]:
    finished = tuple(seat for seat in state.seats if seat not in state.unfinished)
    return dict.fromkeys(names_at(finished), line("note_finished"))


def _label(state: State, seat_id: int) -> str:
    return " & ".join(state.who(seat_id).names)
