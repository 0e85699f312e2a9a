"""Hands each thing that a guest was understood to mean to the part that does it."""

from dataclasses import dataclass
from functools import partial

from host.core.controls import SKIP_THE_CARD, Control
from host.core.moves import Answer
from host.core.sound import Recorded
from host.session.dialogue.controls import Controls
from host.session.dialogue.meanings import Meaning, Sort, Wish, meanings_of
from host.session.dialogue.seating import Seating
from host.session.dialogue.steering import TABLE, Steering
from host.session.input.answers import Answers
from host.session.input.intent import intended
from host.session.input.vocabulary import Vocabulary
from host.session.language.quantities import seconds_in
from host.session.moves.undoing import Undoing
from host.session.state import History


@dataclass
class Deeds:
    _history: History
    _undoing: Undoing
    _seating: Seating
    _steering: Steering
    _controls: Controls
    _vocabulary: Vocabulary
    _answers: Answers

    def act(self, phrase: str, meanings: list[Meaning], *, cut_short: bool = False) -> None:
        """Does each meaning in turn, since one answer may open the ask for the next."""
        wish = Wish(phrase, cut_short=cut_short, newcomer=partial(self._newcomer, phrase))
        meanings = intended(phrase, meanings, self._history)
        while meanings:
            meaning = self._vocabulary.resolved(meanings.pop(0))
            if meaning.sort is Sort.CONTROL:
                self._answers.report(phrase, meaning)
                card_only = meaning.where == "card" or phrase == SKIP_THE_CARD
                control = Control.SKIP_CARD if card_only else Control(meaning.id)
                self._controls.obey(control, wish._replace(topic=meaning.where))
            elif meaning.sort is Sort.EARLIER:
                self._answers.report(phrase, meaning)
                which = int(meaning.where) if meaning.where.isdigit() else None
                self._undoing.correct(which, meaning.id)
            elif meaning.sort is Sort.NAME:
                names = self._vocabulary.understanding.details(phrase, meaning.id).newcomers
                self._answers.seat(Recorded(0, "", others=names))
            elif meaning.sort is Sort.WHO:
                self._ask_who(meaning.id, phrase)
            elif answer := self._vocabulary.answer_to(meaning):
                if not wish.follows:
                    self._answers.accept(phrase, meaning, answer.ask)
                self._give(answer, meaning, meanings, wish)
            wish = wish._replace(follows=True)

    def _give(self, answer: Answer, meaning: Meaning, rest: list[Meaning], wish: Wish) -> None:
        if answer.choice == Control.MORE_TIME and seconds_in(wish.said):
            self._controls.obey(Control.MORE_TIME, wish)
        elif meaning.sort is Sort.CHOICE:
            self._answers.give(answer)
        elif answer.ask is TABLE:
            self._controls.grant(answer.choice, wish)
        else:
            together = [answer]
            while rest and not self._history.in_lobby:
                more = self._vocabulary.answer_to(rest[0])
                if more is None or more.ask is TABLE:
                    break
                together.append(more)
                del rest[0]
            self._steering.answer(*together, wish=wish)

    def _newcomer(self, phrase: str, kind: str) -> str | None:
        return next(iter(self._vocabulary.understanding.details(phrase, kind).newcomers), None)

    def _ask_who(self, kind: str, phrase: str) -> None:
        """Learns what the table calls someone, and then does what was asked."""

        def carry_on() -> None:
            if meaning := self._vocabulary.understanding.meaning_as(kind, phrase):
                self.act(phrase, meanings_of(meaning))

        if nickname := self._vocabulary.understanding.details(phrase, kind).stranger:
            self._seating.who_is(nickname, carry_on)
