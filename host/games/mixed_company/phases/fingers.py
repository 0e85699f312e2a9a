"""Choosing a round's Question by a show of fingers."""

from host.core.cards import Card
from host.core.controls import Control
from host.core.moves import Answer
from host.core.prompts import Ask, Choice, Prompt
from host.core.subjects import telling_words
from host.games.mixed_company.phases.choosing import ChooseQuestions
from host.games.mixed_company.pieces import Topic
from host.games.mixed_company.progress import ShowingFingers
from host.games.mixed_company.state import State
from host.games.mixed_company.words import choice, line, speech_only

FINGERS = (choice("1"), choice("2"))
VETO, TIE = choice("veto"), speech_only("tie")
OPENING_WORDS = 30  # For the first two Questions, which share a turn with the greeting.


class ShowOfFingers(ChooseQuestions[ShowingFingers]):
    """The host reads two Questions, and the table picks one."""

    def enter(self) -> State:
        return _drawn(self.state)

    def prompt(self) -> Prompt:
        state, (first, second) = self.state, self.now.cards
        picks = [_pick(FINGERS[0], first, second), _pick(FINGERS[1], second, first)]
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


def _drawn(state: State) -> State:
    cards, state = state.draw("question")
    pile, room = state.piles["question"], OPENING_WORDS - len(cards[0].text.split())
    if pile:
        second, pile = pile.draw_one(lambda c: state.round > 1 or len(c.text.split()) <= room)
        cards, state = (*cards, second), state.with_pile("question", pile)
    return state.noting(board=tuple(map(Topic, cards))).next_beat()


def _pick(finger: Choice, card: Card, rival: Card) -> Choice:
    """Guests also pick a Question by a word that the other one lacks: "the toy one"."""
    return finger.filling(word=telling_words(card, rival))
