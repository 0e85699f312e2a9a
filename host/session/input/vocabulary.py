"""What counts if it is said now: the keywords, the templates and the learned layer."""

from host.core.controls import CONTROL_MEANINGS, CONTROL_PHRASES, Control
from host.core.lines import Line
from host.core.phrases import NO, YES
from host.core.prompts import YES_OR_NO, Ask
from host.core.sound import Expect
from host.core.templates import open_books
from host.session.corrections import Corrections
from host.session.dialogue.meanings import Meaning, Sort
from host.session.dialogue.steering import Steering
from host.session.input.attention import Attention
from host.session.input.parting import Parting, parting_sentences
from host.session.language import Language, LearnedLayer, PartyMoment
from host.session.parts import Parts
from host.session.state.modes import Mode

CONFIRM = Ask("confirm", "confirm", (), Line("host.ask_table"), YES_OR_NO, call=())
RESUMING = dict.fromkeys(CONTROL_PHRASES[Control.RESUME], Control.RESUME.value)
CONFIRMING = dict.fromkeys(YES, Sort.CONFIRM.value) | dict.fromkeys(NO, Sort.DENY.value)


class Vocabulary:
    def __init__(
        self, parts: Parts, attention: Attention, steering: Steering, corrections: Corrections
    ) -> None:
        self._parts, self._attention = parts, attention
        self._steering, self._corrections = steering, corrections
        books = {
            name: folder for name, folder in parts.history.games.books.items() if name != "kit"
        }
        self.language = Language(books, parts.options.encoder)
        self.parting_sentences = parting_sentences(open_books(books))

    @property
    def token(self) -> int:
        return self._parts.asks.number_of(self._parts.modes.spoken)

    @property
    def standing(self) -> tuple[Ask, ...]:
        return tuple(ask for ask in self._steering.asks if ask.call is not None)

    @property
    def moment(self) -> PartyMoment:
        history, modes = self._parts.history, self._parts.modes
        ask, standing, checked = modes.spoken, self.standing, None
        if self._attention.doubt:  # The answer may also be given again, as in "no, seven".
            ask, standing, checked = CONFIRM, (*([ask] if ask else []), *standing), ask
        earlier = () if modes.holds_the_game else self._corrections.spoken
        return PartyMoment(
            book=history.game.folder.name,
            table=history.table,
            ask=ask,
            standing=standing,
            earlier=tuple(given.ask for given in earlier),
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
        return Parting(usual, self._parts.history.asleep) if self._attention.parting else usual

    @property
    def answers(self) -> dict[str, str]:
        ask = self._parts.modes.spoken
        return _phrases(ask, Sort.CHOICE) if ask else {}

    @property
    def _queries(self) -> dict[str, str]:
        """A game's own words for a question come before the host's sentences. Its other standing
        asks are left to those, since they can run to hundreds of phrases."""
        asks = (ask for ask in self.standing if ask.kind == "query")
        return {p: m for ask in asks for p, m in _phrases(ask, Sort.STANDING, ask.kind).items()}

    def keywords(self, *, woken: bool) -> dict[str, str]:
        """A bare phrase is an answer before it is a control. After the wake phrase, the reverse."""
        answers, queries = self.answers, self._queries
        confirming = CONFIRMING if self._attention.doubt else {}
        if not woken:
            return queries | CONTROL_MEANINGS | answers | confirming
        more_time = {
            p: m for p, m in answers.items() if CONTROL_MEANINGS.get(p) == Control.MORE_TIME
        }
        return queries | answers | CONTROL_MEANINGS | more_time | confirming

    def expectation(self) -> Expect:
        parts, moment = self._parts, self.moment
        mode, ask = parts.modes.mode, parts.modes.spoken
        # During a read-back, a repeated answer must not land on the next question.
        deaf = mode is Mode.TALKING or parts.narration.holds("news", "reply")
        if mode is Mode.PAUSED:
            bare, deaf = dict(RESUMING), False
        else:
            bare = {} if deaf else self.keywords(woken=False)
        sentences = None if deaf else self.language.sentences(moment, woken=False)
        if parts.history.asleep and self._attention.parting and parts.narration.idle:
            sentences = sentences or self.parting_sentences
        return Expect(
            self.token,
            bare | (CONFIRMING if self._attention.doubt else {}),
            self.keywords(woken=True),
            parts.options.wake_phrases,
            record=bool(ask and ask.takes_name and not deaf),
            sentences=sentences,
            woken_sentences=self.language.sentences(moment, woken=True),
            names=moment.table.ways_to_name(moment.table.names),
            understanding=self.listener,
        )


def _phrases(ask: Ask, sort: Sort, where: str = "") -> dict[str, str]:
    # Backwards, so that of two choices with one phrase the earlier has it.
    return {
        phrase: str(Meaning(sort, choice.id, where))
        for choice in reversed(ask.choices)
        for phrase in choice.phrases
    }
