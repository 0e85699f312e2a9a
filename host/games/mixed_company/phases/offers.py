"""At a lull the host offers an Action to whoever has most left, and teaches Actions that way."""

from collections.abc import Iterator

from host.core.cards import Card, of_type
from host.core.lines import Lines, Who
from host.core.prompts import Ask, Choice, Prompt, Timer
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.naming import ANOTHER, anyone_else, naming_hint, replying
from host.games.mixed_company.phases import actions
from host.games.mixed_company.phases.phase import FOR_EVER, lapse
from host.games.mixed_company.phases.queue import from_hand, talking
from host.games.mixed_company.pieces import Action, Lesson, Seat
from host.games.mixed_company.state import State
from host.games.mixed_company.words import choice, line, speech_only

KIND = "action-offer"  # The timer that leads to it has the same name.
PASS = Choice("pass", choice("no-action").label, choice("no-action").phrases)
GLADLY = replying(speech_only("somebody"), line("who_is_it_for"))

CUT_OFF = "last-offer"  # The timer after which a round has no room for another.
CUT_OFF_SECONDS = 30  # Before time is up, or a quarter of a shorter round.
GAP_SECONDS = range(20, 76)  # Of talk before each offer: as much of it as the round has room for.
LULL_SECONDS = 1.5  # On top of the second that it takes to notice one.
LESSON_WAIT = 60  # The rules are not kept back for longer than this, lull or no lull.


def allowance(state: State) -> int:
    """Offers in a round. Over three rounds, every seat gets at least one."""
    return (len(state.seats) + 1) // 2 if "action" in state.rules.dealt else 0


def timers(state: State, round_seconds: float) -> Iterator[Timer]:
    now = talking(state)
    if not now.offers_left or (state.lessons and not _next_seat(state)):
        return
    gap = round_seconds / (allowance(state) + 2) or GAP_SECONDS[-1]
    gap = min(max(gap, GAP_SECONDS[0]), GAP_SECONDS[-1])
    most = FOR_EVER if state.lessons else gap + LESSON_WAIT
    seconds = most if state.table.reach.microphone else gap
    key = f"{state.beat}:{now.offers_left}"
    yield Timer(KIND, key, seconds, lull_after=gap, lull_for=LULL_SECONDS)


def cut_off(state: State, clock: Timer) -> Iterator[Timer]:
    """It runs beside the round's clock, which is the one that guests see."""
    if talking(state).offers_left:
        yield Timer(CUT_OFF, clock.key, clock.seconds - min(CUT_OFF_SECONDS, clock.seconds / 4))


def make(state: State) -> State:
    state = state.saying(line("what_actions_are")).but(lessons=state.lessons or Lesson.WHAT)
    if (seat := _next_seat(state)) is None:
        return state
    state = state.noting(offer=seat.id, offers_left=talking(state).offers_left - 1)
    return state.but(offered=(*state.offered, (state.round, seat.id)))


def prompt(state: State, seat: Seat) -> Prompt:
    card = _card(seat)
    key = f"{state.beat}:offer:{seat.id}:{card.id}"
    ask = Ask(
        key,
        KIND,
        seat.players,
        line("offer", card=card.text),
        (PASS, *anyone_else(state, seat), ANOTHER, GLADLY),
        call=(line("call_offer", seat.players, card=card.text),),
        hint=naming_hint(state.others(seat.id)),
        default=PASS.id,
    )
    return Prompt(
        key="",
        step="talk",
        recap=(),
        asks=(ask,),
        timers=(lapse(state, key),),
        cards=(card,),
        bannable=((Choice(card.id, card.text), card),),
    )


def answer(state: State, seat: Seat, choice_id: str) -> State:
    if choice_id == ANOTHER.id:
        return another(state, seat)
    state = state.noting(offer=None)
    if choice_id == PASS.id:  # The card goes to the back, so that the next offer is a new one.
        return state.take(seat.id, _card(seat)).give(seat.id, _card(seat)).saying(line("carry_on"))
    target = state.seat_of(choice_id)
    state, action = from_hand(state, Action(seat.id, target=target.id))
    return actions.aimed(state, action, reading=line("offer_taken", target.players))


def another(state: State, seat: Seat) -> State:
    can_draw = state.piles["action"]
    return swap_out(state, _card(seat)) if can_draw else state.saying(line("no_other_card"))


def settle(state: State) -> State:
    """An offer gives way to anything else. After the first, guests learn to play their own."""
    now = talking(state)
    is_free = now.clock == "running" and not now.queue and not now.action
    if now.offer is not None and not (is_free and _may_be_offered(state, now.offer)):
        state = state.noting(offer=None)
    is_due = state.lessons is Lesson.WHAT and is_free and talking(state).offer is None
    return state.but(lessons=Lesson.HOW).saying(*how_to_play(state)) if is_due else state


def how_to_play(state: State) -> Lines:
    if state.table.reach.voice and not all(map(state.picks_cards, state.seats)):
        one, other = (seat.players[:1] for seat in state.seats[:2])
        return (line("how_actions", one, other=Who(other)),)
    return () if state.table.reach.phones_off else (line("how_actions_by_phone"),)


def _next_seat(state: State) -> Seat | None:
    def turns(seat: Seat) -> int:
        return sum(seat_id == seat.id for _, seat_id in state.offered)

    waiting = (seat for seat in state.seats if (state.round, seat.id) not in state.offered)
    seats = [seat for seat in waiting if _may_be_offered(state, seat.id)]
    return min(seats, key=lambda s: (-len(of_type(s.hand, "action")), turns(s)), default=None)


def _may_be_offered(state: State, seat_id: int) -> bool:
    """A hand on a phone is secret, and its owner needs no reminding."""
    holders = (seat for seat in state.holding("action") if not state.picks_cards(seat))
    return state.table.reach.voice and any(seat.id == seat_id for seat in holders)


def _card(seat: Seat) -> Card:
    return of_type(seat.hand, "action")[0]
