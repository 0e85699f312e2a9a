"""The parts of a view that are put into words: the asks, what Undo would do, and the rules."""

from dataclasses import dataclass

from msgspec.structs import replace

from host.core.lines import Line
from host.core.prompts import Ask, Prompt
from host.core.views import AskView, ChoiceView, UndoView
from host.session.dialogue.enquiries import rules_of
from host.session.dialogue.steering import Steering
from host.session.games import standing_id
from host.session.moves.undo import own_deed, warning
from host.session.output.pacing import Pacing
from host.session.output.retelling import retold_to_its_owner
from host.session.output.script import Script
from host.session.state import History, Mode, Modes
from host.session.wording import line


@dataclass
class TextViews:
    _history: History
    _modes: Modes
    _script: Script
    _pacing: Pacing
    _steering: Steering
    _wake_phrase: str
    _checked: Prompt | None = None
    _rules: tuple[Prompt | None, tuple[str, ...]] = (None, ())
    _standing: tuple[object, tuple[AskView, ...]] = (None, ())

    def check(self) -> None:
        """Raises now, while the move can still be taken back, if a screen would fail later."""
        history, prompt = self._history, self._history.prompt
        if prompt is not self._checked:
            texts = (ask.text for ask in (*prompt.asks, *history.standing) if ask.who)
            extras = filter(None, (*prompt.notes.values(), prompt.headline))
            latest = (retold_to_its_owner(past, self._script) for past in history.deeds[:1])
            self._script.check((*texts, *extras, *latest))
            self._checked = prompt

    def text(self, wanted: Line | None) -> str:
        return self._script.text(wanted) if wanted else ""

    def about(self, step: str) -> str:
        own = self._history.own_line(f"about_{step}")
        return self.text(own) if self._script.has(own) else ""

    def ask(self, ask_id: str, ask: Ask) -> AskView:
        # The phrases are ready to say: in a conversation, that means behind the wake phrase.
        woken = self._modes.mode is Mode.TALKING and ask.call is not None
        lead = f"{self._wake_phrase}, " if woken else ""
        choices = tuple(
            ChoiceView(c.id, c.label, tuple(lead + p for p in c.phrases), c.taught, c.confirm)
            for c in ask.choices
            if c.label
        )
        text = self.text(ask.text)
        return AskView(
            ask_id, ask.kind, ask.who, text, ask.optional, choices, ask.about, ask.chosen
        )

    def asks(self, viewer: str) -> tuple[AskView, ...]:
        modes, aside = self._modes, self._modes.mode is Mode.ASIDE
        withheld = self._pacing.withholds_asks(self._history.prompt)
        own = (
            replace(self.ask(ask_id, ask), by_host=modes.question_for(ask) is not None)
            for ask_id, ask in modes.asks_by_id.items()
            if viewer in ask.who and (not withheld or (aside and ask is modes.spoken))
        )
        return tuple(sorted(own, key=lambda ask: ask.optional))

    def standing(self, viewer: str) -> tuple[AskView, ...]:
        """The standing asks are most of a view, so they are made once for all the seats."""
        basis = self._steering.asks, self._modes.mode
        if basis != self._standing[0]:
            views = (self.ask(standing_id(ask), ask) for ask in basis[0] if ask.who)
            self._standing = basis, tuple(view for view in views if view.choices)
        return tuple(view for view in self._standing[1] if viewer in view.who)

    def undo(self, viewer: str) -> UndoView:
        undo = None if self._modes.mode is Mode.OFFERING else own_deed(self._history, viewer)
        if undo is None or undo.too_late:
            return UndoView(self.text(line("undo_too_late" if undo else "undo_nothing")))
        label = self.text(line("undo_own", what=(retold_to_its_owner(undo.past, self._script),)))
        confirm = self.text(warning(undo, self._history.prompt)) if undo.reopens else ""
        return UndoView(label, undo.id, confirm)

    @property
    def rules(self) -> tuple[str, ...]:
        if self._rules[0] is not self._history.prompt:
            lines = self._script.known(*rules_of(self._history, self._script))
            self._rules = self._history.prompt, tuple(map(self.text, lines))
        return self._rules[1]

    @property
    def question(self) -> str:
        ask = self._modes.spoken
        is_early = self._pacing.holding and self._modes.mode is not Mode.ASIDE
        return "" if ask is None or ask.optional or ask.secret or is_early else self.text(ask.text)
