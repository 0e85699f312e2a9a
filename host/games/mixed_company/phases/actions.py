"""An Action that has its turn: it is aimed, read out, performed and judged."""

from msgspec.structs import replace

from host.core.kit import Answer, Ask, Card, Control, Line, Prompt, Timer, quiet_ask
from host.games.mixed_company import book, commentary, line, screens
from host.games.mixed_company.asks import (
    DONE,
    ME,
    NEVER_MIND,
    anyone_else,
    naming_hint,
    reading_out,
    with_example,
)
from host.games.mixed_company.dealing import swap_out
from host.games.mixed_company.phases import queue
from host.games.mixed_company.phases.jury import Jury
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.pieces import Action, LedgerEntry, Lesson, Play, Seat
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State

ENDINGS = (DONE, book.spoken("managed"), book.spoken("flopped"))  # Each ends a performance.


class Perform(Phase[Talking]):
    """The interlude in which an Action has the floor."""

    @property
    def action(self) -> Action:
        assert self.now.action, "this interlude lasts only as long as its Action"
        return self.now.action

    def prompt(self) -> Prompt:
        state, action, settings = self.state, self.action, self.settings
        key = f"{state.beat}:action:{len(state.ledger)}:{action.card and action.card.id}"
        prompt, play = Prompt(key="", step="action", recap=()), action.play
        if play is None:
            ask = self._whose(key) if action.by is None else self._aim(state.seat(action.by), key)
            return prompt.but(asks=(ask,))
        jury = Jury(state, play, action.verdicts)
        prompt = reading_out(prompt, play.card).but(
            recap=(_reading(state, play),),
            board=(screens.on_board(state, play),),
            notes=jury.notes(),
        )
        if action.performed or not (state.table.reach.microphone and jury.all_aloud):
            return prompt.but(asks=jury.asks())
        # A "yes" in the performance is no verdict, so the host keeps quiet until it is over.
        done = quiet_ask(f"{key}:done", "done", state.names, line("performing"), ENDINGS)
        least, most = settings.action_seconds, settings.action_seconds + settings.lull_seconds
        timer = Timer("perform", key, most, lull_after=least, ticks=True)
        return prompt.but(asks=(done,), timers=(timer,), conversation=True)

    def answer(self, answer: Answer) -> State:
        state, action, kind = self.state, self.action, answer.ask.kind
        if answer.choice == DONE.id:
            return self.time_up("perform")
        if action.play:
            jury = Jury(state, action.play, action.verdicts)
            if kind == "done":  # The jury hasn't waited to be asked.
                answer = Answer(jury.asks()[0], "yes" if answer.choice == "managed" else "no")
            return state.answered(action=replace(action, verdicts=jury.with_vote(answer)))
        if answer.choice == NEVER_MIND.id:
            return _drop(state, action)
        if kind == "action-target":
            return aimed(state, replace(action, target=state.seat_of(answer.choice).id))
        by, target = queue.ends(answer.choice)
        if not queue.has_one(state, by):
            return state.saying(line("no_actions"))
        if target is None and action.target != by:
            target = action.target
        return aimed(*queue.with_top_card(state, Action(by, target=target)))

    def signal(self, control: Control) -> State | None:
        if control == Control.NEXT:
            return self.time_up("perform") if self.prompt().conversation else None
        if control == Control.SKIP and not self.action.play:
            return _drop(self.state, self.action)
        return super().signal(control)

    def skip_card(self) -> State | None:
        play, can_draw = self.action.play, self.state.piles["action"]
        return self.replace(play.card) if play and can_draw and not self.action.verdicts else None

    def skip_people(self) -> State | None:
        play = self.action.play
        return _decide(self.state, self.action, play) if play else None

    def time_up(self, timer: str) -> State:
        return self.state.noting(action=replace(self.action, performed=True))

    def replace(self, card: Card) -> State:
        """Starts the Action again, with another card in place of its own."""
        state = swap_out(self.state, card)
        swapped = Perform(state, self.settings).action
        action = Action(swapped.by, swapped.card, swapped.target)
        state = state.answered(action=action)
        return state.saying(_reading(state, action.play)) if action.play else state

    def _whose(self, key: str) -> Ask:
        state, target, holders = self.state, self.action.target, self.state.holding("action")
        # A seat with none left is understood too, so that it can be told so.
        players = (
            replace(named if seat in holders else named.unlisted(), id=str(seat.id))
            for seat, named in zip(state.seats, state.choices(state.seats), strict=True)
        )
        if target is None:
            call = with_example(state, "call_who")
        else:
            call = line("call_whose", state.seat(target).players)
        return Ask(
            f"{key}:who:{len(self.now.queue)}:{target}",
            "action-player",
            state.names,
            line("whose_action"),
            (*players, NEVER_MIND, *queue.pairings(state, "one-on-another"), ME),
            call=(call,),
            hint=naming_hint(holders),
        )

    def _aim(self, seat: Seat, key: str) -> Ask:
        return Ask(
            f"{key}:aim",
            "action-target",
            seat.players,
            line("aim_action"),
            (*anyone_else(self.state, seat), NEVER_MIND.unlisted()),
            call=None if self.state.has_phone(seat) else (line("call_aim", seat.players),),
            hint=naming_hint(self.state.others(seat.id)),
        )


def begin(state: State) -> State:
    """Gives the floor to the first Action in the line."""
    action, *waiting = state.talk.queue
    state = state.noting(queue=tuple(waiting))
    if not state.lessons:  # They have found out how to play one, but not what is at stake.
        state = state.but(lessons=Lesson.HOW).saying(line("what_actions_are"))
    if action.by is not None and action.target is None and state.has_phone(state.seat(action.by)):
        state = state.saying(line("aiming", state.seat(action.by).players))
    return aimed(state, action)


def settle(state: State, action: Action) -> State:
    """Drops the Action if it can no longer be played, or scores it once its jury has voted."""
    nobody_has_one = action.by is None and not state.holding("action")
    if nobody_has_one or not all(map(state.is_here, action.seats)):
        return _drop(state, action)
    play = action.play
    decided = play and Jury(state, play, action.verdicts).complete
    return _decide(state, action, play) if play and decided else state


def aimed(state: State, action: Action, reading: Line | None = None) -> State:
    """Notes what is now known of the Action, and reads it out if that is everything."""
    state, play = state.answered(action=action), action.play
    if play is None or not all(map(state.is_here, action.seats)):
        return state
    return state.saying(*commentary.payback(state, play), reading or _reading(state, play))


def _reading(state: State, play: Play) -> Line:
    target = state.seat(play.target).players
    return line("action", target, by=state.who(play.by), card=play.card.text)


def _decide(state: State, action: Action, play: Play) -> State:
    managed = Jury(state, play, action.verdicts).verdict
    state = state.answered(action=None).discard(play.card)
    if managed is None:
        return state.saying(line("no_verdict"))
    if managed:
        entry = LedgerEntry(state.round, play.by, "action", play.card, play.target)
    else:
        entry = LedgerEntry(state.round, play.target, "fumbled", play.card, play.by)
    result = line("managed_it" if managed else "fumbled", state.seat(entry.seat).players)
    return state.scoring(entry).saying(result.showing(screens.reveal(state, entry)))


def _drop(state: State, action: Action) -> State:
    return queue.returned(state, action).answered(action=None).saying(line("carry_on"))
