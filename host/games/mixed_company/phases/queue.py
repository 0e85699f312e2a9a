"""The line of Actions: asking to play one, waiting for the speaker, and taking one back."""

from collections.abc import Iterator

from msgspec.structs import replace

from host.core.kit import Ask, Card, Choice, of_type, replying
from host.games.mixed_company import book, line
from host.games.mixed_company.asks import about, by_speech, from_the_hand, on_phone
from host.games.mixed_company.pieces import Action
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State

TAKE_BACK = book.spoken("take-back")


def request(state: State, by: int | None, target: int | None = None) -> State:
    """Queues an Action that was asked for aloud, with as many of its names as were said."""
    is_whole = by is not None and target is not None
    if is_whole and state.talk.queue[-1:] in ((Action(),), (Action(target=target),)):
        state = state.noting(queue=state.talk.queue[:-1])  # The same request, now with its names.
    now = state.talk
    spare = sum(len(of_type(seat.hand, "action")) for seat in state.seats)
    promised = sum(action.by is None for action in now.queue)
    if not has_one(state, by) or spare <= promised:
        return state.saying(line("no_actions"))
    state, action = with_top_card(state, Action(by, target=target))
    state = state.noting(queue=(*now.queue, action), requests=now.requests + 1)
    return state.saying(line("queued"))


def play_card(state: State, by: int, card: Card) -> State:
    """Queues an Action from a phone. It stays secret, unless the table must say when to play it."""
    state = state.take(by, card).noting(queue=(*state.talk.queue, Action(by, card)))
    return state if state.table.reach.microphone else state.saying(line("queued_by_phone"))


def has_one(state: State, by: int | None) -> bool:
    return any(by in (None, seat.id) for seat in state.holding("action"))


def with_top_card(state: State, action: Action) -> tuple[State, Action]:
    """Deals the Action its player's top card, if its player is known."""
    if action.by is None:
        return state, action
    card = of_type(state.seat(action.by).hand, "action")[0]
    return state.take(action.by, card), replace(action, card=card)


def returned(state: State, action: Action) -> State:
    """Gives an Action's card back to its player, unspent."""
    if action.card is None or action.by is None:
        return state
    can_keep = state.can_score(action.by) and action.card.id not in state.retired
    return state.give(action.by, action.card) if can_keep else state.discard(action.card)


def without_absentees(state: State) -> State:
    for action in state.talk.queue:
        if not all(map(state.is_here, action.seats)):
            state = _removed(state, action)
    return state


def take_back(state: State, by: int | None) -> State:
    """Takes back the latest unread Action of this seat, or of any seat if it is None."""
    now = state.talk
    action = [each for each in _unread(now) if by in (None, each.by)][-1]
    if action in now.queue:
        state = _removed(state, action)
    else:
        state = returned(state.noting(action=None), action)
    state = state.answered(requests=now.requests + 1)
    is_secret = by is not None and action in now.queue and state.table.reach.microphone
    return state if is_secret else state.saying(line("taken_back"))


def ends(choice_id: str) -> tuple[int | None, int | None]:
    """Who plays an Action and on whom, from an id such as "0>1", "0" or ">1"."""
    by, _, target = choice_id.partition(">")
    return int(by) if by else None, int(target) if target else None


def pairings(state: State, keywords: str) -> Iterator[Choice]:
    """Choices that name an Action's target, with or without its player."""
    for target in state.seats:
        yield about(state, f">{target.id}", "on", target=target)
        for by in state.seats:
            pair = about(state, f"{by.id}>{target.id}", "pair", keywords, by=by, target=target)
            yield replying(pair, line("not_yourself")) if by == target else pair


def card_asks(state: State) -> Iterator[Ask]:
    for seat in filter(state.picks_cards, state.holding("action")):
        if state.talk.clock != "ended":
            yield from_the_hand(state, seat, "action", optional=True)


def standing_asks(state: State) -> Iterator[Ask]:
    now = state.talk
    key = f"{state.beat}:{now.requests}"
    being_asked = now.action and not now.action.play  # The open ask takes the same sentences.
    if "action" in state.rules.dealt and now.clock != "ended" and not being_asked:
        players = (about(state, str(seat.id), "by", by=seat) for seat in state.seats)
        yield by_speech(f"{key}:play", "play-action", (*pairings(state, "whole-action"), *players))
    if unread := _unread(now):
        yield by_speech(f"{key}:back", "action-back", (TAKE_BACK,))
    for seat in state.seats:
        if any(action.by == seat.id for action in unread):
            yield replace(on_phone(f"{key}:back", "action-back", seat, TAKE_BACK.id), secret=True)


def _unread(now: Talking) -> tuple[Action, ...]:
    return (now.action, *now.queue) if now.action and not now.action.play else now.queue


def _removed(state: State, action: Action) -> State:
    queue = list(state.talk.queue)
    queue.remove(action)
    return returned(state.noting(queue=tuple(queue)), action)
