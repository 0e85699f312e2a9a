"""Choosing the Questions: by submission and secret ballot, or by a show of fingers."""

from collections import Counter

from host.core.cards import Card, of_type
from host.core.controls import Control
from host.core.moves import Answer
from host.core.phrases import NUMBERS
from host.core.piles import shuffled
from host.core.prompts import Ask, Choice, Prompt, card_choices
from host.core.views import BoardItem
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.state import ROUNDS, Seat, State, Topic, Vote, card_in, line

BOARD_SIZE = 6
VOTE_CARDS = {"yes": 3, "no": 2, "veto": 1}
VOTES_TO_PLAY = 3

DEAL = Choice("deal", "Deal for us", ("deal", "deal for us", "no phones"))
VETO = Choice("veto", "Veto", ("veto",))
FINGERS = (
    Choice("1", "First", ("first", "the first", "the first one", "one", "number one")),
    Choice("2", "Second", ("second", "the second", "the second one", "two", "number two")),
)


class Submit(Phase):
    """Each seat submits one of its three Questions and discards the rest."""

    def enter(self, state: State) -> State:
        for seat in state.seats:
            cards, state = state.draw("question", ROUNDS)
            state = state.give(seat.id, *cards)
        return state

    def prompt(self, state: State) -> Prompt:
        asks = [
            Ask(
                f"{state.beat}:{seat.id}",
                "submit",
                seat.players,
                line("pick_question"),
                card_choices(of_type(seat.hand, "question")),
                optional=not state.has_phone(seat),
                secret=True,
            )
            for seat in state.unfinished
        ]
        if names := tuple(name for seat in _phoneless(state) for name in seat.players):
            call = (line("call_deal", names),)
            asks.append(Ask(f"{state.beat}:deal", "deal", names, line("deal"), (DEAL,), call=call))
        lines = (line("submit"),) if any(map(state.has_phone, state.seats)) else ()
        return Prompt(key="", step="submit", lines=lines, asks=tuple(asks))

    def answer(self, state: State, answer: Answer) -> State:
        if answer.ask.kind == "deal":
            return _submit_for(state, _phoneless(state))
        seat = state.seat_of(answer.ask.who[0])
        return _submit(state, seat, card_in(seat, answer.choice))

    def skip(self, state: State) -> State | None:
        return _submit_for(state, state.unfinished) if state.nudged else None


class Ballot(Phase):
    """Each seat secretly plays three of its six vote cards."""

    def enter(self, state: State) -> State:
        cards, state = state.draw("question", BOARD_SIZE - len(state.board))
        # Shuffled, so that a position doesn't tell whose Question it is.
        return state.but(board=shuffled([*state.board, *map(Topic, cards)], state.seed))

    def prompt(self, state: State) -> Prompt:
        called = next(iter(_phoneless(state)), None)
        asks = tuple(_ballot_ask(state, seat, aloud=seat == called) for seat in state.unfinished)
        lines = (
            line("ballot"),
            *(line("on_board", number=n, card=card.text) for n, card in _numbered(state)),
            line("how_ballot"),
        )
        return _board_prompt(state, Prompt(key="", step="ballot", lines=lines, asks=asks))

    def answer(self, state: State, answer: Answer) -> State:
        seat = state.seat_of(answer.ask.who[0])
        kind, position = answer.choice.split(":")
        state = state.but(votes=(*state.votes, Vote(seat.id, kind, int(position))), nudged=False)
        return state.finishing(seat) if _played(state, seat).total() == VOTES_TO_PLAY else state

    def skip(self, state: State) -> State | None:
        missing = _phoneless(state)[:1] or state.unfinished
        return state.finishing(*missing) if state.nudged else None

    def leave(self, state: State) -> State:
        count = Counter((vote.position, vote.kind) for vote in state.votes)

        def rank(position: int) -> tuple[int, int, bool]:
            yes, no = count[position, "yes"], count[position, "no"]
            return no - yes, -yes, state.board[position - 1].by is None

        # The sort is stable, so what is still tied keeps the order of the seeded shuffle.
        survivors = sorted((n for n, _ in _numbered(state) if not count[n, "veto"]), key=rank)
        ranked = tuple(state.board[position - 1] for position in survivors)
        state = state.discard(*(topic.card for topic in ranked[ROUNDS:]))
        state = state.retire(*(card for n, card in _numbered(state) if count[n, "veto"]))
        return state.but(agenda=ranked[:ROUNDS], board=(), votes=()).saying(line("votes_in"))


class ShowOfFingers(Phase):
    """The host reads two Questions, and the table picks one."""

    def enter(self, state: State) -> State:
        cards, state = state.draw("question", len(FINGERS))
        return state.but(board=tuple(map(Topic, cards))).next_beat()

    def prompt(self, state: State) -> Prompt:
        first, second = (topic.card.text for topic in state.board)
        can_redraw = len(state.piles["question"]) >= len(FINGERS)
        ask = Ask(
            str(state.beat),
            "question",
            state.names,
            line("which_question"),
            (*FINGERS, VETO) if can_redraw else FINGERS,
            call=(line("call_question"),),
        )
        lines = (line("two_questions", first=first, second=second),)
        return _board_prompt(state, Prompt(key="", step="ballot", lines=lines, asks=(ask,)))

    def answer(self, state: State, answer: Answer) -> State:
        if answer.choice == VETO.id:
            # Both go, so that nobody has to say which one they minded.
            state = state.retire(*(topic.card for topic in state.board))
            return self.enter(state.saying(line("vetoed")))
        winner = state.board[int(answer.choice) - 1]
        state = state.discard(*(topic.card for topic in state.board if topic != winner))
        chosen = line("chosen", which=FINGERS[int(answer.choice) - 1].phrases[0])
        return state.but(agenda=(winner,), board=()).saying(chosen)

    def signal(self, state: State, control: Control) -> State | None:
        if control == Control.NEXT:
            return self.answer(state, Answer(self.prompt(state).asks[0], FINGERS[0].id))
        return super().signal(state, control)

    def skip(self, state: State) -> State:
        state = state.discard(*(topic.card for topic in state.board))
        return self.enter(state.saying(line("two_more")))

    def done(self, state: State) -> bool:
        return not state.board


def _phoneless(state: State) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.unfinished if not state.has_phone(seat))


def _submit(state: State, seat: Seat, card: Card) -> State:
    for held in of_type(seat.hand, "question"):
        state = state.take(seat.id, held)
        state = state if held == card else state.discard(held)
    board = sorted((*state.board, Topic(card, seat.id)), key=lambda topic: topic.by or 0)
    return state.but(board=tuple(board)).finishing(seat)


def _submit_for(state: State, seats: tuple[Seat, ...]) -> State:
    for seat in seats:
        state = _submit(state, seat, of_type(seat.hand, "question")[0])
    return state


def _played(state: State, seat: Seat) -> Counter[str]:
    return Counter(vote.kind for vote in state.votes if vote.seat == seat.id)


def _ballot_ask(state: State, seat: Seat, *, aloud: bool) -> Ask:
    played = _played(state, seat)
    choices = tuple(
        Choice(
            f"{kind}:{n}",
            f"{kind.title()} on {n}",
            (f"{kind} on {NUMBERS[n]}", f"{kind} {NUMBERS[n]}"),
        )
        for kind, held in VOTE_CARDS.items()
        if played[kind] < held
        for n, _ in _numbered(state)
    )
    left = VOTES_TO_PLAY - played.total()
    call = line("call_next_vote", left=left) if played else line("call_vote", seat.players)
    return Ask(
        f"{state.beat}:{seat.id}:{left}",
        "ballot",
        seat.players,
        line("play_vote", left=left),
        choices,
        call=(call,) if aloud else None,
        hint=line("vote_hint", seat.players),
        secret=True,
    )


def _numbered(state: State) -> list[tuple[int, Card]]:
    return [(number, topic.card) for number, topic in enumerate(state.board, 1)]


def _board_prompt(state: State, prompt: Prompt) -> Prompt:
    numbered = _numbered(state)
    names = FINGERS if len(numbered) == len(FINGERS) else None
    return prompt.but(
        board=tuple(BoardItem(card.id, card.text, str(n)) for n, card in numbered),
        cards=tuple(card for _, card in numbered),
        bannable=tuple(
            (names[n - 1] if names else Choice(str(n), str(n), (NUMBERS[n],)), card)
            for n, card in numbered
        ),
    )
