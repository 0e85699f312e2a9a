"""What guests may ask at any time: questions about the game, and to sit out or come back."""

from collections.abc import Iterator

from host.core.kit import Ask, Choice, Line, Lines, of_type, queries, replying
from host.games.mixed_company import book, commentary, line
from host.games.mixed_company.asking import about, by_speech, on_phone
from host.games.mixed_company.pieces import FEWEST_SEATS, Seat
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State

SIT_OUT, COME_BACK = "sit-out", "come-back"
EXPLAINED = {"challenge": "challenges", "action": "actions", "trophy": "trophies"}


def asks(state: State) -> Iterator[Ask]:
    yield queries(*_queries(state))
    yield from _about_seats(state, SIT_OUT, state.seats)
    yield from _about_seats(state, COME_BACK, state.resting)


def _about_seats(state: State, kind: str, seats: tuple[Seat, ...]) -> Iterator[Ask]:
    spoken = []
    for seat in seats:
        choice = about(state, seat.players[0], "player", kind, name=seat)
        refusal = _must_stay(state, seat) if kind == SIT_OUT else ()
        spoken.append(replying(choice, *refusal))
        if not refusal:
            yield on_phone(kind, kind, seat, choice.id)
    if spoken:
        yield by_speech(kind, kind, spoken)


def _must_stay(state: State, seat: Seat) -> Lines:
    if len(seat.players) > 1:
        return (line("partner_plays_on", seat.players),)
    return (line("too_few_to_sit_out"),) if len(state.seats) <= FEWEST_SEATS else ()


def _queries(state: State) -> Iterator[Choice]:
    yield book.spoken("how-to-win", line(f"rules_{state.way}"))
    for card_type, cards in EXPLAINED.items():
        key = f"term_{card_type}" if card_type in state.rules.dealt else f"only_{state.way}"
        yield book.spoken(f"about-{cards}", line(key))
    # The host can't tell who "I" is, so it answers for everyone.
    yield book.spoken("my-challenge", *_challenges(state))
    yield book.spoken("my-actions", _actions_left(state, state.seats))
    for seat in state.seats:
        theirs = about(state, f"challenge:{seat.id}", "challenge-of", "challenge-of", name=seat)
        yield replying(theirs, *_challenges(state, seat))
        left = about(state, f"actions:{seat.id}", "actions-of", name=seat)
        yield replying(left, _actions_left(state, (seat,)))
    if isinstance(state.phase, Talking):
        follow_up = state.phase.question.follow_up
        reply = line("follow_up", card=follow_up) if follow_up else line("no_follow_up")
        yield book.spoken("follow-up", reply)


def _challenges(state: State, seat: Seat | None = None) -> Lines:
    if "challenge" not in state.rules.dealt:
        return (line(f"only_{state.way}"),)
    if seat is None:
        return commentary.challenge_lines(state) or (line("no_challenges"),)
    theirs = tuple(commentary.challenge_line(state, p) for p in state.given if p.target == seat.id)
    return theirs or (line("no_challenge_for", seat.players),)


def _actions_left(state: State, seats: tuple[Seat, ...]) -> Line:
    if "action" not in state.rules.dealt:
        return line(f"only_{state.way}")
    counts = {seat: len(of_type(seat.hand, "action")) for seat in seats}
    if len(seats) > 1 and len(set(counts.values())) == 1:
        return line("actions_each", count=counts[seats[0]])
    listed = tuple(line("count_for", seat.players, count=n) for seat, n in counts.items())
    return line("actions_left", counts=listed)
