"""What a phone is told about cards: the types that it may add, and when its own will come."""

from host.core.base_game import BaseGame
from host.core.cards import Card, CardType, within
from host.core.spec import spec_of
from host.core.views import CardKindView, CardView, Dealt, GuestCardView
from host.session.parts import Parts
from host.session.steps import Step


class CardViews:
    def __init__(self, parts: Parts) -> None:
        self._library, self._history = parts.library, parts.history
        self._in_play: tuple[Step, frozenset[str]] | None = None

    def kinds(self) -> tuple[CardKindView, ...]:
        """Those of the game that is being played, or has been chosen, come first."""
        history = self._history
        chosen = getattr(history.state, "game", None) if history.in_lobby else history.game.name
        games = sorted(history.games.offered.values(), key=lambda game: game.name != chosen)
        kinds: dict[CardType, CardKindView] = {}
        for spec in map(spec_of, games):
            for kind in spec.cards:
                kinds.setdefault(kind.name, CardKindView(kind.name, kind.label, spec.title))
        return tuple(kinds.values())

    def guest_cards(self, viewer: str | None, *, everyones: bool) -> tuple[GuestCardView, ...]:
        """Only its author may read a card that is too bold for the table."""
        shown = []
        for guest in self._library.guest_cards.values() if viewer else ():
            card, own = guest.card, guest.by == viewer
            if own or everyones:
                dealt = self._when(card)
                text = "" if dealt == "bolder-table" and not own else card.text
                view = CardView(card.id, card.type, text, card.rating)
                shown.append(GuestCardView(view, guest.by, guest.keep, dealt))
        return tuple(shown)

    def _when(self, card: Card) -> Dealt:
        history = self._history
        if not within(card.rating, history.rating):
            return "bolder-table"
        if history.spec and all(kind.name != card.type for kind in history.spec.cards):
            return "other-game"
        return "this-game" if card.id in self._ids_in_play() else "next-game"

    def _ids_in_play(self) -> frozenset[str]:
        history, game = self._history, self._history.game
        if history.over or not isinstance(game, BaseGame):
            return frozenset()
        if self._in_play is None or self._in_play[0] is not history.step:
            cards = (card for each in game.card_types for card in game.in_play(history.state, each))
            self._in_play = history.step, frozenset(card.id for card in cards)
        return self._in_play[1]


def card_view(card: Card) -> CardView:
    return CardView(card.id, card.type, card.text, card.rating)
