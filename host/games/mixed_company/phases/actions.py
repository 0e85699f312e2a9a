"""An Action's course: it waits in line, is aimed, is performed, and is judged."""

from collections.abc import Iterator

from msgspec.structs import replace

from host.core.cards import Card, of_type
from host.core.lines import Line, Who
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Prompt, Timer
from host.core.views import BoardItem
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.phases.giving import naming_hint
from host.games.mixed_company.phases.jury import Jury
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import Action, Play, Seat, State, line

NEVER_MIND = Choice("never-mind", "Never mind", ("never mind", "cancel"), taught=False)
DONE = Choice("done", "Done", ("done", "finished"))


def can_queue(state: State) -> bool:
    held = sum(len(of_type(seat.hand, "action")) for seat in state.seats)
    return held > sum(action.by is None for action in state.queue)


def queue(state: State, seat: Seat | None, card: Card | None = None) -> State:
    if seat not in state.holding("action") if seat else not can_queue(state):
        return state.saying(line("no_actions"))
    if card is None:  # It came by the table's shared ask, which must close to catch a retry.
        state = state.but(actions_queued=state.actions_queued + 1)
    if seat is None:
        return state.but(queue=(*state.queue, Action())).saying(line("queued"))
    state, action = _from_hand(state, seat, card)
    return state.but(queue=(*state.queue, action))


def begin(state: State) -> State:
    return state.but(action=state.queue[0], queue=state.queue[1:], verdicts={}, nudged=False)


def prompt(state: State, action: Action, settings: MixedCompanySettings) -> Prompt:
    key = f"{state.beat}:action:{len(state.ledger)}:{action.card and action.card.id}"
    base = Prompt(key="", step="action", recap=())
    play = _play(action)
    if play is None:
        ask = _who(state, key) if action.by is None else _aim(state, state.seat(action.by), key)
        return base.but(asks=(ask,))
    target = state.seat(play.target).players
    base = base.but(
        recap=(_reading(state, play),),
        board=(BoardItem(play.card.id, play.card.text, f"Action: {' & '.join(target)}"),),
        cards=(play.card,),
        bannable=((Choice(play.card.id, play.card.text), play.card),),
    )
    jury = Jury(state, play)
    if action.performed or not (state.table.reach.microphone and jury.all_aloud):
        return base.but(asks=jury.asks())
    # A "yes" in the performance is no verdict, so the host keeps quiet until it is over.
    done = Ask(f"{key}:done", "done", state.names, line("performing"), (DONE,), True, call=())
    least, most = settings.action_seconds, settings.action_seconds + settings.lull_seconds
    timer = Timer("perform", key, most, lull_after=least)
    return base.but(asks=(done,), timers=(timer,), conversation=True)


def answer(state: State, action: Action, answer: Answer) -> State:
    kind, play = answer.ask.kind, _play(action)
    if play:
        return performed(state, action) if kind == "done" else Jury(state, play).record(answer)
    if kind == "action-target":
        return _aimed(state, replace(action, target=state.seat_of(answer.choice).id))
    if answer.choice == NEVER_MIND.id:
        return drop(state, action)
    by, _, target = answer.choice.partition(">")
    if state.seat(int(by)) not in state.holding("action"):
        return state.saying(line("no_actions"))
    state, action = _from_hand(state, state.seat(int(by)))
    return (
        _aimed(state, replace(action, target=int(target))) if target else state.but(action=action)
    )


def performed(state: State, action: Action) -> State:
    return state.but(action=replace(action, performed=True))


def skip(state: State, action: Action) -> State | None:
    play = _play(action)
    if play is None:
        return drop(state, action)
    if state.nudged:
        return _decide(state, play)
    if state.verdicts or not state.piles["action"]:
        return None
    return reread(swap_out(state, play.card).discard(play.card))


def reread(state: State) -> State:
    """After the Action's card has been swapped."""
    return _aimed(state.but(verdicts={}), state.action) if state.action else state


def drop(state: State, action: Action) -> State:
    if action.by is not None and action.card and state.is_here(action.by):
        state = state.give(action.by, action.card)
    elif action.card:
        state = state.discard(action.card)
    return state.but(action=None, nudged=False).saying(line("carry_on"))


def settle(state: State, action: Action) -> State:
    seats = [seat for seat in (action.by, action.target) if seat is not None]
    if not all(map(state.is_here, seats)) or not (seats or state.holding("action")):
        return drop(state, action)
    play = _play(action)
    return _decide(state, play) if play and Jury(state, play).complete else state


def _from_hand(state: State, seat: Seat, card: Card | None = None) -> tuple[State, Action]:
    card = card or of_type(seat.hand, "action")[0]
    return state.take(seat.id, card), Action(seat.id, card)


def _play(action: Action) -> Play | None:
    if action.card is None or action.by is None or action.target is None:
        return None
    return Play(action.card, action.by, action.target)


def _aimed(state: State, action: Action) -> State:
    play = _play(action)
    state = state.but(action=replace(action, performed=False), nudged=False)
    return state.saying(_reading(state, play)) if play else state


def _reading(state: State, play: Play) -> Line:
    by = Who(state.seat(play.by).players)
    return line("action", state.seat(play.target).players, by=by, card=play.card.text)


def _decide(state: State, play: Play) -> State:
    managed = Jury(state, play).verdict
    if managed is None:
        state = state.saying(line("no_verdict"))
    else:
        seat = play.by if managed else play.target
        state = state.scoring(seat, "action" if managed else "fumbled", play.card)
        state = state.saying(line("managed_it" if managed else "fumbled", state.seat(seat).players))
    return state.but(action=None, verdicts={}, nudged=False).discard(play.card)


def _who(state: State, key: str) -> Ask:
    holders = state.holding("action")
    example = tuple(seat.players[0] for seat in state.seats[:2])
    # A seat with none left is understood too, so that it can be told so.
    players = (
        Choice(str(seat.id), choice.label * (seat in holders), choice.phrases, seat in holders)
        for seat, choice in zip(state.seats, state.choices(state.seats), strict=True)
    )
    return Ask(
        f"{key}:who:{len(state.queue)}",
        "action-player",
        state.names,
        line("whose_action"),
        (*players, NEVER_MIND, *_pairings(state)),
        call=(line("call_who", example[:1], other=Who(example[1:])),),
        hint=naming_hint(state, holders),
    )


def _pairings(state: State) -> Iterator[Choice]:
    """A phrase such as "Ann on Ben" answers two questions in one reply."""
    for seat in state.seats:
        for target in state.others(seat.id):
            phrases = state.ways_to_name_both(seat, "on", target)
            yield Choice(f"{seat.id}>{target.id}", "", phrases, taught=False)


def _aim(state: State, seat: Seat, key: str) -> Ask:
    others = state.others(seat.id)
    return Ask(
        f"{key}:aim",
        "action-target",
        seat.players,
        line("aim_action"),
        state.choices(others),
        call=None if state.has_phone(seat) else (line("call_aim", seat.players),),
        hint=naming_hint(state, others),
    )
