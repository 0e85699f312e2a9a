"""Builds what one viewer may see. Nothing reaches a device but through here."""

import zlib

from msgspec.structs import replace

from host.core.lines import Line, Phrasebook
from host.core.prompts import Ask, Prompt
from host.core.views import (
    AskView,
    BoardItem,
    ChoiceView,
    Layout,
    SeatView,
    Telling,
    UndoView,
    View,
)
from host.session.dialogue.steering import Steering
from host.session.input.interpreter import Interpreter
from host.session.moves.undo import own_deed
from host.session.moves.undoing import warning
from host.session.output.retelling import retold_to_its_owner
from host.session.parts import Parts
from host.session.state.asks import standing_id
from host.session.state.modes import Mode
from host.session.views.cards import CardViews, card_view

line = Phrasebook("host")


class Views:
    def __init__(self, parts: Parts, steering: Steering, interpreter: Interpreter) -> None:
        self._parts, self._steering, self._interpreter = parts, steering, interpreter
        self._cards = CardViews(parts)
        self._checked: Prompt | None = None
        self._explained: tuple[Prompt, tuple[str, ...]] | None = None
        self._standing_made: tuple[object, tuple[AskView, ...]] = None, ()
        self._game_number = 0
        self._told_before: Telling | None = None

    def check(self) -> None:
        """Raises now, while the move can still be taken back, if a screen would fail later."""
        self._note_the_game()
        prompt = self._parts.history.prompt
        if prompt is not self._checked:
            texts = (ask.text for ask in (*prompt.asks, *self._parts.history.standing) if ask.who)
            extras = filter(None, (*prompt.notes.values(), prompt.headline))
            script, latest = self._parts.announcer.script, self._parts.history.deeds[:1]
            script.check((*texts, *extras, *(retold_to_its_owner(each, script) for each in latest)))
            self._checked = prompt

    def view(self, viewer: str | None, now: float) -> View:
        parts, history, text = self._parts, self._parts.history, self._parts.announcer.script.text
        prompt = parts.announcer.pacing.shown(history.prompt)
        first, left = parts.seats.first(history.table), parts.clocks.seconds_left(now)
        note, telling = prompt.notes.get(viewer or ""), parts.announcer.pacing.telling
        return View(
            game=history.game.name,
            title=history.game.title,
            step=prompt.step,
            round=prompt.round,
            paused=parts.modes.paused,
            seconds_left=left and round(left, 2),
            clock_running=parts.clocks.ticking,
            board=(*_secrets(prompt, viewer), *prompt.board),
            hand=tuple(map(card_view, prompt.hands.get(viewer or "", ()))),
            asks=self._asks(viewer) if viewer else (),
            waiting_for=prompt.waiting_for if prompt.winners is None else (),
            scores=prompt.scores,
            winners=prompt.winners,
            reveals=prompt.reveals,
            captions=parts.narration.captions,
            you=viewer,
            seats=tuple(
                SeatView(player.name, player.alias, parts.seats.is_claimed(player.name))
                for player in history.table.players
            ),
            first_seat=first,
            guest_cards=self._cards.guest_cards(viewer, everyones=viewer == first),
            layout=self._layout(prompt),
            standing=self._standing(viewer) if viewer else (),
            note=text(note) if note else "",
            headline=text(prompt.headline) if prompt.headline else "",
            listening=self._listening,
            heard=self._interpreter.last_heard,
            moment=moment(history.step.number, prompt),
            question=self._question,
            about=self._wording(f"about_{prompt.step}"),
            rules=self._rules if viewer else (),
            conversation=prompt.conversation,
            skippable=prompt.skippable and not history.in_lobby and not parts.modes.holds_the_game,
            microphone=parts.seats.reach.microphone,
            speaker=bool(parts.seats.devices.speaker),
            telling=None if telling == self._told_before else telling,
            rating=history.rating,
            max_rating=parts.options.settings.max_rating,
            card_kinds=self._cards.kinds() if viewer else (),
            undo=self._undo(viewer) if viewer else None,
        )

    def ask(self, ask_id: str, ask: Ask) -> AskView:
        # The phrases are ready to say: in a conversation, that means behind the wake phrase.
        woken = self._parts.modes.mode is Mode.TALKING and ask.call is not None
        lead = f"{self._parts.options.wake_phrases[0]}, " if woken else ""
        choices = tuple(
            ChoiceView(c.id, c.label, tuple(lead + p for p in c.phrases), c.taught, c.confirm)
            for c in ask.choices
            if c.label
        )
        text = self._parts.announcer.script.text(ask.text)
        return AskView(
            ask_id, ask.kind, ask.who, text, ask.optional, choices, ask.about, ask.chosen
        )

    def _note_the_game(self) -> None:
        """A new game starts with no results, whatever the last one ended on."""
        if (number := self._parts.history.step.number) != self._game_number:
            self._game_number, self._told_before = number, self._parts.announcer.pacing.telling

    def _asks(self, viewer: str) -> tuple[AskView, ...]:
        parts, aside = self._parts, self._parts.modes.mode is Mode.ASIDE
        withheld = parts.announcer.pacing.withholds_asks(parts.history.prompt)
        own = (
            replace(self.ask(ask_id, ask), by_host=parts.modes.question_for(ask) is not None)
            for ask_id, ask in parts.asks.by_id.items()
            if viewer in ask.who and (not withheld or (aside and ask is parts.modes.spoken))
        )
        return tuple(sorted(own, key=lambda ask: ask.optional))

    def _standing(self, viewer: str) -> tuple[AskView, ...]:
        """They are most of a view, so they are made once for all the seats."""
        basis = self._steering.asks, self._parts.modes.mode
        if basis != self._standing_made[0]:
            views = (self.ask(standing_id(ask), ask) for ask in basis[0] if ask.who)
            self._standing_made = basis, tuple(view for view in views if view.choices)
        return tuple(view for view in self._standing_made[1] if viewer in view.who)

    def _undo(self, viewer: str) -> UndoView:
        history, script = self._parts.history, self._parts.announcer.script
        undo = None if self._parts.modes.mode is Mode.OFFERING else own_deed(history, viewer)
        if undo is None or undo.too_late:
            return UndoView(script.text(line("undo_too_late" if undo else "undo_nothing")))
        label = script.text(line("undo_own", what=(retold_to_its_owner(undo.given, script),)))
        confirm = script.text(warning(undo, history.prompt)) if undo.reopens else ""
        return UndoView(label, undo.id, confirm)

    def _layout(self, prompt: Prompt) -> Layout:
        spec = self._parts.history.spec
        if spec is None:
            return "lobby"
        return "winner" if prompt.winners is not None else spec.layouts.get(prompt.step, "card")

    def _wording(self, key: str) -> str:
        """The game's line of that name, if it has one."""
        script = self._parts.announcer.script
        wanted = Line(f"{self._parts.history.game.folder.name}.{key}")
        return script.text(wanted) if script.has(wanted) else ""

    @property
    def _rules(self) -> tuple[str, ...]:
        history, script = self._parts.history, self._parts.announcer.script
        if not hasattr(history.game, "rules"):
            return tuple(filter(None, [self._wording("rules")]))
        if self._explained is None or self._explained[0] is not history.prompt:
            lines = filter(script.has, history.game.rules(history.state))
            self._explained = history.prompt, tuple(map(script.text, lines))
        return self._explained[1]

    @property
    def _question(self) -> str:
        parts, ask = self._parts, self._parts.modes.spoken
        if ask is None or ask.optional or ask.secret:
            return ""
        is_early = parts.announcer.pacing.holding and parts.modes.mode is not Mode.ASIDE
        return "" if is_early else parts.announcer.script.text(ask.text)

    @property
    def _listening(self) -> bool:
        parts = self._parts
        asking = parts.modes.spoken is not None and parts.modes.mode is not Mode.TALKING
        ready = self._interpreter.attention.awake or (asking and parts.narration.idle)
        return ready and parts.seats.reach.microphone


def _secrets(prompt: Prompt, viewer: str | None) -> tuple[BoardItem, ...]:
    own = (secret for secret in prompt.secrets if viewer in secret.who)
    return tuple(BoardItem(f"secret-{n}", s.text, s.label) for n, s in enumerate(own, 1))


def moment(game_number: int, prompt: Prompt) -> str:
    """A checksum, since a prompt's key is the game's own business."""
    marks = prompt.key, prompt.step, prompt.board
    return f"m{game_number}-{zlib.crc32(ascii(marks).encode()):x}"
