"""Challenges by voice. They are dealt round the table, and a holder may send one elsewhere."""

from msgspec.structs import replace

from host.core.prompts import Ask, Choice, Prompt
from host.games.mixed_company import screens
from host.games.mixed_company.commentary import challenge_line
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.naming import ANOTHER, anyone_else, naming_hint
from host.games.mixed_company.phases.phase import lapse
from host.games.mixed_company.phases.queue import talking
from host.games.mixed_company.pieces import Play
from host.games.mixed_company.state import State
from host.games.mixed_company.words import line, speech_only

KIND = "challenge-target"
AS_DEALT, ALL_DEALT = speech_only("as-dealt"), speech_only("all-dealt")


def in_hand(state: State) -> Play | None:
    """The Challenge whose holder is being asked."""
    unread = (play for by in talking(state).holders for play in state.challenges if play.by == by)
    return next(unread, None)


def prompt(state: State, play: Play) -> Prompt:
    holder, usual = state.seat(play.by), state.seat(play.target).players[0]
    key = f"{state.beat}:{holder.id}:{play.card.id}"
    choices = sorted(anyone_else(state, holder), key=lambda choice: choice.id != usual)
    ask = Ask(
        key,
        KIND,
        holder.players,
        line("give_to", card=play.card.text),
        (*choices, ANOTHER, AS_DEALT, ALL_DEALT),
        call=(line("call_challenge", holder.players, card=play.card.text),),
        hint=naming_hint(state.others(holder.id)),
        default=usual,
    )
    return Prompt(
        key=KIND,
        step="challenge",
        lines=(line("challenge_time"),),
        asks=(ask,),
        timers=(replace(lapse(state, key), ticks=True),),
        board=screens.challenge_board(state),
        cards=(play.card,),
        bannable=((Choice(play.card.id, play.card.text), play.card),),
    )


def answer(state: State, play: Play, choice_id: str) -> State:
    if choice_id == ANOTHER.id:
        return another(state, play)
    if choice_id == ALL_DEALT.id:
        state = answer(state, play, AS_DEALT.id)
        while unread := in_hand(state):
            state = _told_as_dealt(state, unread)
        return state
    target = state.seat(play.target) if choice_id == AS_DEALT.id else state.seat_of(choice_id)
    given = tuple(replace(p, target=target.id) if p == play else p for p in state.challenges)
    return _read(state, play).but(challenges=given).saying(line("goes_to", target.players))


def another(state: State, play: Play) -> State:
    now = talking(state)
    if play.by in now.redealt:
        return state.saying(line("one_swap", state.seat(play.by).players))
    if not state.piles["challenge"]:
        return state.saying(line("no_other_card"))
    return swap_out(state.noting(redealt=now.redealt | {play.by}), play.card)


def settle(state: State) -> State:
    """Nothing waits for a holder who has gone, so their Challenge stays as it was dealt."""
    while (play := in_hand(state)) and not state.is_here(play.by):
        state = _told_as_dealt(state, play)
    return state


def _told_as_dealt(state: State, play: Play) -> State:
    return _read(state, play).saying(challenge_line(state, play))


def _read(state: State, play: Play) -> State:
    return state.noting(holders=tuple(by for by in talking(state).holders if by != play.by))
