"""What comes of something heard or typed: a deed, a check, a fitting no, or nothing at all.

A line is read as a keyword, then by the templates, then as a name, and last by the learned layer.
"""

from msgspec.structs import replace

from host.core.cards import RATINGS
from host.core.controls import CONTROL_PHRASES, Control
from host.core.lines import Line, Phrasebook
from host.core.names import is_first_name, name_in, names_in
from host.core.phrases import NO, YES
from host.core.sound import Heard, Missed, Recorded
from host.core.text import fold
from host.session.dialogue.controls import Controls
from host.session.dialogue.meanings import Meaning, Sort, meanings_of
from host.session.dialogue.questions import Questions
from host.session.dialogue.steering import Steering
from host.session.dialogue.terms import asks_for_a_term
from host.session.input import typed
from host.session.input.attention import Attention, Heed
from host.session.input.deeds import Deeds
from host.session.input.intent import plain_question
from host.session.input.vocabulary import Vocabulary
from host.session.moves.runner import Runner
from host.session.parts import Parts
from host.session.state.modes import Mode

line = Phrasebook("host")

MISSES_ANSWERED = 2  # At one question. Any more would be nagging at talk that isn't for the host.
EXPLAIN = Meaning(Sort.CONTROL, Control.RULES.value, "term")
CONFIRMATIONS = {"choice:yes": Sort.CONFIRM.value, "choice:no": Sort.DENY.value}


class Interpreter:
    def __init__(
        self,
        parts: Parts,
        runner: Runner,
        controls: Controls,
        steering: Steering,
        questions: Questions,
    ) -> None:
        self._parts, self._runner, self._steering = parts, runner, steering
        self.attention = Attention()
        self.vocabulary = Vocabulary(parts, self.attention, steering, runner.corrections)
        self._deeds = Deeds(parts, runner, controls, steering, questions, self.vocabulary)

    @property
    def last_heard(self) -> str:
        return self._deeds.last_heard

    def advance(self) -> None:
        parts, history = self._parts, self._parts.history
        ended = history.over or (history.asleep and self._runner.ended)
        self.attention.follow((history.step.number, history.over) if ended else None, parts.now)
        lapsed = self.attention.lapsed(parts.now, self.vocabulary.token)
        if lapsed is Heed.AWAKE and parts.modes.mode in (Mode.TALKING, Mode.PAUSED):
            parts.announcer.say(line("still_here"))  # Elsewhere, it takes up what it was saying.
        elif lapsed is Heed.AWAKE:
            parts.announcer.call_again()

    def woke(self) -> None:
        parts = self._parts
        self.attention.wake(parts.now, cut_short=not parts.narration.idle)
        parts.announcer.interrupt()
        if parts.narration.audible:
            parts.announcer.chime("listen", "call")
        else:
            parts.announcer.say(line("listening"))

    def heard(self, heard: Heard) -> None:
        if heard.replaces:
            self._deeds.think_again(heard)
            return
        doubt = self.attention.doubt
        text = CONFIRMATIONS.get(heard.meaning, heard.meaning) if doubt else heard.meaning
        meanings = meanings_of(text)
        if meanings[0].where != "query" and asks_for_a_term(heard.phrase, self._parts):
            heard, meanings = replace(heard, sure=True), [EXPLAIN]
        elif len(meanings) == 1 and (plain := plain_question(heard.phrase, self._parts.history)):
            heard, meanings = replace(heard, sure=True), [plain]
        if meanings[0].needs_its_question and heard.token != self.vocabulary.token:
            return
        if not heard.sure:
            self._check(heard, meanings[0])
            return
        cut_short = self.attention.cut_short
        self.attention.relax()
        if meanings[0].sort is Sort.CONFIRM and doubt:
            self.heard(replace(doubt, sure=True))
        elif meanings[0].sort is Sort.DENY and doubt:
            self._ask_again(line("my_mistake"))
        elif meanings[0].sort not in (Sort.CONFIRM, Sort.DENY):
            self._deeds.act(heard.phrase, meanings, cut_short=cut_short)

    def missed(self, missed: Missed) -> None:
        """After the wake phrase there is always a reply. "Once more?" is for unheard words."""
        if missed.withdraws:
            self._deeds.withdraw(missed.token)
            return
        parts, ask = self._parts, self._parts.modes.spoken
        woken = missed.woken or self.attention.awake
        # Typing is read during a conversation only after the wake phrase, and so is speech.
        guarded = parts.modes.mode in (Mode.TALKING, Mode.PAUSED) and not self.attention.parting
        woken |= not missed.phrase and guarded
        awaited = ask and not ask.optional and missed.token == self.vocabulary.token
        speaking = not (missed.phrase or parts.narration.idle)
        if not woken and (speaking or not (awaited and missed.addressed)):
            return
        self.attention.relax()
        if not woken and self._deeds.settle_for_the_recording():
            return
        if asks_for_a_term(missed.phrase, parts, missed=True):
            self._deeds.act(missed.phrase, [EXPLAIN])
            return
        if plain := plain_question(missed.phrase, parts.history):
            self._deeds.act(missed.phrase, [plain])
            return
        misses = self.attention.count_miss(self.vocabulary.token)
        if not woken and misses > MISSES_ANSWERED and not missed.phrase:
            return
        if not missed.phrase and misses == 1 and ask and not ask.optional:
            parts.announcer.interrupt()
            parts.announcer.call_with(line("say_again"))
        elif not missed.phrase:
            self._ask_again(line("come_closer" if misses > 1 else "not_understood"), misses)
        else:
            self._ask_again(line("beyond_me" if woken else "not_followed"), misses)

    def recorded(self, recorded: Recorded) -> None:
        if recorded.token == self.vocabulary.token:
            self.attention.relax()
            self._deeds.seat(recorded)

    def typed(self, text: str) -> None:
        parts = self._parts
        rest = typed.after_wake(text, parts.options.wake_phrases)
        said = text.strip() if rest is None else rest
        if rest == "":
            self.woke()
            return
        match said and self.read(said, woken=rest is not None or self.attention.awake):
            case Heard() as heard:
                self.heard(heard)
            case Recorded() as recorded:
                self.recorded(recorded)
            case Missed() as missed:
                parts.ports.hint(self._what_to_type())
                self.missed(missed)
            case None:
                parts.ports.hint(self._what_to_type())

    def read(self, said: str, *, woken: bool) -> Heard | Missed | Recorded | None:
        """What a typed line amounts to. Nothing is done about it."""
        # Nobody types over the host by accident, so there is no need to wait for it to finish.
        vocabulary, token = self.vocabulary, self.vocabulary.token
        if self._parts.modes.mode is Mode.TALKING and not (woken or self.attention.doubt):
            if not self.attention.parting:
                return None
            if meaning := vocabulary.parting_sentences.read(said):
                return Heard(token, meaning, said)
            return vocabulary.listener.read(token, said, woken=False)
        if exact := self.read_exactly(said, woken=woken):
            return exact
        return vocabulary.listener.read(token, said, woken=woken)

    def read_exactly(self, said: str, *, woken: bool) -> Heard | Recorded | None:
        vocabulary, ask = self.vocabulary, self._parts.modes.spoken
        moment, token = vocabulary.moment, vocabulary.token
        if found := typed.match(said, vocabulary.keywords(woken=woken)):
            return Heard(token, found[1], found[0])
        if meaning := vocabulary.language.sentences(moment, woken=woken).read(said):
            return Heard(token, meaning, fold(said) if woken else said)
        if self._deeds.takes_list(names := names_in(said)):
            return Recorded(token, "", others=names)
        if ask and ask.takes_name and (name := name_in(said) or typed.odd_name(said)):
            # "I'm Ann, and this heap here is Ben" introduces two.
            named = (
                vocabulary.understanding.details(said, "my-name").newcomers if "and" in said else ()
            )
            is_list = named[:1] == (name,) and all(map(is_first_name, named))
            return Recorded(token, "", others=named if is_list else (name,))
        return None

    def _check(self, heard: Heard, meaning: Meaning) -> None:
        """A near miss is checked, but only if someone was surely talking to the host."""
        parts, ask = self._parts, self._parts.modes.spoken
        asked = meaning.sort is Sort.CHOICE and ask and not ask.optional
        woken = self.attention.awake or (heard.addressed and parts.modes.mode is Mode.TALKING)
        if not (woken or heard.addressed or (asked and parts.narration.idle)):
            return
        if self._needs_no_check(meaning):
            self.heard(replace(heard, sure=True))
            return
        keyword = self._keyword(meaning, heard.phrase)
        # "Was that no?" has no clear answer, and a secret can't be said back.
        unclear = meaning.sort is Sort.CHOICE and ((ask and ask.secret) or keyword in (*YES, *NO))
        if unclear or not keyword or self.attention.doubt:
            made_out = heard.phrase not in self.vocabulary.keywords(woken=False)
            self.missed(Missed(heard.token, heard.phrase * made_out, woken=bool(woken)))
        else:
            self.attention.count_miss(heard.token)
            self.attention.check(heard, parts.now)
            parts.announcer.interrupt()
            parts.announcer.call_with(line("was_that", phrase=keyword))

    def _needs_no_check(self, meaning: Meaning) -> bool:
        """A late "ready" changes nothing, and everyone is asked about bolder cards anyway."""
        history = self._parts.history
        if meaning == Meaning(Sort.CONTROL, Control.RESUME.value):
            return not self._parts.modes.holds_the_game
        bolder = RATINGS[RATINGS.index(history.rating) + 1 :]
        return history.playing and meaning.where == "rating" and meaning.id in bolder

    def _keyword(self, meaning: Meaning, said: str) -> str:
        """The shortest way to say it back."""
        if said in self.vocabulary.keywords(woken=False):
            return said
        if meaning.sort is Sort.CONTROL:
            control = Control.SKIP_CARD if meaning.where == "card" else Control(meaning.id)
            return "" if control is Control.CHAT else CONTROL_PHRASES[control][0]
        if meaning.sort is Sort.EARLIER:
            return self._parts.announcer.script.text(line("check_correction", answer=meaning.id))
        answer = self._deeds.answer_to(meaning)
        own = Line(f"host.check_{answer.ask.kind}", {"name": meaning.id}) if answer else None
        if own and self._parts.announcer.script.has(own):
            return self._parts.announcer.script.text(own)
        return next(iter(answer.chosen.phrases), "") if answer else ""

    def _ask_again(self, why: Line, misses: int = 1) -> None:
        """Nobody should feel that they need a keyword, so the options wait for a second miss."""
        parts, ask = self._parts, self._parts.modes.spoken
        parts.announcer.interrupt()
        if ask and not ask.optional:
            own = Line(f"{parts.history.game.folder.name}.again_{ask.kind}")
            plainly = (own,) if parts.announcer.script.has(own) else ask.call or ()
            question = self._steering.options() if misses > 1 else plainly
            parts.announcer.call_with(why, *question)
        else:
            self._runner.reply(why)

    def _what_to_type(self) -> str:
        modes, ask = self._parts.modes, self._parts.modes.spoken
        taught = [c.phrases[0] for c in ask.choices if c.phrases and c.taught] if ask else []
        key = "type_woken" if modes.mode is Mode.TALKING else "type"
        hint = line("type_paused" if modes.paused else key, options=" | ".join([*taught, "help"]))
        return self._parts.announcer.script.text(hint)
