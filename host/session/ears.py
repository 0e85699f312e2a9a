"""What counts as an answer now, and what comes of something heard or typed."""

from host.core.controls import CONTROL_MEANINGS, CONTROL_PHRASES, Control
from host.core.errors import Refused
from host.core.lines import Phrasebook
from host.core.moves import Answer
from host.core.phrases import NO, YES
from host.core.prompts import NO_NAME, Ask
from host.core.sound import Cue, Expect, Heard, Recorded
from host.session import typed
from host.session.controls import obey
from host.session.stage import Stage

line = Phrasebook("host")

WAKE_SECONDS = 5.0
DOUBT_SECONDS = 10.0
CHOICE, CONFIRM, DENY = "choice:", "confirm", "deny"


class Ears:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        # After a wake phrase alone, the host holds its peace.
        self.awake_until: float | None = None
        self._cut_short = False
        self._doubt: tuple[Heard, float] | None = None

    @property
    def deadline(self) -> float | None:
        ends = [self.awake_until, self._doubt and self._doubt[1]]
        return min(filter(None, ends), default=None)

    def advance(self) -> None:
        now = self._stage.now
        if self.awake_until and self.awake_until <= now:
            self.awake_until, self._cut_short = None, False
        if self._doubt and (self._doubt[1] <= now or self._doubt[0].token != self._number):
            self._doubt = None

    def expectation(self) -> Expect:
        stage = self._stage
        answers, narration = self._answers(), stage.narration
        woken = {**answers, **CONTROL_MEANINGS}
        woken |= {p: m for p, m in answers.items() if CONTROL_MEANINGS.get(p) == Control.MORE_TIME}
        if stage.party.paused and not stage.aside:
            bare = dict.fromkeys(CONTROL_PHRASES[Control.RESUME], Control.RESUME.value)
        elif stage.in_conversation or narration.holds("news", "reply"):
            bare = {}  # During a read-back, a repeated answer must not land on the next question.
        else:
            bare = {**CONTROL_MEANINGS, **answers}
        if self._doubt:
            bare |= dict.fromkeys(YES, CONFIRM) | dict.fromkeys(NO, DENY)
        recording = bool(stage.spoken and stage.spoken[1].takes_name and bare)
        return Expect(self._number, bare, woken, stage.options.wake_phrases, recording)

    def woke(self) -> None:
        stage = self._stage
        self._cut_short |= not stage.narration.idle
        stage.interrupt()
        stage.narration.add("call", [Cue(0, chime="listen")])
        self.awake_until = stage.now + WAKE_SECONDS

    def heard(self, heard: Heard) -> None:
        stage, doubt = self._stage, self._doubt
        is_choice = heard.meaning.startswith(CHOICE)
        if is_choice and heard.token != self._number:
            return  # It was begun for a question that has since closed.
        if not heard.sure:
            self._query(heard)
            return
        if heard.meaning in (CONFIRM, DENY):
            self._doubt = None
            if doubt and heard.meaning == CONFIRM:
                self.heard(Heard(doubt[0].token, doubt[0].meaning, doubt[0].phrase))
            elif doubt and not stage.in_conversation:
                stage.interrupt()
                stage.call_with(line("say_again"))
            return
        cut_short, self._cut_short = self._cut_short, False
        self.awake_until = self._doubt = None
        if is_choice and stage.spoken:
            ask = stage.spoken[1]
            self._accept("(a secret vote)" if ask.secret else heard.phrase)
            stage.answer(Answer(ask, heard.meaning.removeprefix(CHOICE)))
        elif not is_choice:
            stage.ports.report({"event": "heard", "phrase": heard.phrase})
            obey(stage, Control(heard.meaning), phrase=heard.phrase, cut_short=cut_short)

    def recorded(self, recorded: Recorded) -> None:
        if recorded.token == self._number:
            self._name(None, recorded.clip)

    def typed(self, text: str) -> None:
        stage, expect = self._stage, self.expectation()
        rest = typed.after_wake(text, expect.wake)
        if rest == "":
            self.woke()
            return
        if rest is not None or self.awake_until:
            meanings = dict(expect.woken)
        elif stage.in_conversation and not stage.party.paused:
            meanings = dict(expect.bare)
        else:  # Nobody types chatter, so there is no need to wait for the host to finish.
            meanings = {**CONTROL_MEANINGS, **self._answers(), **expect.bare}
        if found := typed.match(text.strip() if rest is None else rest, meanings):
            self.heard(Heard(expect.token, found[1], found[0]))
        elif text.strip() and not (rest is None and self._name(text, "")):
            stage.ports.hint(self._what_to_type())

    @property
    def _number(self) -> int:
        return self._stage.spoken[0] if self._stage.spoken else 0

    def _answers(self) -> dict[str, str]:
        choices = self._stage.spoken[1].choices if self._stage.spoken else ()
        # Backwards, so that of two choices with one phrase the earlier has it.
        return {phrase: CHOICE + c.id for c in reversed(choices) for phrase in c.phrases}

    def _accept(self, phrase: str) -> None:
        stage = self._stage
        stage.ports.report({"event": "heard", "phrase": phrase})
        stage.interrupt()
        if not stage.aside and not stage.in_conversation:  # Whoever answers early knows the rest.
            stage.count_as_read()
            stage.forget_news()

    def _name(self, name: str | None, clip: str) -> bool:
        stage = self._stage
        if not stage.spoken or not stage.spoken[1].takes_name:
            return False
        table = stage.table.without(stage.aside.vacating) if stage.aside else stage.table
        try:
            newcomer = table.newcomer(name, clip)
        except Refused as refusal:
            stage.say(line("refusal", reason=str(refusal)))
            return True
        self._accept(newcomer.name)
        stage.answer(Answer(stage.spoken[1], NO_NAME.id, newcomer=newcomer))
        return True

    def _query(self, heard: Heard) -> None:
        """A near miss is checked, but only if someone was surely talking to the host."""
        stage = self._stage
        asked = heard.meaning.startswith(CHOICE) and stage.spoken and not stage.spoken[1].optional
        if self._doubt or not stage.narration.idle or not (asked or self.awake_until):
            return
        self.awake_until = None
        ask: Ask | None = stage.spoken[1] if stage.spoken else None
        if (ask and ask.secret) or self._answers().keys() & {*YES, *NO}:
            stage.call_with(line("say_again"))  # "Was that no?" has no clear answer.
        else:
            self._doubt = heard, stage.now + DOUBT_SECONDS
            stage.call_with(line("was_that", phrase=heard.phrase))

    def _what_to_type(self) -> str:
        stage = self._stage
        if stage.party.paused:
            return "Paused. Type: continue"
        choices = stage.spoken[1].choices if stage.spoken else ()
        options = " | ".join([c.phrases[0] for c in choices if c.phrases and c.taught] + ["help"])
        lead = (
            f"Start with '{stage.options.wake_phrases[0]}', then"
            if stage.in_conversation
            else "Try"
        )
        return f"{lead}: {options}"
