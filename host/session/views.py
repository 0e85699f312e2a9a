"""Builds what one viewer may see. Nothing reaches a device but through here."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from host.core.cards import Card, CardType, Rating, within
from host.core.lines import Line
from host.core.phrases import FACES
from host.core.prompts import Ask, Plan, Prompt
from host.core.spec import spec_of
from host.core.views import (
    AskView,
    BoardItem,
    CardKindView,
    CardView,
    ChoiceView,
    Dealt,
    GuestCardView,
    Layout,
    SeatView,
    UndoView,
    View,
)
from host.session.dialogue.enquiries import rules_of
from host.session.dialogue.steering import Steering
from host.session.games import standing_id
from host.session.input.attention import Attention
from host.session.moves.undo import own_deed, warning
from host.session.output.pacing import Pacing
from host.session.output.retelling import retold_to_its_owner
from host.session.output.script import Script
from host.session.state import Clocks, History, Library, Mode, Modes, Seats
from host.session.state.steps import Step
from host.session.wording import line


@dataclass
class TextViews:
    """The parts of a view that are put into words: the asks, Undo and the rules."""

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
            ChoiceView(
                c.id, c.label, tuple(lead + p for p in c.phrases), c.taught, c.confirm, c.short
            )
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


class Outlook(NamedTuple):
    coming: frozenset[str]  # The ids of the cards that this game is sure to deal.
    fewest_dealt: dict[CardType, int]  # The fewest of each type that any game which uses it deals.


@dataclass
class CardViews:
    """What a phone is told about cards: the types that it may add, and when its own will come."""

    _history: History
    _library: Library
    max_rating: Rating
    _latest: tuple[Step, Outlook] | None = None

    def kinds(self) -> tuple[CardKindView, ...]:
        """The types of the game that is being played, or has been chosen, come first."""
        chosen = self._history.game_in_mind
        games = sorted(self._history.games.offered.values(), key=lambda game: game is not chosen)
        kinds: dict[CardType, CardKindView] = {}
        for spec in map(spec_of, games):
            for kind in spec.cards:
                kinds.setdefault(kind.name, CardKindView(kind.name, kind.label, spec.title))
        return tuple(kinds.values())

    def guest_cards(self, viewer: str | None, *, everyones: bool) -> tuple[GuestCardView, ...]:
        """Only its author may read a card that is too bold for the table."""
        library, shown = self._library, []
        guests = library.guest_cards.values() if viewer else ()
        waiting = self._waiting() if guests else {}
        for guest in guests:
            card, own = guest.card, guest.by == viewer
            if own or everyones:
                rating, ahead = library.rating_of(card), waiting.get(card.id, 0)
                text = card.text if own or within(rating, self._history.rating) else ""
                view = CardView(card.id, card.type, text, rating)
                dealt = self._when(card, ahead)
                shown.append(GuestCardView(view, guest.by, guest.keep, dealt, ahead))
        return tuple(shown)

    def _waiting(self) -> dict[str, int]:
        """By id, how many of its type are ahead of each card that waits for a later game."""
        ahead, counts = {}, Counter[CardType]()
        for card in self._library.in_line(self._history.rating):
            if card.id not in self._outlook.coming:
                ahead[card.id] = counts[card.type]
                counts[card.type] += 1
        return ahead

    def _when(self, card: Card, ahead: int) -> Dealt:
        history, library = self._history, self._library
        if library.is_banned(card):
            return "banned"
        if not within(library.rating_of(card), history.rating):
            return "bolder-table"
        if library.is_heard(card):
            return "heard"
        if card.id in self._outlook.coming:
            return "this-game"
        if history.spec and all(kind.name != card.type for kind in history.spec.cards):
            return "other-game"
        return "next-game" if ahead < self._outlook.fewest_dealt.get(card.type, 0) else "later"

    @property
    def _outlook(self) -> Outlook:
        if self._latest is None or self._latest[0] is not self._history.step:
            self._latest = self._history.step, Outlook(self._coming(), self._fewest_dealt())
        return self._latest[1]

    def _coming(self) -> frozenset[str]:
        history, game = self._history, self._history.kit_game
        # A secret card must look like any other that is waiting.
        if history.over or history.prompt.secrets or game is None:
            return frozenset()
        return frozenset(card.id for card in game.coming(history.state))

    def _fewest_dealt(self) -> dict[CardType, int]:
        fewest: dict[CardType, int] = {}
        table = self._history.table
        for game in self._history.games.offered.values():
            for way in tuple(choice.id for choice in game.ways(table)) or (None,):
                for name, needed in game.cards_needed(Plan(table, game.name, way)).items():
                    fewest[name] = min(needed, fewest.get(name, needed))
        return fewest


def card_view(card: Card) -> CardView:
    return CardView(card.id, card.type, card.text, card.rating)


@dataclass
class Views:
    _history: History
    _modes: Modes
    _clocks: Clocks
    _seats: Seats
    _pacing: Pacing
    _attention: Attention
    _texts: TextViews
    _cards: CardViews

    def view(self, viewer: str | None, now: float) -> View:
        history, seats, texts = self._history, self._seats, self._texts
        prompt = self._pacing.shown(history.prompt)
        first, left = seats.first, self._clocks.seconds_left(now)
        microphone = bool(seats.devices.microphone)
        return View(
            game=history.game.name,
            title=history.game.title,
            step=prompt.step,
            round=prompt.round,
            paused=self._modes.paused,
            seconds_left=left and round(left, 2),
            clock_running=self._clocks.ticking,
            board=(*_secrets(prompt, viewer), *prompt.board),
            hand=tuple(map(card_view, prompt.hands.get(viewer or "", ()))),
            asks=texts.asks(viewer) if viewer else (),
            waiting_for=prompt.waiting_for if prompt.winners is None else (),
            scores=prompt.scores,
            winners=prompt.winners,
            reveals=prompt.reveals,
            captions=tuple(self._pacing.captions),
            you=viewer,
            seats=tuple(
                SeatView(p.name, p.alias, seats.is_claimed(p.name), FACES.get(p.alias, ""))
                for p in history.table.players
            ),
            first_seat=first,
            guest_cards=self._cards.guest_cards(viewer, everyones=viewer == first),
            layout=self._layout(prompt),
            standing=texts.standing(viewer) if viewer else (),
            note=texts.text(prompt.notes.get(viewer or "")),
            marks=prompt.marks.get(viewer or "", ()),
            headline=texts.text(prompt.headline),
            listening=self._attention.listening and microphone,
            heard=self._attention.last_heard,
            moment=history.moment(prompt),
            question=texts.question,
            about=texts.about(prompt.step),
            rules=texts.rules if viewer else (),
            conversation=prompt.conversation,
            skippable=prompt.skippable and not history.in_lobby and not self._modes.holds_the_game,
            microphone=microphone,
            speaker=bool(seats.devices.speaker),
            telling=self._pacing.telling,
            rating=history.rating,
            max_rating=self._cards.max_rating,
            card_kinds=self._cards.kinds() if viewer else (),
            undo=texts.undo(viewer) if viewer else None,
        )

    def _layout(self, prompt: Prompt) -> Layout:
        if (spec := self._history.spec) is None:
            return "lobby"
        return "winner" if prompt.winners is not None else spec.layouts.get(prompt.step, "card")


def _secrets(prompt: Prompt, viewer: str | None) -> tuple[BoardItem, ...]:
    own = (secret for secret in prompt.secrets if viewer in secret.who)
    return tuple(BoardItem(f"secret-{n}", s.text, s.label) for n, s in enumerate(own, 1))
