"""What comes of something that was heard: a deed, a check, a fitting no, or nothing at all."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from host.core.cards import RATINGS
from host.core.controls import CONTROL_PHRASES, SKIP_THE_CARD, Control
from host.core.lines import Line
from host.core.moves import Answer
from host.core.phrases import NO, YES
from host.core.sound import Heard, Missed, Recorded
from host.session.dialogue.controls import Controls
from host.session.dialogue.cues import EXPLAIN, asks_for_a_term, intended, plain_question
from host.session.dialogue.meanings import Meaning, Sort, Wish, meanings_of
from host.session.dialogue.seating import Seating
from host.session.dialogue.steering import TABLE, Steering
from host.session.input.answers import Answers
from host.session.input.attention import Attention
from host.session.input.vocabulary import Vocabulary
from host.session.language.quantities import seconds_in
from host.session.moves.undoing import Undoing
from host.session.output.announcer import Announcer
from host.session.output.retelling import options_at
from host.session.output.script import Script
from host.session.state import History, Mode, Modes
from host.session.wording import label, line

MISSES_ANSWERED = 2  # More at one question would be nagging at talk that isn't for the host.
CONFIRMATIONS = {"choice:yes": Sort.CONFIRM.value, "choice:no": Sort.DENY.value}


@dataclass
class Deeds:
    """Hands each thing that a guest was understood to mean to the part that does it."""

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


@dataclass
class Interpreter:
    """Decides whether the host was meant, and whether it is sure enough to act."""

    _history: History
    _modes: Modes
    _script: Script
    _announcer: Announcer
    _attention: Attention
    _vocabulary: Vocabulary
    _answers: Answers
    _deeds: Deeds

    def take(self, event: Heard | Missed | Recorded) -> None:
        match event:
            case Heard(replaces=True):
                self._answers.think_again(event)
            case Heard():
                self._heard(event)
            case Missed(withdraws=True):
                self._answers.withdraw(event.token)
            case Missed():
                self._missed(event)
            case Recorded() if event.token == self._modes.token:
                self._attention.relax()
                self._answers.seat(event)

    def _heard(self, heard: Heard) -> None:
        history, doubt = self._history, self._attention.doubt
        text = CONFIRMATIONS.get(heard.meaning, heard.meaning) if doubt else heard.meaning
        meanings = meanings_of(text)
        if meanings[0].where != "query" and asks_for_a_term(heard.phrase, history, self._script):
            heard, meanings = replace(heard, sure=True), [EXPLAIN]
        elif len(meanings) == 1 and (plain := plain_question(heard.phrase, history)):
            heard, meanings = replace(heard, sure=True), [plain]
        if meanings[0].needs_its_question and heard.token != self._modes.token:
            return
        if not heard.sure:
            self._check(heard, meanings[0])
            return
        cut_short = self._attention.cut_short
        self._attention.relax()
        if meanings[0].sort is Sort.CONFIRM and doubt:
            self._heard(replace(doubt, sure=True))
        elif meanings[0].sort is Sort.DENY and doubt:
            self._ask_again(line("my_mistake"))
        elif meanings[0].sort not in (Sort.CONFIRM, Sort.DENY):
            self._deeds.act(heard.phrase, meanings, cut_short=cut_short)

    def _missed(self, missed: Missed) -> None:
        """After the wake phrase there is always a reply. "Once more?" is for unheard words."""
        modes, attention, said = self._modes, self._attention, missed.phrase
        # Typing is read during a conversation only after the wake phrase, and so is speech.
        guarded = modes.mode in (Mode.TALKING, Mode.PAUSED) and not attention.parting
        woken = missed.woken or attention.awake or (guarded and not said)
        asking = modes.spoken is not None and not modes.spoken.optional
        awaited = asking and missed.token == modes.token and missed.addressed
        if not woken and not (awaited and (said or not self._announcer.speaking)):
            return
        attention.relax()
        if not woken and self._answers.settle_for_the_recording():
            return
        is_term = asks_for_a_term(said, self._history, self._script, missed=True)
        if meaning := EXPLAIN if is_term else plain_question(said, self._history):
            self._deeds.act(said, [meaning])
            return
        misses = attention.count_miss(modes.token)
        if said:
            self._ask_again(line("beyond_me" if woken else "not_followed"), misses)
        elif misses == 1 and asking:
            self._announcer.interrupt()
            self._announcer.call_with(line("say_again"))
        elif woken or misses <= MISSES_ANSWERED:
            self._ask_again(line("come_closer" if misses > 1 else "not_understood"), misses)

    def _check(self, heard: Heard, meaning: Meaning) -> None:
        """A near miss is checked, but only if someone was surely talking to the host."""
        attention, ask = self._attention, self._modes.spoken
        asked = meaning.sort is Sort.CHOICE and ask and not ask.optional
        if not (attention.awake or heard.addressed or (asked and not self._announcer.speaking)):
            return
        if self._needs_no_check(meaning):
            self._heard(replace(heard, sure=True))
            return
        is_keyword = heard.phrase in self._vocabulary.keywords(woken=False)
        keyword = heard.phrase if is_keyword else self._keyword(meaning)
        # "Was that no?" has no clear answer, and a secret can't be said back.
        unclear = meaning.sort is Sort.CHOICE and ((ask and ask.secret) or keyword in (*YES, *NO))
        if unclear or not keyword or attention.doubt:
            woken = attention.awake or (heard.addressed and self._modes.mode is Mode.TALKING)
            self._missed(Missed(heard.token, "" if is_keyword else heard.phrase, woken=woken))
        else:
            attention.check(heard, keyword)

    def _needs_no_check(self, meaning: Meaning) -> bool:
        """A late "ready" changes nothing, and everyone is asked about bolder cards anyway."""
        if meaning == Meaning(Sort.CONTROL, Control.RESUME.value):
            return not self._modes.holds_the_game
        bolder = RATINGS[RATINGS.index(self._history.rating) + 1 :]
        return self._history.playing and meaning.where == "rating" and meaning.id in bolder

    def _keyword(self, meaning: Meaning) -> str:
        """The shortest way to say a meaning back."""
        if meaning.sort is Sort.CONTROL:
            control = Control.SKIP_CARD if meaning.where == "card" else Control(meaning.id)
            return "" if control is Control.CHAT else CONTROL_PHRASES[control][0]
        if meaning.sort is Sort.EARLIER:
            return label("check_correction", answer=meaning.id)
        if (answer := self._vocabulary.answer_to(meaning)) is None:
            return ""
        own = line(f"check_{answer.ask.kind}", name=meaning.id)
        phrases = [self._script.text(own)] if self._script.has(own) else answer.chosen.phrases
        return next(iter(phrases), "")

    def _ask_again(self, why: Line, misses: int = 1) -> None:
        """Nobody should feel that they need a keyword, so the options wait for a second miss."""
        ask = self._modes.spoken
        self._announcer.interrupt()
        if ask and not ask.optional:
            plainly = self._script.known(self._history.own_line(f"again_{ask.kind}")) or ask.call
            self._announcer.call_with(why, *(options_at(ask) if misses > 1 else plainly or ()))
        else:
            self._announcer.reply(why)
