"""Choosing the Questions: by a show of fingers, or as printed, by submission and ballot."""

from collections import Counter
from typing import TypeVar

from msgspec.structs import replace

from host.core.cards import Card, of_type
from host.core.controls import Control
from host.core.lines import Lines
from host.core.moves import Answer
from host.core.phrases import NUMBERS
from host.core.piles import shuffled
from host.core.prompts import Ask, Choice, Prompt, card_choices
from host.core.subjects import telling_words
from host.core.views import BoardItem, BoardMark
from host.games.mixed_company import book, dealing, label, line, screens
from host.games.mixed_company.phases.phase import Phase
from host.games.mixed_company.pieces import ROUNDS, Seat, TalkingPoint, Vote, names_at
from host.games.mixed_company.progress import Choosing, ShowingFingers, Submitting, Voting
from host.games.mixed_company.state import State

BOARD_SIZE = 6
VOTE_CARDS = {"yes": 3, "no": 2, "veto": 1}
VOTES_TO_PLAY = 3

DEAL = book.choice("deal")
FINGERS = (book.choice("1"), book.choice("2"))
VETO, TIE = book.choice("veto"), book.spoken("tie")
OPENING_WORDS = 30  # For the first two Questions, which share a turn with the greeting.


Board = TypeVar("Board", bound=Choosing)


class ChooseQuestions(Phase[Board]):
    """What the two kinds of vote share: numbered Questions on the board."""

    @property
    def numbered(self) -> list[tuple[int, Card]]:
        return list(enumerate(self.now.cards, 1))

    def board_prompt(self, lines: Lines, asks: tuple[Ask, ...], names: list[Choice]) -> Prompt:
        """A prompt that shows the board. `names` are how guests pick out a Question to ban."""
        return Prompt(
            key="",
            step="ballot",
            lines=lines,
            asks=asks,
            board=tuple(BoardItem(card.id, card.text, str(n)) for n, card in self.numbered),
            cards=self.now.cards,
            bannable=tuple(zip(names, self.now.cards, strict=True)),
        )

    def replace(self, card: Card) -> State:
        state = super().replace(card)
        return state if state.phase == self.now else state.next_beat()


class ShowOfFingers(ChooseQuestions[ShowingFingers]):
    """The host reads two Questions, and the table picks one."""

    def enter(self) -> State:
        return _drawn(self.state)

    def prompt(self) -> Prompt:
        state, (first, second) = self.state, self.now.cards
        # Guests also pick a Question by a word that the other one lacks: "the toy one".
        telling = telling_words(first, second), telling_words(second, first)
        picks = [finger.filling(word=words) for finger, words in zip(FINGERS, telling, strict=True)]
        can_redraw = len(state.piles["question"]) >= len(FINGERS)
        ask = Ask(
            str(state.beat),
            "question",
            state.names,
            line("which_question"),
            (*picks, VETO, TIE) if can_redraw else (*picks, TIE),
            call=(line("call_question"),),
        )
        both = line("two_questions", first=first.text, second=second.text)
        lines = (both, line("fingers"), line("countdown"))
        return self.board_prompt(lines, (ask,), picks)

    def answer(self, answer: Answer) -> State:
        if answer.choice == VETO.id:
            # Both go, so that nobody has to say which one they minded.
            return _drawn(self.state.retire(*self.now.cards).saying(line("vetoed")))
        if answer.choice == TIE.id:
            return self._chosen(1, "tied")  # The two were drawn by chance.
        return self._chosen(int(answer.choice))

    def signal(self, control: Control) -> State | None:
        return self._chosen(1) if control == Control.NEXT else super().signal(control)

    def skip_card(self) -> State:
        return _drawn(self.state.discard(*self.now.cards).saying(line("two_more")))

    def done(self) -> bool:
        return bool(self.state.agenda)

    def _chosen(self, number: int, told: str = "chosen") -> State:
        winner = self.now.board[number - 1]
        state = self.state.noting(board=tuple(t for t in self.now.board if t != winner))
        which = FINGERS[number - 1].phrases[0]
        return state.but(agenda=(winner,)).saying(line(told, which=which))


class Submit(Phase[Submitting]):
    """Each seat submits one of its three Questions and discards the rest."""

    def prompt(self) -> Prompt:
        state = self.state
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
        if names := names_at(state.to_call):
            key = "call_deal_aloud" if state.table.reach.phones_off else "call_deal"
            call = (line(key, names),)
            asks.append(Ask(f"{state.beat}:deal", "deal", names, line("deal"), (DEAL,), call=call))
        lines = (line("submit"),) if any(map(state.has_phone, state.seats)) else ()
        notes = screens.waiting_notes(state)
        return Prompt(key="", step="submit", lines=lines, asks=tuple(asks), notes=notes)

    def answer(self, answer: Answer) -> State:
        if answer.ask.kind == "deal":
            return _submit_for(self.state, self.state.to_call)
        seat = self.state.seat_of(answer.ask.who[0])
        return _submit(self.state, seat, seat.card(answer.choice))

    def skip_people(self) -> State:
        return _submit_for(self.state, self.state.unfinished)

    def settle(self) -> State:
        """Deals to whoever has no Questions, and passes over a seat if the pile has run out."""
        state = dealing.deal(self.state, _empty_handed(self.state), "question", ROUNDS)
        return state.finishing(*_empty_handed(state)) if _empty_handed(state) else state


class Ballot(ChooseQuestions[Voting]):
    """Each seat secretly plays three of its six vote cards."""

    def enter(self) -> State:
        submitted, extra = self.state.agenda[:BOARD_SIZE], self.state.agenda[BOARD_SIZE:]
        state = self.state.discard(*(topic.card for topic in extra)).but(agenda=())
        cards, state = state.draw("question", BOARD_SIZE - len(submitted))
        # Shuffled, so that a position doesn't tell whose Question it is.
        state = state.noting(board=shuffled([*submitted, *map(TalkingPoint, cards)], state.seed))
        can_see_it = all(map(state.has_phone, state.seats)) and not state.table.reach.phones_off
        return state.saying(*[line("ballot_by_phone")] if can_see_it else _reading(state))

    def prompt(self) -> Prompt:
        state = self.state
        asks = tuple(self._ask(seat, aloud=seat in state.to_call[:1]) for seat in state.unfinished)
        names = [Choice(str(n), str(n), (NUMBERS[n],)) for n, _ in self.numbered]
        notes = {
            name: line("note_votes", votes=self._played(seat))
            for seat in state.seats
            if self._played(seat)
            for name in seat.players
        }
        prompt = self.board_prompt((line("how_ballot"),), asks, names)
        marks = {name: self._marks(seat) for seat in state.seats for name in seat.players}
        return prompt.but(notes=notes, marks=marks, recap=_reading(state))

    def replace(self, card: Card) -> State:
        state = super().replace(card)
        return state.saying(*(each for each in _reading(state) if each not in _reading(self.state)))

    def answer(self, answer: Answer) -> State:
        seat = self.state.seat_of(answer.ask.who[0])
        kind, position = answer.choice.split(":")
        held = self._held(seat)
        if kind == "veto" and not held[kind]:
            kind = "no"  # To refuse a second veto aloud would give away the first.
        if not held[kind]:
            return self.state.saying(line("no_more_noes"))
        vote = Vote(seat.id, kind, int(position))
        state = self.state.answered(votes=(*self.now.votes, vote))
        return state.finishing(seat) if self._left(seat) == 1 else state

    def skip_people(self) -> State:
        return self.state.finishing(*(self.state.to_call[:1] or self.state.unfinished))

    def leave(self) -> State:
        count = Counter((vote.position, vote.kind) for vote in self.now.votes)
        state = self.state.retire(*(card for n, card in self.numbered if count[n, "veto"]))

        def rank(position: int) -> tuple[int, int, bool]:
            yes, no = count[position, "yes"], count[position, "no"]
            return no - yes, -yes, self.now.board[position - 1].by is None

        # The sort is stable, so what is still tied keeps the order of the seeded shuffle.
        survivors = sorted((n for n, c in self.numbered if c.id not in state.retired), key=rank)
        ranked = tuple(self.now.board[position - 1] for position in survivors)
        state = state.discard(*(topic.card for topic in ranked[ROUNDS:]))
        replacements, state = state.draw("question", max(0, ROUNDS - len(ranked)))
        agenda = (*ranked[:ROUNDS], *map(TalkingPoint, replacements))
        return state.but(agenda=agenda).saying(line("votes_in"))

    def _votes(self, seat: Seat) -> list[Vote]:
        return [vote for vote in self.now.votes if vote.seat == seat.id]

    def _left(self, seat: Seat) -> int:
        return VOTES_TO_PLAY - len(self._votes(seat))

    def _held(self, seat: Seat) -> Counter[str]:
        return Counter(VOTE_CARDS) - Counter(vote.kind for vote in self._votes(seat))

    def _played(self, seat: Seat) -> Lines:
        return tuple(line(f"vote_{v.kind}", number=v.position) for v in self._votes(seat))

    def _marks(self, seat: Seat) -> tuple[BoardMark, ...]:
        return tuple(
            BoardMark(self.now.cards[vote.position - 1].id, label(f"mark_{vote.kind}"))
            for vote in self._votes(seat)
        )

    def _ask(self, seat: Seat, *, aloud: bool) -> Ask:
        # A spoken ask is public, so it offers every card, whatever the seat has played.
        held, left = VOTE_CARDS if aloud else self._held(seat), self._left(seat)
        cards = tuple(line(f"held_{kind}", count=count) for kind, count in held.items())
        text = line("play_vote_aloud" if aloud else "play_vote", left=left, held=cards)
        call = "call_vote" if left == VOTES_TO_PLAY else "call_next_vote"
        return Ask(
            f"{self.state.beat}:{seat.id}:{left}",
            "ballot",
            seat.players,
            text,
            tuple(_vote_choice(kind, n) for kind in held for n, _ in self.numbered),
            call=(line(call, seat.players, left=left),) if aloud else None,
            hint=line("vote_hint", seat.players),
            secret=True,
        )


def _reading(state: State) -> Lines:
    numbered = enumerate(state.phase.cards, 1)
    return line("ballot"), *(line("on_board", number=n, card=card.text) for n, card in numbered)


def _vote_choice(kind: str, position: int) -> Choice:
    text = label(f"vote_{kind}", number=position)
    choice = book.numbered(f"{kind}:{position}", text, f"vote-{kind}", position, like=kind)
    return replace(choice, short=label(f"mark_{kind}"))


def _empty_handed(state: State) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.unfinished if not of_type(seat.hand, "question"))


def _submit(state: State, seat: Seat, card: Card) -> State:
    for held in of_type(seat.hand, "question"):
        state = state.take(seat.id, held)
        state = state if held == card else state.discard(held)
    submitted = sorted(
        (*state.agenda, TalkingPoint(card, seat.id)), key=lambda topic: topic.by or 0
    )
    return state.but(agenda=tuple(submitted)).finishing(seat)


def _submit_for(state: State, seats: tuple[Seat, ...]) -> State:
    for seat in seats:
        state = _submit(state, seat, of_type(seat.hand, "question")[0])
    return state


def _drawn(state: State) -> State:
    """Puts two Questions on the board. In round 1 they are short, if the pile allows."""
    cards, state = state.draw("question")
    pile, room = state.piles["question"], OPENING_WORDS - len(cards[0].text.split())
    if pile:
        second, pile = pile.draw_one(lambda c: state.round > 1 or len(c.text.split()) <= room)
        cards, state = (*cards, second), state.with_pile("question", pile)
    return state.noting(board=tuple(map(TalkingPoint, cards))).next_beat()
