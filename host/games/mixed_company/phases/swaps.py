"""A guest who is shy of a Challenge that the host dealt may have another, once a round."""

from collections.abc import Iterator

from host.core.cards import Card
from host.core.lines import Lines
from host.core.prompts import Ask
from host.games.mixed_company.commentary import challenge_line
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.naming import about, naming_hint, replying
from host.games.mixed_company.phases.actions import NEVER_MIND
from host.games.mixed_company.phases.queue import talking
from host.games.mixed_company.pieces import Seat
from host.games.mixed_company.standing import by_speech, on_phone
from host.games.mixed_company.state import State
from host.games.mixed_company.words import line, speech_only

SWAP, WHOSE = "swap-challenge", "challenge-owner"
MINE = speech_only("mine")


def standing_asks(state: State) -> Iterator[Ask]:
    now = talking(state)
    is_busy = now.action or now.swap_wanted or state.given != state.challenges
    if not state.challenges or is_busy or now.clock != "running":
        return
    key, spoken = f"{state.beat}:swap:{len(now.swapped)}", []
    for seat in state.seats:
        choice = about(state, seat.players[0], "player", "swap", name=seat)
        spoken.append(replying(choice, *_refusal(state, seat)))
        if not _refusal(state, seat):
            yield on_phone(f"{state.beat}:swap", SWAP, seat, choice.id)
    mine = MINE if state.rules.deals_challenges else replying(MINE, line("challenge_stands"))
    yield by_speech(key, SWAP, (*spoken, mine))


def whose(state: State) -> Ask:
    return Ask(
        f"{state.beat}:whose:{len(talking(state).swapped)}",
        WHOSE,
        state.names,
        line("whose_challenge"),
        (*state.choices(state.seats), NEVER_MIND),
        call=(line("call_whose_challenge"),),
        hint=naming_hint(state.seats),
    )


def answer(state: State, choice_id: str, by: str | None) -> State:
    name = by if choice_id == MINE.id else choice_id
    state = state.noting(swap_wanted=name is None).but(nudged=False)
    if name is None:
        return state
    if name == NEVER_MIND.id:
        return state.saying(line("carry_on"))
    seat = state.seat_of(name)
    if refusal := _refusal(state, seat):
        return state.saying(*refusal)
    card = next(play.card for play in state.challenges if play.target == seat.id)
    return swapped(state.noting(swapped=talking(state).swapped | {seat.id}), card)


def swapped(state: State, card: Card) -> State:
    after = swap_out(state, card)
    fresh = (play for play in after.given if play not in state.challenges)
    return after.saying(*(challenge_line(after, play, "new_challenge") for play in fresh))


def _refusal(state: State, seat: Seat) -> Lines:
    if not any(play.target == seat.id for play in state.challenges):
        return (line("no_challenge_for", seat.players),)
    if not state.rules.deals_challenges:
        return (line("challenge_stands"),)
    if seat.id in talking(state).swapped:
        return (line("one_swap", seat.players),)
    return () if state.piles["challenge"] else (line("no_other_card"),)
