"""Does what a guest was understood to mean, and reports it in the transcript."""

from functools import partial
from random import Random

from msgspec.structs import replace

from host.core.controls import SKIP_THE_CARD, Control
from host.core.errors import Refused
from host.core.lines import Phrasebook
from host.core.moves import Answer
from host.core.names import is_first_name
from host.core.prompts import NO_NAME, Ask
from host.core.sound import Heard, Recorded
from host.session.dialogue.controls import Controls
from host.session.dialogue.meanings import Meaning, Sort, Wish, meanings_of
from host.session.dialogue.questions import Questions
from host.session.dialogue.steering import Steering
from host.session.input.intent import intended
from host.session.input.vocabulary import Vocabulary
from host.session.language.quantities import seconds_in
from host.session.moves.runner import Runner
from host.session.parts import Parts
from host.session.state.modes import Mode
from host.session.state.steps import Step

line = Phrasebook("host")

SECRET = "(a secret vote)"


class Deeds:
    def __init__(
        self,
        parts: Parts,
        runner: Runner,
        controls: Controls,
        steering: Steering,
        questions: Questions,
        vocabulary: Vocabulary,
    ) -> None:
        self._parts, self._runner, self._vocabulary = parts, runner, vocabulary
        self._controls, self._steering, self._questions = controls, steering, questions
        self.last_heard = ""
        self._answered: tuple[int, Ask, Step] | None = None  # With its token, and where it led.
        self._unspelt: Recorded | None = None  # A name whose spelling has been asked for.

    def act(self, phrase: str, meanings: list[Meaning], *, cut_short: bool = False) -> None:
        """Each in turn, since one answer may open the ask for the next."""
        wish = Wish(phrase, cut_short=cut_short, newcomer=partial(self._newcomer, phrase))
        meanings = intended(phrase, meanings, self._parts.history)
        while meanings:
            meaning = self._resolved(meanings.pop(0))
            if meaning.sort is Sort.CONTROL:
                self._report(phrase, meaning)
                card_only = meaning.where == "card" or phrase == SKIP_THE_CARD
                control = Control.SKIP_CARD if card_only else Control(meaning.id)
                self._controls.obey(control, wish._replace(topic=meaning.where))
            elif meaning.sort is Sort.EARLIER:
                self._report(phrase, meaning)
                self._correct(meaning)
            elif meaning.sort is Sort.NAME:
                names = self._vocabulary.understanding.details(phrase, meaning.id).newcomers
                self.seat(Recorded(0, "", others=names))
            elif meaning.sort is Sort.WHO:
                self._ask_who(meaning.id, phrase)
            elif answer := self.answer_to(meaning):
                if not wish.follows:
                    self._accept(SECRET if answer.ask.secret else phrase, meaning, answer.ask)
                self._give(answer, meaning, meanings, wish)
            wish = wish._replace(follows=True)

    def think_again(self, heard: Heard) -> None:
        """Changes the answer that was just taken, unless the game has moved on since."""
        meaning, ask = meanings_of(heard.meaning)[0], self._just_answered(heard.token)
        if ask and _has(ask, meaning.id):
            self._take_back()
            self._report(SECRET if ask.secret else heard.phrase, None if ask.secret else meaning)
            self._runner.answer(Answer(ask, meaning.id))

    def withdraw(self, token: int) -> None:
        """The answer that was just taken was only the start of some other talk."""
        if self._just_answered(token):
            self._take_back()
            self._parts.announcer.count_as_read()
            self._parts.announcer.say(line("not_for_me"))

    def answer_to(self, meaning: Meaning) -> Answer | None:
        spoken = self._parts.modes.spoken
        asks = [spoken] if spoken and meaning.sort is Sort.CHOICE else []
        if meaning.sort is Sort.STANDING:
            standing = (*self._vocabulary.standing, *filter(None, [spoken]))
            asks = [ask for ask in standing if ask.kind == meaning.where]
        return next((Answer(ask, meaning.id) for ask in asks if _has(ask, meaning.id)), None)

    def takes_list(self, names: tuple[str, ...]) -> bool:
        """At an empty table, a list of names also says how many are playing."""
        history, ask = self._parts.history, self._parts.modes.spoken
        if not (ask and len(names) > 1 and history.in_lobby):
            return False
        counts = ask.kind == "count" and not history.table.players and _has(ask, str(len(names)))
        return ask.kind == "name" or counts

    def seat(self, recorded: Recorded) -> None:
        """A list stops at the first that is refused, so that nobody gets another's partner."""
        history, ask = self._parts.history, self._parts.modes.spoken
        names = (*recorded.spellings[:1], *recorded.others)
        if not self.takes_list(names):
            self._seat_one(next(iter(names), None), recorded)
            return
        if ask and ask.kind == "count":
            self.act(str(len(names)), [Meaning(Sort.CHOICE, str(len(names)))])
        for name in names:
            step = history.step
            self._name(name, Recorded(0, ""), follows=name != names[0])
            if history.step is step:
                break

    def settle_for_the_recording(self) -> bool:
        """False unless a spelling is awaited."""
        first, self._unspelt = self._unspelt, None
        if first is None or first.token != self._vocabulary.token:
            return False
        self._name(first.spellings[0], first)
        return True

    def _seat_one(self, name: str | None, recorded: Recorded) -> None:
        """An unfamiliar name is seldom written right by ear, so the host asks once how it is."""
        first, self._unspelt, ask = self._unspelt, None, self._parts.modes.spoken
        # Whoever is putting a name right has been offered the chance to spell it.
        settled = recorded.spelt or is_first_name(name or "") or (ask and ask.kind == "new-name")
        if first and first.token == self._vocabulary.token:
            # However it is spelt, the recogniser will go on hearing it as it first did.
            ways = dict.fromkeys((*recorded.spellings, *first.spellings))
            self._name(name, replace(recorded, spellings=tuple(ways)))
        elif recorded.spellings and not settled:
            self._unspelt = recorded
            self._parts.announcer.interrupt()
            self._parts.announcer.call_with(line("spell_it"))
        else:
            self._name(name, recorded)

    def _just_answered(self, token: int) -> Ask | None:
        if self._answered is None:
            return None
        answered, ask, step = self._answered
        return ask if answered == token and step is self._parts.history.step else None

    def _take_back(self) -> None:
        self._parts.announcer.interrupt()
        self._parts.announcer.forget_news()
        self._parts.history.undo()
        self._parts.asks.renumber()

    def _give(self, answer: Answer, meaning: Meaning, rest: list[Meaning], wish: Wish) -> None:
        if answer.choice == Control.MORE_TIME and seconds_in(wish.said):
            self._controls.obey(Control.MORE_TIME, wish)
        elif meaning.sort is Sort.CHOICE:
            history, token = self._parts.history, self._vocabulary.token
            depth, is_the_games = max(history.steps), not self._parts.modes.question
            self._runner.answer(answer)
            moved = is_the_games and max(history.steps) == depth + 1
            self._answered = (token, answer.ask, history.step) if moved else None
        elif answer.ask.kind == "table":
            self._controls.for_the_table(answer.choice, wish)
        else:
            alike = [answer]
            while rest and not self._parts.history.in_lobby and (more := self.answer_to(rest[0])):
                alike.append(more)
                del rest[0]
            self._steering.answer(*alike, wish=wish)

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

    def _newcomer(self, phrase: str, kind: str) -> str | None:
        return next(iter(self._vocabulary.understanding.details(phrase, kind).newcomers), None)

    def _ask_who(self, kind: str, phrase: str) -> None:
        """Learns what the table calls someone, and then does what was asked."""

        def carry_on() -> None:
            if meaning := self._vocabulary.understanding.meaning_as(kind, phrase):
                self.act(phrase, meanings_of(meaning))

        if nickname := self._vocabulary.understanding.details(phrase, kind).stranger:
            self._parts.announcer.interrupt()
            self._questions.who_is(nickname, carry_on)

    def _name(self, name: str | None, recorded: Recorded, *, follows: bool = False) -> None:
        parts, ask, question = self._parts, self._parts.modes.spoken, self._parts.modes.question
        if ask is None or not ask.takes_name:
            return
        renaming = ask.kind == "new-name"
        table = parts.history.table.without(question.vacating) if question else parts.history.table
        # The voice says a familiar name well, and saying it shows that the host has it right.
        familiar = name and is_first_name(name) and not renaming
        clip = "" if familiar or recorded.spelt else recorded.clip
        try:
            newcomer = replace(table.newcomer(name, clip), spellings=recorded.spellings)
        except Refused as refusal:
            parts.announcer.say(line("refusal", reason=str(refusal)))
            return
        if follows:  # The greeting for the name before it stands.
            self._report(newcomer.name, Meaning(Sort.CHOICE, newcomer.name))
        else:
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
        self.last_heard = phrase
        self._parts.ports.report(
            {"event": "heard", "phrase": phrase, **(meaning.reported if meaning else {})}
        )


def _has(ask: Ask, choice_id: str) -> bool:
    return any(choice.id == choice_id for choice in ask.choices)
