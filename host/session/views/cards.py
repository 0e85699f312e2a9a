"""What a phone is told about cards: the types that it may add, and when its own will come."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from host.core.cards import Card, CardType, Rating, within
from host.core.prompts import Plan
from host.core.spec import spec_of
from host.core.views import CardKindView, CardView, Dealt, GuestCardView
from host.session.state import History, Library
from host.session.state.steps import Step


class Outlook(NamedTuple):
    coming: frozenset[str]  # The ids of the cards that this game is sure to deal.
    fewest_dealt: dict[CardType, int]  # The fewest of each type that any game which uses it deals.


@dataclass
class CardViews:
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
