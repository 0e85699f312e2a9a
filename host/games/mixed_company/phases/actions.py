"""An Action that has its turn: it is aimed, read out, performed and judged."""

from msgspec.structs import replace

from host.core.cards import Card
from host.core.lines import Line, Who
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Prompt, Timer
from host.games.mixed_company import commentary, screens
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.naming import anyone_else, naming_hint, replying
from host.games.mixed_company.phases import queue
from host.games.mixed_company.phases.jury import Jury
from host.games.mixed_company.pieces import Action, Entry, Lesson, Play, Seat
from host.games.mixed_company.settings import MixedCompanySettings
from host.games.mixed_company.state import State
from host.games.mixed_company.words import choice, line, speech_only

NEVER_MIND, DONE = choice("never-mind", taught=False), choice("done")
OVER = (DONE, speech_only("managed"), speech_only("flopped"))
ME = replying(speech_only("me"), line("who_is_me"))


def begin(state: State) -> State:
    action, *waiting = queue.talking(state).queue
    state = state.noting(queue=tuple(waiting))
    if not state.lessons:  # They have found out how to play one, but not what is at stake.
        state = state.but(lessons=Lesson.HOW).saying(line("what_actions_are"))
    if action.by is not None and action.target is None and state.has_phone(state.seat(action.by)):
        state = state.saying(line("aiming", state.seat(action.by).players))
    return aimed(state, action)


def prompt(state: State, action: Action, settings: MixedCompanySettings) -> Prompt:
    key = f"{state.beat}:action:{len(state.ledger)}:{action.card and action.card.id}"
    base, play = Prompt(key="", step="action", recap=()), action.play
    if play is None:
        by = action.by
        ask = _who(state, action, key) if by is None else _aim(state, state.seat(by), key)
        return base.but(asks=(ask,))
    jury = Jury(state, play, action.verdicts)
    base = base.but(
        recap=(_reading(state, play),),
        board=(screens.on_board(state, play),),
        cards=(play.card,),
        bannable=((Choice(play.card.id, play.card.text), play.card),),
        notes=jury.notes(),
    )
    if action.performed or not (state.table.reach.microphone and jury.all_aloud):
        return base.but(asks=jury.asks())
    # A "yes" in the performance is no verdict, so the host keeps quiet until it is over.
    done = Ask(f"{key}:done", "done", state.names, line("performing"), OVER, True, call=())
    least, most = settings.action_seconds, settings.action_seconds + settings.lull_seconds
    timer = Timer("perform", key, most, lull_after=least, ticks=True)
    return base.but(asks=(done,), timers=(timer,), conversation=True)


def answer(state: State, action: Action, answer: Answer) -> State:
    kind, play = answer.ask.kind, action.play
    if answer.choice == DONE.id:
        return performed(state, action)
    if play:
        if kind == "done":  # The jury hasn't waited to be asked.
            answer = replace(answer, choice="yes" if answer.choice == "managed" else "no")
            answer = replace(answer, ask=Jury(state, play, action.verdicts).asks()[0])
        verdicts = Jury(state, play, action.verdicts).with_vote(answer)
        return state.noting(action=replace(action, verdicts=verdicts)).but(nudged=False)
    if answer.choice == NEVER_MIND.id:
        return drop(state, action)
    if kind == "action-target":
        return aimed(state, replace(action, target=state.seat_of(answer.choice).id))
    by, target = queue.ends(answer.choice)
    if not queue.has_one(state, by):
        return state.saying(line("no_actions"))
    if target is None and action.target != by:
        target = action.target
    return aimed(*queue.from_hand(state, Action(by, target=target)))


def performed(state: State, action: Action) -> State:
    return state.noting(action=replace(action, performed=True))


def skip_card(state: State, action: Action) -> State | None:
    play = action.play
    if play is None or action.verdicts or not state.piles["action"]:
        return None
    return swapped(state, play.card)


def skip_people(state: State, action: Action) -> State:
    return _decide(state, action, action.play) if action.play else drop(state, action)


def swapped(state: State, card: Card) -> State:
    """Starts the Action again, with another card."""
    state = swap_out(state, card)
    action = queue.talking(state).action
    assert action, "swapping a card leaves its Action in play"
    state = state.noting(action=Action(action.by, action.card, action.target)).but(nudged=False)
    return state.saying(_reading(state, action.play)) if action.play else state


def drop(state: State, action: Action) -> State:
    state = queue.returned(state, action).noting(action=None)
    return state.but(nudged=False).saying(line("carry_on"))


def settle(state: State, action: Action) -> State:
    seats = [seat for seat in (action.by, action.target) if seat is not None]
    if not all(map(state.is_here, seats)) or (action.by is None and not state.holding("action")):
        return drop(state, action)
    play = action.play
    decided = play and Jury(state, play, action.verdicts).complete
    return _decide(state, action, play) if play and decided else state


def aimed(state: State, action: Action, reading: Line | None = None) -> State:
    state, play = state.noting(action=action).but(nudged=False), action.play
    if play is None or not state.is_here(play.by) or not state.is_here(play.target):
        return state
    return state.saying(*commentary.payback(state, play), reading or _reading(state, play))


def _reading(state: State, play: Play) -> Line:
    target = state.seat(play.target).players
    return line("action", target, by=state.who(play.by), card=play.card.text)


def _decide(state: State, action: Action, play: Play) -> State:
    managed = Jury(state, play, action.verdicts).verdict
    state = state.noting(action=None).but(nudged=False).discard(play.card)
    if managed is None:
        return state.saying(line("no_verdict"))
    if managed:
        entry = Entry(state.round, play.by, "action", play.card, play.target)
    else:
        entry = Entry(state.round, play.target, "fumbled", play.card, play.by)
    result = line("managed_it" if managed else "fumbled", state.seat(entry.seat).players)
    return state.scoring(entry).saying(result.showing(screens.reveal(state, entry)))


def _who(state: State, action: Action, key: str) -> Ask:
    holders = state.holding("action")
    # A seat with none left is understood too, so that it can be told so.
    players = (
        replace(named if seat in holders else named.unlisted(), id=str(seat.id))
        for seat, named in zip(state.seats, state.choices(state.seats), strict=True)
    )
    if action.target is None:
        one, other = (seat.players[:1] for seat in state.seats[:2])
        call = line("call_who", one, other=Who(other))
    else:
        call = line("call_whose", state.seat(action.target).players)
    return Ask(
        f"{key}:who:{len(queue.talking(state).queue)}:{action.target}",
        "action-player",
        state.names,
        line("whose_action"),
        (*players, NEVER_MIND, *queue.pairings(state, "one-on-another"), ME),
        call=(call,),
        hint=naming_hint(holders),
    )


def _aim(state: State, seat: Seat, key: str) -> Ask:
    return Ask(
        f"{key}:aim",
        "action-target",
        seat.players,
        line("aim_action"),
        (*anyone_else(state, seat), NEVER_MIND.unlisted()),
        call=None if state.has_phone(seat) else (line("call_aim", seat.players),),
        hint=naming_hint(state.others(seat.id)),
    )
