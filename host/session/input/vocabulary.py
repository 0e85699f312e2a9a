"""What counts if it is said now: the keywords, the templates and the learned layer."""

from random import Random

from host.core.controls import CONTROL_MEANINGS, CONTROL_PHRASES, Control
from host.core.moves import Answer
from host.core.phrases import NO, YES
from host.core.prompts import YES_OR_NO, Ask
from host.core.sound import Expect
from host.core.templates import open_books
from host.session.dialogue.meanings import Meaning, Sort
from host.session.dialogue.steering import Steering
from host.session.games import has_choice
from host.session.input.attention import Attention
from host.session.input.parting import Parting, parting_sentences
from host.session.language import Language, LearnedLayer, PartyMoment
from host.session.moves.undo import spoken_answers
from host.session.options import Options
from host.session.output.narration import Narration
from host.session.state import History, Mode, Modes
from host.session.wording import line

PICKED_AMONG = 2  # "You pick" takes one of the first few choices.
CONFIRM = Ask("confirm", "confirm", (), line("ask_table"), YES_OR_NO, call=())
RESUMING = dict.fromkeys(CONTROL_PHRASES[Control.RESUME], Control.RESUME.value)
CONFIRMING = dict.fromkeys(YES, Sort.CONFIRM.value) | dict.fromkeys(NO, Sort.DENY.value)


class Vocabulary:
    def __init__(
        self,
        history: History,
        modes: Modes,
        narration: Narration,
        steering: Steering,
        attention: Attention,
        options: Options,
    ) -> None:
        self._history, self._modes, self._narration = history, modes, narration
        self._steering, self._attention = steering, attention
        self._wake_phrases = options.wake_phrases
        self.language = Language(history.games.sentence_books, options.encoder)
        self.parting_sentences = parting_sentences(open_books(history.games.sentence_books))

    @property
    def standing(self) -> tuple[Ask, ...]:
        return tuple(ask for ask in self._steering.asks if ask.call is not None)

    @property
    def moment(self) -> PartyMoment:
        history, modes = self._history, self._modes
        ask, standing, checked = modes.spoken, self.standing, None
        if self._attention.doubt:  # The answer may also be given again, as in "no, seven".
            ask, standing, checked = CONFIRM, (*([ask] if ask else []), *standing), ask
        earlier = () if modes.holds_the_game else spoken_answers(history)
        return PartyMoment(
            book=history.game.folder.name,
            table=history.table,
            ask=ask,
            standing=standing,
            earlier=tuple(spoken.ask for spoken in earlier),
            checked=checked,
            paused=modes.mode is Mode.PAUSED,
        )

    @property
    def understanding(self) -> LearnedLayer:
        return self.language.understanding(self.moment)

    @property
    def listener(self) -> LearnedLayer | Parting:
        """What reads a line that no template has."""
        usual = self.understanding
        return Parting(usual, self._history.asleep) if self._attention.parting else usual

    def keywords(self, *, woken: bool) -> dict[str, str]:
        """A bare phrase is an answer before it is a control. After the wake phrase, the reverse."""
        answers, queries = phrases_of(self._modes.spoken), dict[str, str]()
        # A game's own words for a question come before the host's sentences. Its other standing
        # asks are left to those, since they can run to hundreds of phrases.
        for ask in self.standing:
            if ask.kind == "query":
                queries |= phrases_of(ask, Sort.STANDING, ask.kind)
        confirming = CONFIRMING if self._attention.doubt else {}
        if not woken:
            return queries | CONTROL_MEANINGS | answers | confirming
        more_time = {
            p: m for p, m in answers.items() if CONTROL_MEANINGS.get(p) == Control.MORE_TIME
        }
        return queries | answers | CONTROL_MEANINGS | more_time | confirming

    def resolved(self, meaning: Meaning) -> Meaning:
        """Makes a meaning a choice of the spoken ask, wherever it amounts to one."""
        if (ask := self._modes.spoken) is None:
            return meaning
        if meaning.sort is Sort.ANY:
            listed = [c for c in ask.choices if c.label and c.taught and not (c.reply or c.confirm)]
            rng = Random(f"{self._history.seed}:{ask.key}")
            return Meaning(Sort.CHOICE, rng.choice(listed[:PICKED_AMONG] or ask.choices[:1]).id)
        is_asked = (meaning.sort, meaning.where) == (Sort.STANDING, ask.kind)
        is_offered = is_asked and has_choice(ask, meaning.id)
        return Meaning(Sort.CHOICE, meaning.id) if is_offered else meaning

    def answer_to(self, meaning: Meaning) -> Answer | None:
        spoken = [self._modes.spoken] if self._modes.spoken else []
        asks = spoken if meaning.sort is Sort.CHOICE else []
        if meaning.sort is Sort.STANDING:
            asks = [ask for ask in (*self.standing, *spoken) if ask.kind == meaning.where]
        return next((Answer(ask, meaning.id) for ask in asks if has_choice(ask, meaning.id)), None)

    def expectation(self) -> Expect:
        moment, mode, ask = self.moment, self._modes.mode, self._modes.spoken
        # During a read-back, a repeated answer must not land on the next question.
        deaf = mode is Mode.TALKING or self._narration.holds("news", "reply")
        if mode is Mode.PAUSED:
            bare, deaf = dict(RESUMING), False
        else:
            bare = {} if deaf else self.keywords(woken=False)
        sentences = None if deaf else self.language.sentences(moment, woken=False)
        if self._history.asleep and self._attention.parting and self._narration.idle:
            sentences = sentences or self.parting_sentences
        return Expect(
            self._modes.token,
            bare | (CONFIRMING if self._attention.doubt else {}),
            self.keywords(woken=True),
            self._wake_phrases,
            record=bool(ask and ask.takes_name and not deaf),
            sentences=sentences,
            woken_sentences=self.language.sentences(moment, woken=True),
            names=moment.table.ways_to_name(moment.table.names),
            understanding=self.listener,
        )


def phrases_of(ask: Ask | None, sort: Sort = Sort.CHOICE, where: str = "") -> dict[str, str]:
    """Maps each keyword to its meaning. Of two choices with one phrase, the earlier has it."""
    return {
        phrase: str(Meaning(sort, choice.id, where))
        for choice in reversed(ask.choices if ask else ())
        for phrase in choice.phrases
    }
