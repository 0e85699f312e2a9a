"""The conversation. It belongs to the guests: the host speaks only when woken, or at a lull."""

from collections.abc import Iterator

from msgspec.structs import replace

from host.core.cards import Card
from host.core.controls import Control
from host.core.lines import Line
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Prompt, Timer, player_choice
from host.core.views import BoardItem
from host.core.wordbook import quiet_ask, replying
from host.games.mixed_company import book, dealing, label, line, pacing, screens
from host.games.mixed_company.asks import NEVER_MIND
from host.games.mixed_company.commentary import challenge_lines
from host.games.mixed_company.phases import actions, challenges, offers, queue
from host.games.mixed_company.phases.jury import CHALLENGES
from host.games.mixed_company.phases.phase import FOR_EVER_SECONDS, LAPSE, Phase
from host.games.mixed_company.pieces import Seat, TalkingPoint
from host.games.mixed_company.progress import Talking
from host.games.mixed_company.state import State

MOVE_ON, MORE_TIME = book.choice("move-on", confirm=True), book.choice("more-time")
MOVE_ON_AT_TIME_UP = replace(MOVE_ON, phrases=MOVE_ON.phrases + book.phrases("move-on-at-time-up"))
ACTION, QUESTION, PASS, NOW = map(book.choice, ("action", "question", "pass", "now"))
THE_QUESTION = Choice("question", label("choice_the-question"), book.phrases("the-question"))

RESTART_SECONDS = 1.5  # The least wait for a lull: the guests need a moment to start talking again.
LULL_SECONDS = 0.5  # On top of the second that it takes to notice one.
MOST_CUES = 6  # Talk that outlasts so many cues for a waiting Action is probably a television.
THINKING_SECONDS = 30  # Silence this early is thought, and no sign that the talk has died.
DEAD_SECONDS = 8  # After that, this much silence means that it has.
FOLLOW_UP = Timer("follow-up", "", FOR_EVER_SECONDS, 0, THINKING_SECONDS, lull_for=DEAD_SECONDS)


class Converse(Phase[Talking]):
    """A round's talk. An interlude may take it over for a while, and then gets the answers."""

    @property
    def interlude(self) -> Phase[Talking] | None:
        if self.now.action:
            return actions.Perform(self.state, self.settings)
        if challenges.unread(self.state):
            return challenges.HandOut(self.state, self.settings)
        return None if self.now.offer is None else offers.Offer(self.state, self.settings)

    def enter(self) -> State:
        state = self.state
        if state.rules.deals_challenges:
            state = dealing.deal_challenges(state)
            state = state.noting(holders=tuple(sorted(play.by for play in state.challenges)))
        state = state.noting(offers_left=offers.allowance(state))
        return _next_topic(state, from_pile=not state.agenda)

    def prompt(self) -> Prompt:
        state, now, question = self.state, self.now, self.now.question
        heading = label("card_question")
        board = (BoardItem(question.id, question.text, heading), *screens.challenge_board(state))
        lines = tuple(self._opening())
        clocks = tuple(timer for timer in self._timers() if timer.lull_after is None)
        if interlude := self.interlude:
            prompt = interlude.prompt()
            if isinstance(interlude, offers.Offer):  # Only an offer leaves the clocks running.
                prompt = prompt.but(board=board, timers=clocks + prompt.timers)
            else:
                prompt = prompt.but(board=prompt.board + board, timers_on_hold=clocks)
            if isinstance(interlude, challenges.HandOut):  # The Question is read after these.
                return prompt
            return prompt.but(lines=lines, asks=(*prompt.asks, *queue.card_asks(state)))
        challenged = [(state.seat(play.target).players, play.card) for play in state.challenges]
        asks = (*self._asks(), *queue.card_asks(state))
        return Prompt(
            key="",
            step="time-up" if now.clock == "asking" else "talk",
            lines=lines,
            recap=(line("the_question", card=question.text),),
            asks=asks,
            timers=() if now.swap_wanted else tuple(self._timers()),
            conversation=all(ask.optional for ask in asks if ask.call is not None),
            board=board,
            cards=(question, *(card for _, card in challenged)),
            bannable=(
                (THE_QUESTION, question),
                *((player_choice(state.table, names), card) for names, card in challenged),
            ),
            notes=dict(self._own_challenges()),
        )

    def standing(self) -> tuple[Ask, ...]:
        return (*queue.standing_asks(self.state), *challenges.standing_asks(self.state))

    def answer(self, answer: Answer) -> State:
        state = self.state
        own = state.seat_of(answer.by).id if answer.by in state.names and answer.by else None
        match answer.ask.kind:
            case "action-card":
                seat = state.seat_of(answer.ask.who[0])
                return queue.play_card(state, seat.id, seat.card(answer.choice))
            case "play-action":
                return queue.request(state, *queue.ends(answer.choice))
            case "action-back":
                who = answer.ask.who
                return queue.take_back(state, state.seat_of(who[0]).id if who else None)
            case challenges.SWAP | challenges.WHOSE:
                return challenges.swap(state, answer.choice, answer.by)
        if interlude := self.interlude:
            return interlude.answer(answer)
        match answer.choice:
            case NOW.id:
                return actions.begin(state)
            case ACTION.id:
                return queue.request(state, own)
            case PASS.id:
                return self._next_turn()
            case MORE_TIME.id:
                return self._extended()
        return state.noting(clock="ended")

    def signal(self, control: Control) -> State | None:
        state, now = self.state, self.now
        if now.swap_wanted and control in (Control.SKIP, Control.NEXT):
            return challenges.swap(state, NEVER_MIND.id, None)
        if control == Control.MORE_TIME:
            return self.more_time()
        if interlude := self.interlude:
            return interlude.signal(control)
        if control == Control.NEXT and self._taking_turns:
            return self._next_turn()
        if control == Control.NEXT or (control == Control.SKIP and now.clock == "asking"):
            return state.noting(clock="ended")
        return super().signal(control)

    def more_time(self, seconds: int = 0) -> State | None:
        """Restarts a clock that has run out. While it runs, the session adds to it instead."""
        return None if self.now.clock == "running" else self._extended(seconds)

    def skip_card(self) -> State | None:
        return self._another_question() if self.state.piles["question"] else None

    def replace(self, card: Card) -> State:
        state, action, can_draw = self.state, self.now.action, self.state.piles[card.type]
        if card.id == self.now.question.id and (can_draw or state.agenda):
            return self._another_question()
        if can_draw and action and action.card and action.card.id == card.id:
            return actions.Perform(state, self.settings).replace(card)
        return challenges.swapped(state, card) if can_draw else super().replace(card)

    def time_up(self, timer: str) -> State:
        state = self.state
        if self.now.action or timer == LAPSE:
            return self.interlude.time_up(timer) if self.interlude else state
        match timer:
            case offers.KIND:
                return offers.make(state)
            case offers.CUT_OFF:
                return state.noting(offers_left=0)
            case "turn":
                return self._next_turn()
            case "queue":
                return actions.begin(state)
            case "cue":
                return state.saying(line("action_waiting"))
            case FOLLOW_UP.name:
                follow_up = line("follow_up", card=self.now.question.follow_up)
                return state.noting(followed_up=True).saying(follow_up)
            case "round" if state.table.reach.microphone:
                return state.noting(clock="lull")
        return state.noting(clock="asking").saying(line("time_is_up"))

    def settle(self) -> State:
        state = challenges.settle(queue.without_absentees(self.state))
        while True:
            if action := state.talk.action:
                state = actions.settle(state, action)
            now = state.talk
            if now.action or not now.queue or now.clock in ("running", "lull"):
                return offers.settle(state)
            state = actions.begin(state)  # The talk is over, so there is no lull to wait for.

    def done(self) -> bool:
        return self.now.clock == "ended" and not self.now.action

    def leave(self) -> State:
        return super().leave().saying(line("after_talk"))

    def _another_question(self) -> State:
        state, old = self.state, self.now.question
        state = _next_topic(state, from_pile=bool(state.piles["question"]))
        if challenges.unread(state):  # The old one was never read.
            return state.discard(old)
        return state.discard(old).noting(redrawn=True).saying(line("another_question"))

    def _extended(self, seconds: int = 0) -> State:
        count = self.now.extensions + 1
        state = self.state.answered(clock="running", extensions=count, extra_seconds=seconds)
        more = line("more_time", seconds=seconds or round(self.settings.more_seconds))
        return state.saying(more)

    def _opening(self) -> Iterator[Line]:
        """The Question comes last, so that it is in their ears when they start."""
        state, settings = self.state, self.settings
        if state.table.reach.voice:
            yield line("how_talk")
        if settings.turn_seconds:
            yield line("how_turns", seconds=round(settings.turn_seconds))
        if not self.now.redrawn:
            by_right = state.is_here(self._submitter) or settings.turn_seconds
            key = "opens" if by_right else "anyone_opens"
            yield line(key, self._speakers[0].players, number=state.round)
        yield line("question", card=self.now.question.text)

    def _own_challenges(self) -> Iterator[tuple[str, Line]]:
        for seat in self.state.seats:
            cards = [play.card.text for play in self.state.challenges if play.target == seat.id]
            note = line("note_challenge", count=len(cards), card=" ".join(cards))
            yield from ((name, note) for name in seat.players if cards)

    @property
    def _submitter(self) -> int | None:
        return self.now.topic.by if self.now.topic else None

    @property
    def _speakers(self) -> tuple[Seat, ...]:
        """The seats in speaking order: from the Question's submitter, or a rotating seat."""
        seats, by = self.state.seats, self._submitter
        ids = [seat.id for seat in seats]
        first = ids.index(by) if by in ids else (self.state.round - 1) % len(ids)
        return seats[first:] + seats[:first]

    @property
    def _taking_turns(self) -> bool:
        unspoken = self.now.turn < len(self.state.seats)
        return bool(self.settings.turn_seconds) and unspoken and self.now.clock == "running"

    def _next_turn(self) -> State:
        turn = self.now.turn + 1
        waiting = self._speakers[turn:]
        call = line("your_turn", waiting[0].players) if waiting else line("open_floor")
        return self.state.noting(turn=turn).saying(call)

    def _requests(self) -> Iterator[Choice]:
        state = self.state
        if "action" in state.rules.dealt:
            yield ACTION.unlisted() if all(map(state.picks_cards, state.seats)) else ACTION
        if state.challenges:
            yield replying(CHALLENGES, *challenge_lines(state))
        yield replying(QUESTION, line("the_question", card=self.now.question.text))
        if self._taking_turns:
            yield PASS

    def _asks(self) -> Iterator[Ask]:
        state, now = self.state, self.now
        key, requests = f"{state.beat}:{now.extensions}", tuple(self._requests())
        if now.swap_wanted:
            yield challenges.whose(state)
        elif now.clock == "asking":
            choices = (MOVE_ON_AT_TIME_UP, MORE_TIME, *map(Choice.unlisted, requests))
            call = (line("call_time_up"),)
            yield Ask(f"{key}:up", "time-up", state.names, line("time_up"), choices, call=call)
        else:
            if now.queue and not state.table.reach.microphone:
                yield self._play_now((MOVE_ON, *requests))
            key = f"{key}:talk:{now.turn}:{now.requests}"
            yield quiet_ask(key, "talk", state.names, line("talk"), (MOVE_ON, *requests))

    def _play_now(self, requests: tuple[Choice, ...]) -> Ask:
        state, first = self.state, self.now.queue[0]
        seat = state.seat(first.by) if first.by is not None else None
        return Ask(
            f"{state.beat}:now:{first.card and first.card.id}",
            "action-now",
            seat.players if seat else state.names,
            line("in_line"),
            (NOW, *map(Choice.unlisted, requests)),
            call=None if seat and state.has_phone(seat) else (line("call_now"),),
        )

    def _timers(self) -> Iterator[Timer]:
        now, settings = self.now, self.settings
        # After an undo the same beat may have another Question, which gets a fresh clock.
        topic = f"{self.state.beat}:{now.question.id}"
        key = f"{topic}:{now.extensions}"
        if now.clock == "running":
            extra = now.extra_seconds or settings.more_seconds
            seconds = extra if now.extensions else pacing.round_seconds(self.state, settings)
            if seconds:
                clock = Timer("round", key, seconds, more=settings.more_seconds, chimes=True)
                yield from (clock, *offers.cut_off(self.state, clock))
            if self._taking_turns:
                yield Timer("turn", f"{topic}:{now.turn}", settings.turn_seconds)
        if now.queue and self.state.table.reach.microphone and settings.lull_seconds:
            between, most = settings.lull_seconds, MOST_CUES * settings.lull_seconds
            yield Timer("queue", key, most, lull_after=RESTART_SECONDS, lull_for=LULL_SECONDS)
            yield Timer("cue", key, between, lull_after=between)
        elif now.queue:
            yield Timer("queue", key, settings.lull_seconds, lull_after=RESTART_SECONDS)
        elif now.clock == "lull":
            yield Timer("lull", key, settings.lull_seconds, lull_after=0)
        elif now.clock == "running" and not self._taking_turns:
            if self._may_follow_up:
                yield replace(FOLLOW_UP, key=key)
            yield from offers.timers(self.state, pacing.round_seconds(self.state, settings))

    @property
    def _may_follow_up(self) -> bool:
        now, reach = self.now, self.state.table.reach
        has_one = bool(now.question.follow_up) and not now.followed_up
        return has_one and reach.microphone and not reach.brief


def _next_topic(state: State, *, from_pile: bool) -> State:
    """Starts the talk on a Question from the pile, or else on the agenda's first."""
    if from_pile:
        (card,), state = state.draw("question")
        topic = TalkingPoint(card)
    else:
        topic, state = state.agenda[0], state.but(agenda=state.agenda[1:])
    fresh = state.noting(topic=topic, clock="running", extensions=0, turn=0, followed_up=False)
    return fresh.next_beat()
