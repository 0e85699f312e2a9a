"""At a lull the host offers an Action to whoever has most left, and teaches Actions that way."""

from collections.abc import Iterator

from msgspec.structs import replace

from host.core.kit import Answer, Ask, Card, Control, Lines, Prompt, Timer, of_type
from host.games.mixed_company import book, line
from host.games.mixed_company.asks import (
    ANOTHER,
    anyone_else,
    naming_hint,
    reading_out,
    with_example,
)
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.phases import actions, queue
from host.games.mixed_company.phases.phase import FOR_EVER_SECONDS, LAPSE, Phase, lapse
from host.games.mixed_company.pieces import Action, Lesson, Seat
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State

KIND = "action-offer"  # The timer that leads to it has the same name.
PASS = replace(book.choice("no-action"), id="pass")
GLADLY = book.spoken("somebody", line("who_is_it_for"))

CUT_OFF = "last-offer"  # The timer after which a round has no room for another.
CUT_OFF_SECONDS = 30  # Before time is up, or a quarter of a shorter round.
GAP_SECONDS = range(20, 76)  # Of talk before each offer: as much of it as the round has room for.
LULL_SECONDS = 1.5  # On top of the second that it takes to notice one.
LESSON_WAIT_SECONDS = 60  # The first offer teaches Actions, so it waits no longer for a lull.


class Offer(Phase[Talking]):
    """The interlude in which a seat is read its top Action, and names a target or passes."""

    @property
    def seat(self) -> Seat:
        assert self.now.offer is not None, "this interlude lasts only as long as its offer"
        return self.state.seat(self.now.offer)

    @property
    def card(self) -> Card:
        return of_type(self.seat.hand, "action")[0]

    def prompt(self) -> Prompt:
        state, seat, card = self.state, self.seat, self.card
        ask = Ask(
            f"{state.beat}:offer:{seat.id}:{card.id}",
            KIND,
            seat.players,
            line("offer", card=card.text),
            (PASS, *anyone_else(state, seat), ANOTHER, GLADLY),
            call=(line("call_offer", seat.players, card=card.text),),
            hint=naming_hint(state.others(seat.id)),
            default=PASS.id,
        )
        prompt = Prompt(key="", step="talk", recap=(), asks=(ask,), timers=(lapse(state, ask.key),))
        return reading_out(prompt, card)

    def answer(self, answer: Answer) -> State:
        if answer.choice == ANOTHER.id:
            return self.skip_card()
        if answer.choice == PASS.id:
            return self.time_up(LAPSE)
        state, target = self.state.noting(offer=None), self.state.seat_of(answer.choice)
        state, action = queue.with_top_card(state, Action(self.seat.id, target=target.id))
        return actions.aimed(state, action, reading=line("offer_taken", target.players))

    def signal(self, control: Control) -> State | None:
        passes = control in (Control.NEXT, Control.SKIP)
        return self.time_up(LAPSE) if passes else super().signal(control)

    def skip_card(self) -> State:
        if not self.state.piles["action"]:
            return self.state.saying(line("no_other_card"))
        return swap_out(self.state, self.card)

    def time_up(self, timer: str) -> State:
        """Passes. The card goes to the back of the hand, so that the next offer is a new one."""
        state = self.state.take(self.seat.id, self.card).give(self.seat.id, self.card)
        return state.noting(offer=None).saying(line("carry_on"))


def allowance(state: State) -> int:
    """How many offers a round has. Over three rounds, every seat gets at least one."""
    return (len(state.seats) + 1) // 2 if "action" in state.rules.dealt else 0


def timers(state: State, round_seconds: float) -> Iterator[Timer]:
    now = state.talk
    if not now.offers_left or (state.lessons and not _next_seat(state)):
        return
    gap = round_seconds / (allowance(state) + 2) or GAP_SECONDS[-1]
    gap = min(max(gap, GAP_SECONDS[0]), GAP_SECONDS[-1])
    most = FOR_EVER_SECONDS if state.lessons else gap + LESSON_WAIT_SECONDS
    seconds = most if state.table.reach.microphone else gap
    key = f"{state.beat}:{now.offers_left}"
    yield Timer(KIND, key, seconds, lull_after=gap, lull_for=LULL_SECONDS)


def cut_off(state: State, clock: Timer) -> Iterator[Timer]:
    """The timer that ends the offers. It runs beside the round's clock, which guests see."""
    if state.talk.offers_left:
        yield Timer(CUT_OFF, clock.key, clock.seconds - min(CUT_OFF_SECONDS, clock.seconds / 4))


def make(state: State) -> State:
    state = state.saying(line("what_actions_are")).but(lessons=state.lessons or Lesson.WHAT)
    if (seat := _next_seat(state)) is None:
        return state
    state = state.noting(offer=seat.id, offers_left=state.talk.offers_left - 1)
    return state.but(offered=(*state.offered, (state.round, seat.id)))


def settle(state: State) -> State:
    """An offer gives way to anything else. After the first, guests learn to play their own."""
    now = state.talk
    is_free = now.clock == "running" and not now.queue and not now.action
    if now.offer is not None and not (is_free and _may_be_offered(state, now.offer)):
        state = state.noting(offer=None)
    is_due = state.lessons is Lesson.WHAT and is_free and state.talk.offer is None
    return state.but(lessons=Lesson.HOW).saying(*how_to_play(state)) if is_due else state


def how_to_play(state: State) -> Lines:
    if state.table.reach.voice and not all(map(state.picks_cards, state.seats)):
        return (with_example(state, "how_actions"),)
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
