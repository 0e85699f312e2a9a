"""What comes of something heard or typed. Talk that isn't meant for the host comes to nothing."""

from random import Random

from msgspec.structs import replace

from host.core.controls import SKIP_THE_CARD, Control
from host.core.errors import Refused
from host.core.lines import Phrasebook
from host.core.moves import Answer
from host.core.names import is_first_name, name_in, names_in
from host.core.phrases import NO, YES
from host.core.prompts import NO_NAME, Ask
from host.core.sound import Heard, Recorded
from host.session.dialogue import typed
from host.session.dialogue.attention import Attention, Heed
from host.session.dialogue.controls import Controls
from host.session.dialogue.meanings import Meaning, Sort, meanings_of
from host.session.dialogue.modes import Mode
from host.session.dialogue.steering import Steering
from host.session.dialogue.vocabulary import Vocabulary
from host.session.parts import Parts
from host.session.runner import Runner

line = Phrasebook("host")

SECRET = "(a secret vote)"
MISSES_ANSWERED = 2  # At one question. Any more would be nagging at talk that isn't for the host.
CONFIRMATIONS = {"choice:yes": Sort.CONFIRM.value, "choice:no": Sort.DENY.value}


class Interpreter:
    def __init__(self, parts: Parts, runner: Runner, controls: Controls, steering: Steering):
        self._parts, self._runner = parts, runner
        self._controls, self._steering = controls, steering
        self.attention = Attention()
        self.vocabulary = Vocabulary(parts, self.attention, steering, runner.corrections)
        self._last_heard = ""

    @property
    def last_heard(self) -> str:
        return self._last_heard

    def advance(self) -> None:
        parts = self._parts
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
        doubt = self.attention.doubt
        text = CONFIRMATIONS.get(heard.meaning, heard.meaning) if doubt else heard.meaning
        meanings = meanings_of(text)
        if meanings[0].needs_its_question and heard.token != self.vocabulary.token:
            return
        if not heard.sure:
            self._check(heard, meanings[0], woken=self.attention.awake)
            return
        cut_short = self.attention.cut_short
        self.attention.relax()
        if meanings[0].sort is Sort.CONFIRM and doubt:
            self.heard(replace(doubt, sure=True))
        elif meanings[0].sort is Sort.DENY and doubt:
            self.missed(heard.token)
        elif meanings[0].sort not in (Sort.CONFIRM, Sort.DENY):
            self._act(heard.phrase, meanings, cut_short=cut_short)

    def missed(self, token: int, *, woken: bool = False) -> None:
        """First "once more?", then the options in other words. After the wake phrase, always."""
        parts, ask = self._parts, self._parts.modes.spoken
        woken |= self.attention.awake or parts.modes.mode in (Mode.TALKING, Mode.PAUSED)
        if not woken and (token != self.vocabulary.token or not parts.narration.idle):
            return
        self.attention.relax()
        misses = self.attention.count_miss(self.vocabulary.token)
        if ask and not ask.optional and (woken or misses <= MISSES_ANSWERED):
            parts.announcer.interrupt()
            parts.announcer.call_with(
                *self._steering.options() if misses > 1 else [line("say_again")]
            )
        elif woken:
            parts.announcer.interrupt()
            options = self._steering.options() if misses > 1 else ()
            self._runner.reply(line("not_understood"), *options)

    def recorded(self, recorded: Recorded) -> None:
        ask, names = self._parts.modes.spoken, (*recorded.spellings[:1], *recorded.others)
        if recorded.token != self.vocabulary.token:
            return
        if ask and recorded.others and self._takes_list(ask, names):
            self._seat_all(ask, names)
        else:
            self._name(next(iter(recorded.spellings), None), recorded)

    def typed(self, text: str) -> None:
        parts, vocabulary, language = self._parts, self.vocabulary, self.vocabulary.language
        rest = typed.after_wake(text, parts.options.wake_phrases)
        if rest == "":
            self.woke()
            return
        said, woken = (
            text.strip() if rest is None else rest,
            rest is not None or self.attention.awake,
        )
        if not said:
            return
        # Nobody types over the host by accident, so there is no need to wait for it to finish.
        counts = woken or parts.modes.mode is not Mode.TALKING or bool(self.attention.doubt)
        moment, token, ask = vocabulary.moment, vocabulary.token, parts.modes.spoken
        if counts and (found := typed.match(said, vocabulary.keywords(woken=woken))):
            self.heard(Heard(token, found[1], found[0]))
        elif counts and (meaning := language.read(moment, said, woken=woken)):
            self.heard(Heard(token, meaning, said))
        elif ask and self._takes_list(ask, names := names_in(said)):
            self._seat_all(ask, names)
        elif ask and ask.takes_name and (name := name_in(said) or typed.odd_name(said)):
            self._name(name, Recorded(token, ""))
        else:
            parts.ports.hint(self._what_to_type())
            if woken or (counts and parts.modes.mode is not Mode.PAUSED):
                self._not_understood(said, woken=woken)

    def _not_understood(self, text: str, *, woken: bool) -> None:
        language, moment, token = (
            self.vocabulary.language,
            self.vocabulary.moment,
            self.vocabulary.token,
        )
        guess = None if self.attention.doubt else language.guess(moment, text)
        if guess and self._check(Heard(token, *guess), meanings_of(guess[0])[0], woken=woken):
            return
        if woken or language.is_for_the_host(moment, text):
            self.missed(token, woken=True)

    def _check(self, heard: Heard, meaning: Meaning, *, woken: bool) -> bool:
        """A near miss is checked, but only if someone was surely talking to the host."""
        parts, ask = self._parts, self._parts.modes.spoken
        asked = meaning.sort is Sort.CHOICE and ask and not ask.optional
        if not (woken or (asked and parts.narration.idle)):
            return False
        # "Was that no?" has no clear answer, and a secret can't be said back.
        unclear = (ask and ask.secret) or self.vocabulary.answers.keys() & {*YES, *NO}
        if unclear or self.attention.doubt:
            self.missed(heard.token, woken=woken)
        else:
            self.attention.count_miss(heard.token)
            self.attention.check(heard, parts.now)
            parts.announcer.interrupt()
            parts.announcer.call_with(line("was_that", phrase=self._keyword(meaning, heard.phrase)))
        return True

    def _keyword(self, meaning: Meaning, otherwise: str) -> str:
        known = self.vocabulary.keywords(woken=False)
        if otherwise in known:
            return otherwise
        return next((phrase for phrase, its in known.items() if its == str(meaning)), otherwise)

    def _act(self, phrase: str, meanings: list[Meaning], *, cut_short: bool) -> None:
        first = self._resolved(meanings[0])
        if first.sort is Sort.CONTROL:
            self._report(phrase, first)
            card_only = first.where == "card" or phrase == SKIP_THE_CARD
            control = Control.SKIP_CARD if card_only else Control(first.id)
            self._controls.obey(control, cut_short=cut_short)
        elif first.sort is Sort.EARLIER:
            self._report(phrase, first)
            self._correct(first)
        elif answer := self._answer(first):
            self._accept(SECRET if answer.ask.secret else phrase, first, answer.ask)
            self._give([first, *meanings[1:]])

    def _give(self, meanings: list[Meaning]) -> None:
        """Each in turn, since one answer may open the ask for the next."""
        while meanings:
            meaning = self._resolved(meanings.pop(0))
            if (answer := self._answer(meaning)) is None:
                continue
            if meaning.sort is Sort.CHOICE:
                self._runner.answer(answer)
                continue
            alike = [answer]
            while (
                meanings
                and not self._parts.history.in_lobby
                and (more := self._answer(meanings[0]))
            ):
                alike.append(more)
                del meanings[0]
            self._steering.answer(*alike)

    def _resolved(self, meaning: Meaning) -> Meaning:
        """As a choice of the spoken ask, wherever it amounts to one."""
        ask = self._parts.modes.spoken
        if ask is None:
            return meaning
        if meaning.sort is Sort.ANY:
            listed = [c for c in ask.choices if c.label and c.taught and not (c.reply or c.confirm)]
            rng = Random(f"{self._parts.history.seed}:{ask.key}")
            return Meaning(Sort.CHOICE, rng.choice(listed[:2] or ask.choices[:1]).id)
        if meaning.sort is Sort.STANDING and meaning.where == ask.kind and _has(ask, meaning.id):
            return Meaning(Sort.CHOICE, meaning.id)
        return meaning

    def _answer(self, meaning: Meaning) -> Answer | None:
        spoken = self._parts.modes.spoken
        asks = [spoken] if spoken and meaning.sort is Sort.CHOICE else []
        if meaning.sort is Sort.STANDING:
            asks = [ask for ask in self.vocabulary.standing if ask.kind == meaning.where]
        return next((Answer(ask, meaning.id) for ask in asks if _has(ask, meaning.id)), None)

    def _correct(self, meaning: Meaning) -> None:
        corrections, announcer = self._runner.corrections, self._parts.announcer
        named = corrections.spoken[int(meaning.where) :][:1] if meaning.where.isdigit() else ()
        given = named[0] if named else corrections.likeliest(meaning.id)
        announcer.interrupt()
        if given and given.could_be(meaning.id):
            announcer.forget_news()
            self._runner.correct(given, meaning.id)
        else:
            announcer.say(line("nothing_to_undo"))

    def _takes_list(self, ask: Ask, names: tuple[str, ...]) -> bool:
        """At an empty table, a list of names also says how many are playing."""
        history = self._parts.history
        counts = ask.kind == "count" and not history.table.players and _has(ask, str(len(names)))
        return bool(names) and history.in_lobby and (ask.kind == "name" or counts)

    def _seat_all(self, ask: Ask, names: tuple[str, ...]) -> None:
        """As far as the first that is refused, so that nobody gets another's partner."""
        history = self._parts.history
        if ask.kind == "count":
            count = str(len(names))
            self._act(count, [Meaning(Sort.CHOICE, count)], cut_short=False)
        for name in names:
            step = history.step
            self._name(name, Recorded(self.vocabulary.token, ""))
            if history.step is step:
                break

    def _name(self, name: str | None, recorded: Recorded) -> None:
        parts, ask, question = self._parts, self._parts.modes.spoken, self._parts.modes.question
        if ask is None or not ask.takes_name:
            return
        self.attention.relax()
        renaming = ask.kind == "new-name"
        table = parts.history.table.without(question.vacating) if question else parts.history.table
        # The voice says a familiar name well, and saying it shows that the host has it right.
        clip = "" if name and is_first_name(name) and not renaming else recorded.clip
        try:
            newcomer = replace(table.newcomer(name, clip), spellings=recorded.spellings)
        except Refused as refusal:
            parts.announcer.say(line("refusal", reason=str(refusal)))
            return
        self._accept(newcomer.name, Meaning(Sort.CHOICE, newcomer.name), ask)
        choice = NO_NAME.id if _has(ask, NO_NAME.id) else ask.choices[0].id
        self._runner.answer(Answer(ask, choice, newcomer=newcomer))

    def _accept(self, phrase: str, meaning: Meaning, ask: Ask) -> None:
        parts = self._parts
        self._report(phrase, None if ask.secret else meaning)
        parts.announcer.interrupt()
        is_question = any(choice.reply for choice in ask.choices if choice.id == meaning.id)
        early = parts.modes.mode not in (Mode.ASIDE, Mode.OFFERING, Mode.TALKING)
        if early and meaning.sort is Sort.CHOICE and not is_question:
            parts.announcer.count_as_read()  # Whoever answers early knows the rest.
            parts.announcer.forget_news()

    def _report(self, phrase: str, meaning: Meaning | None) -> None:
        self._last_heard = phrase
        self._parts.ports.report(
            {"event": "heard", "phrase": phrase, **(meaning.reported if meaning else {})}
        )

    def _what_to_type(self) -> str:
        modes, ask = self._parts.modes, self._parts.modes.spoken
        taught = [c.phrases[0] for c in ask.choices if c.phrases and c.taught] if ask else []
        key = (
            "type_paused"
            if modes.paused
            else "type_woken"
            if modes.mode is Mode.TALKING
            else "type"
        )
        return self._parts.announcer.script.text(line(key, options=" | ".join([*taught, "help"])))


def _has(ask: Ask, choice_id: str) -> bool:
    return any(choice.id == choice_id for choice in ask.choices)
