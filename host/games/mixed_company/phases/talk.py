"""The conversation. It belongs to the guests: the host speaks only when woken, or at a lull."""

from collections.abc import Iterator

from host.core.cards import of_type
from host.core.controls import Control
from host.core.lines import Line
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Prompt, Timer, card_choices, player_choice
from host.core.views import BoardItem
from host.games.mixed_company.commentary import challenge_lines
from host.games.mixed_company.phases import actions
from host.games.mixed_company.phases.giving import deal_challenges
from host.games.mixed_company.phases.jury import CHALLENGES, challenge_board
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.state import Seat, State, Topic, card_in, line

MOVE_ON = Choice("move-on", "Move on", ("move on", "let's move on"))
MORE_TIME = Choice("more-time", "More time", ("more time", "more time please"))
ACTION = Choice("action", "Play an Action", ("action", "play an action"))
QUESTION = Choice("question", "Read the Question", ("what's the question", "what is the question"))
PASS = Choice("pass", "Next speaker", ("next speaker", "I'm done"))
NOW = Choice("now", "Play it now", ("now", "play it now"))

LULL = 1.5  # The least wait for one: the guests need a moment to start talking again.


class Talk(Phase):
    def enter(self, state: State) -> State:
        if state.way == "voice":
            state = deal_challenges(state).saying(line("challenges"))
        return _next_topic(state.saying(*challenge_lines(state)))

    def prompt(self, state: State) -> Prompt:
        question = _topic(state).card
        board = (BoardItem(question.id, question.text, "Question"), *challenge_board(state))
        lines = tuple(self._opening(state))
        if state.action:
            prompt = actions.prompt(state, state.action, self.settings)
            asks = (*prompt.asks, *_action_cards(state))
            return prompt.but(lines=lines, asks=asks, board=prompt.board + board)
        challenged = [(state.seat(play.target).players, play.card) for play in state.challenges]
        asks = (*self._asks(state), *_action_cards(state))
        return Prompt(
            key="",
            step="time-up" if state.clock == "asking" else "talk",
            lines=lines,
            recap=(line("the_question", card=question.text),),
            asks=asks,
            timers=tuple(self._timers(state)),
            conversation=all(ask.optional for ask in asks if ask.call is not None),
            board=board,
            cards=(question, *(card for _, card in challenged)),
            bannable=(
                (Choice("question", "The Question", ("the question", "question")), question),
                *((player_choice(state.table, names), card) for names, card in challenged),
            ),
        )

    def answer(self, state: State, answer: Answer) -> State:
        if answer.ask.kind == "action-card":
            seat = state.seat_of(answer.ask.who[0])
            return actions.queue(state, seat, card_in(seat, answer.choice))
        if state.action:
            return actions.answer(state, state.action, answer)
        match answer.choice:
            case NOW.id:
                return actions.begin(state)
            case ACTION.id:
                return actions.queue(state, state.seat_of(answer.by) if answer.by else None)
            case CHALLENGES.id:
                return state.saying(*challenge_lines(state))
            case QUESTION.id:
                return state.saying(line("the_question", card=_topic(state).card.text))
            case PASS.id:
                return _next_turn(state)
            case MORE_TIME.id:
                return self._extended(state)
        return state.but(clock="ended")

    def signal(self, state: State, control: Control) -> State | None:
        if control == Control.NEXT and state.action:
            performing = self.prompt(state).conversation
            return actions.performed(state, state.action) if performing else None
        if control == Control.NEXT:
            return _next_turn(state) if self._taking_turns(state) else state.but(clock="ended")
        if control == Control.MORE_TIME and state.clock in ("lull", "asking"):
            return self._extended(state)
        return super().signal(state, control)

    def skip(self, state: State) -> State | None:
        if state.action:
            return actions.skip(state, state.action)
        if state.clock == "asking":
            return state.but(clock="ended")
        skipped = _topic(state).card
        cards, state = state.discard(skipped).draw("question")
        return start_topic(state, Topic(cards[0])).saying(line("another_question"))

    def time_up(self, state: State, timer: str) -> State:
        if state.action:
            return actions.performed(state, state.action)
        if timer == "turn":
            return _next_turn(state)
        if timer == "queue":
            return actions.begin(state)
        waits = timer == "round" and state.table.reach.microphone
        return state.but(clock="lull" if waits else "asking")

    def settle(self, state: State) -> State:
        while True:
            if state.action:
                state = actions.settle(state, state.action)
            if state.action or not state.queue or state.clock in ("running", "lull"):
                return state
            state = actions.begin(state)  # The talk is over, so there is no lull to wait for.

    def done(self, state: State) -> bool:
        return state.clock == "ended" and not state.action

    def leave(self, state: State) -> State:
        return state.discard(_topic(state).card).but(topic=None)

    def _extended(self, state: State) -> State:
        state = state.but(clock="running", extensions=state.extensions + 1, nudged=False)
        return state.saying(line("more_time", seconds=round(self.settings.more_seconds)))

    def _opening(self, state: State) -> Iterator[Line]:
        topic = _topic(state)
        yield line("question", number=state.round, card=topic.card.text)
        if _all_pick_cards(state):
            yield line("how_actions_by_phone")
        elif state.table.reach.voice:
            yield line("how_talk" if state.way == "quick" else "how_actions")
        if self.settings.turn_seconds:
            yield line("how_turns", seconds=round(self.settings.turn_seconds))
        opener = _speakers(state)[0].players
        by_right = state.is_here(topic.by) or self.settings.turn_seconds
        yield line("opens" if by_right else "anyone_opens", opener)

    def _taking_turns(self, state: State) -> bool:
        unspoken = state.turn < len(state.seats)
        return bool(self.settings.turn_seconds) and unspoken and state.clock == "running"

    def _asks(self, state: State) -> Iterator[Ask]:
        key = f"{state.beat}:{state.extensions}"
        offered = {
            MOVE_ON: True,
            ACTION.unlisted() if _all_pick_cards(state) else ACTION: state.way != "quick",
            CHALLENGES: bool(state.challenges),
            QUESTION: True,
            PASS: self._taking_turns(state),
        }
        requests = tuple(choice for choice, on in offered.items() if on)
        if state.clock == "asking":
            choices = (MOVE_ON, MORE_TIME, *map(Choice.unlisted, requests[1:]))
            call = (line("call_time_up"),)
            yield Ask(f"{key}:up", "time-up", state.names, line("time_up"), choices, call=call)
            return
        if state.queue and not state.table.reach.microphone:
            yield _play_now(state, requests)
        # A request that changes something closes the ask, so that a retry can't count again.
        key = f"{key}:talk:{state.turn}:{state.actions_queued}"
        yield Ask(key, "talk", state.names, line("talk"), requests, True, call=())

    def _timers(self, state: State) -> Iterator[Timer]:
        # After an undo the same beat may have another Question, which gets a fresh clock.
        settings, topic = self.settings, f"{state.beat}:{_topic(state).card.id}"
        key = f"{topic}:{state.extensions}"
        if state.clock == "running":
            seconds = settings.more_seconds if state.extensions else settings.round_seconds
            if seconds:
                yield Timer("round", key, seconds, more=settings.more_seconds, chimes=True)
            if self._taking_turns(state):
                yield Timer("turn", f"{topic}:{state.turn}", settings.turn_seconds)
        if state.queue:
            yield Timer("queue", key, settings.lull_seconds, lull_after=LULL)
        elif state.clock == "lull":
            yield Timer("lull", key, settings.lull_seconds, lull_after=0)


def start_topic(state: State, topic: Topic) -> State:
    return state.but(topic=topic, clock="running", extensions=0, turn=0).next_beat()


def _next_topic(state: State) -> State:
    if state.agenda:
        return start_topic(state.but(agenda=state.agenda[1:]), state.agenda[0])
    cards, state = state.draw("question")
    return start_topic(state, Topic(cards[0]))


def _topic(state: State) -> Topic:
    assert state.topic, "a conversation starts with its Question"
    return state.topic


def _speakers(state: State) -> tuple[Seat, ...]:
    """From whoever submitted the Question, or else from a seat that rotates."""
    ids, by = [seat.id for seat in state.seats], _topic(state).by
    first = ids.index(by) if by in ids else (state.round - 1) % len(ids)
    return state.seats[first:] + state.seats[:first]


def _next_turn(state: State) -> State:
    state = state.but(turn=state.turn + 1)
    waiting = _speakers(state)[state.turn :]
    return state.saying(line("your_turn", waiting[0].players) if waiting else line("open_floor"))


def _all_pick_cards(state: State) -> bool:
    return all(map(state.picks_cards, state.seats))


def _play_now(state: State, requests: tuple[Choice, ...]) -> Ask:
    first = state.queue[0]
    seat = state.seat(first.by) if first.by is not None else None
    return Ask(
        f"{state.beat}:now:{first.card and first.card.id}",
        "action-now",
        seat.players if seat else state.names,
        line("in_line"),
        (NOW, *map(Choice.unlisted, requests)),
        call=None if seat and state.has_phone(seat) else (line("call_now"),),
    )


def _action_cards(state: State) -> Iterator[Ask]:
    for seat in filter(state.picks_cards, state.holding("action")):
        cards = card_choices(of_type(seat.hand, "action"))
        key = f"{state.beat}:{[choice.id for choice in cards]}"
        if state.clock != "ended":
            yield Ask(
                key, "action-card", seat.players, line("pick_action"), cards, True, secret=True
            )
