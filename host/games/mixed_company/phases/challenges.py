"""Challenges that the host deals, when the game is played by voice.

They are dealt round the table as a conversation starts, and a holder may send one elsewhere. A
guest who is shy of the one that they got may swap it, once a round.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from host.core.kit import Answer, Ask, Card, Control, Lines, Prompt, replying
from host.games.mixed_company import book, line
from host.games.mixed_company.asks import (
    ANOTHER,
    NEVER_MIND,
    about,
    anyone_else,
    by_speech,
    naming_hint,
    on_phone,
    reading_out,
    who_gets,
)
from host.games.mixed_company.commentary import challenge_line
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.phases.phase import LAPSE, Phase, lapse
from host.games.mixed_company.pieces import Play, Seat
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State

SWAP, WHOSE = "swap-challenge", "challenge-owner"
MINE, AS_DEALT, ALL_DEALT = map(book.spoken, ("mine", "as-dealt", "all-dealt"))


class HandOut(Phase[Talking]):
    """The interlude in which a holder is read a Challenge, and says who gets it."""

    @property
    def play(self) -> Play:
        return unread(self.state)[0]

    def prompt(self) -> Prompt:
        state, play = self.state, self.play
        holder, usual = state.seat(play.by), state.seat(play.target).players[0]
        choices = sorted(anyone_else(state, holder), key=lambda choice: choice.id != usual)
        ask = who_gets(state, holder, play.card, (*choices, ANOTHER, AS_DEALT, ALL_DEALT))
        ask = replace(ask, default=usual)
        lines, timer = (line("challenge_time"),), replace(lapse(state, ask.key), ticks=True)
        prompt = Prompt(key=ask.kind, step="challenge", lines=lines, asks=(ask,), timers=(timer,))
        return reading_out(prompt, play.card)

    def answer(self, answer: Answer) -> State:
        if answer.choice == ANOTHER.id:
            return self.skip_card()
        if answer.choice not in (AS_DEALT.id, ALL_DEALT.id):
            return self._given_to(self.state.seat_of(answer.choice))
        state = self.time_up(LAPSE)
        return _as_dealt(state, unread(state)) if answer.choice == ALL_DEALT.id else state

    def signal(self, control: Control) -> State | None:
        return self.time_up(LAPSE) if control == Control.NEXT else super().signal(control)

    def skip_card(self) -> State:
        state, play = self.state, self.play
        if play.by in self.now.redealt:
            return state.saying(line("one_swap", state.seat(play.by).players))
        if not state.piles["challenge"]:
            return state.saying(line("no_other_card"))
        return swap_out(state.noting(redealt=self.now.redealt | {play.by}), play.card)

    def time_up(self, timer: str) -> State:
        return self._given_to(self.state.seat(self.play.target))

    def _given_to(self, target: Seat) -> State:
        state, play = self.state, self.play
        given = tuple(replace(p, target=target.id) if p == play else p for p in state.challenges)
        return _read(state, play).but(challenges=given).saying(line("goes_to", target.players))


def unread(state: State) -> list[Play]:
    """The Challenges whose holders have yet to say who gets them, in the order of asking."""
    return [play for by in state.talk.holders for play in state.challenges if play.by == by]


def settle(state: State) -> State:
    """Nothing waits for a holder who has gone, so their Challenge stays as it was dealt."""
    return _as_dealt(state, takewhile(lambda play: not state.is_here(play.by), unread(state)))


def standing_asks(state: State) -> Iterator[Ask]:
    now = state.talk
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
        f"{state.beat}:whose:{len(state.talk.swapped)}",
        WHOSE,
        state.names,
        line("whose_challenge"),
        (*state.choices(state.seats), NEVER_MIND),
        call=(line("call_whose_challenge"),),
        hint=naming_hint(state.seats),
    )


def swap(state: State, choice_id: str, by: str | None) -> State:
    """Takes a request for another Challenge. For "mine" said aloud, the host must ask whose."""
    name = by if choice_id == MINE.id else choice_id
    state = state.answered(swap_wanted=name is None)
    if name is None:
        return state
    if name == NEVER_MIND.id:
        return state.saying(line("carry_on"))
    seat = state.seat_of(name)
    if refusal := _refusal(state, seat):
        return state.saying(*refusal)
    card = next(play.card for play in state.challenges if play.target == seat.id)
    return swapped(state.noting(swapped=state.talk.swapped | {seat.id}), card)


def swapped(state: State, card: Card) -> State:
    after = swap_out(state, card)
    fresh = (play for play in after.given if play not in state.challenges)
    return after.saying(*(challenge_line(after, play, "new_challenge") for play in fresh))


def _refusal(state: State, seat: Seat) -> Lines:
    if not any(play.target == seat.id for play in state.challenges):
        return (line("no_challenge_for", seat.players),)
    if not state.rules.deals_challenges:
        return (line("challenge_stands"),)
    if seat.id in state.talk.swapped:
        return (line("one_swap", seat.players),)
    return () if state.piles["challenge"] else (line("no_other_card"),)


def _as_dealt(state: State, plays: Iterable[Play]) -> State:
    for play in plays:
        state = _read(state, play).saying(challenge_line(state, play))
    return state


def _read(state: State, play: Play) -> State:
    return state.noting(holders=tuple(by for by in state.talk.holders if by != play.by))
