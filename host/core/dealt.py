"""The part of a game's state that the framework looks after: its cards, and how it was set up."""

from typing import Self

from host.core.cards import Card, Cards, CardType
from host.core.game import GameState
from host.core.piles import Pile


class DealtState(GameState, frozen=True, kw_only=True):
    """Every card of a game is in a pile, held by the game, or retired."""

    seed: str = ""
    way: str = ""
    length: int | None = None
    holders: tuple[str, ...] = ()
    piles: dict[CardType, Pile] = {}
    showing: Cards = ()  # Face up on the table.
    deal: int = 0  # Counts each change of `showing`, so that it can key prompts and asks.
    retired: frozenset[str] = frozenset()  # The ids of cards that never go back to a pile.

    def with_pile(self, card_type: CardType, pile: Pile) -> Self:
        return self.but(piles={**self.piles, card_type: pile})

    def draw(self, card_type: CardType, count: int = 1) -> tuple[Cards, Self]:
        """As many as there are, up to `count`. The discards come back when the pile runs out."""
        cards, pile = self.piles[card_type].draw(count)
        return cards, self.with_pile(card_type, pile)

    def discard(self, *cards: Card) -> Self:
        state = self
        for card in cards:
            if card.id not in self.retired:
                state = state.with_pile(card.type, state.piles[card.type].discard(card))
        return state

    def retire(self, *cards: Card) -> Self:
        """Out of the piles now, and out of the game once whoever holds it lets go."""
        state = self.but(retired=self.retired | {card.id for card in cards})
        for card in cards:
            state = state.with_pile(card.type, state.piles[card.type].without(card))
        return state

    def show(self, card_type: CardType, count: int = 1) -> Self:
        """Discards what is on the table, and turns up fresh cards."""
        cards, state = self.discard(*self.showing).draw(card_type, count)
        return state.but(showing=cards, deal=self.deal + 1, nudged=False)
