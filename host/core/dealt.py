"""The part of a game's state that the framework looks after: its cards, and how it was set up."""

from collections.abc import Mapping
from itertools import islice
from typing import Self

from host.core.cards import Card, Cards, CardType, within
from host.core.game import GameState
from host.core.piles import Pile


class DealtState(GameState, frozen=True, kw_only=True):
    """Every card of a game is in a pile, held by the game, set aside or retired."""

    seed: str = ""
    way: str = ""
    length: int | None = None
    holders: tuple[str, ...] = ()
    piles: dict[CardType, Pile] = {}
    showing: Cards = ()  # The cards that are face up on the table.
    deal: int = 0  # Counts each change of `showing`, so that it can key prompts and asks.
    retired: frozenset[str] = frozenset()  # The ids of cards that never go back to a pile.
    set_aside: frozenset[str] = frozenset()  # The ids of cards that are out until the decks change.
    cut_off_after: int | None = None  # After so many rounds, the leaders are declared winners.

    def with_pile(self, card_type: CardType, pile: Pile) -> Self:
        return self.but(piles={**self.piles, card_type: pile})

    def draw(self, card_type: CardType, count: int = 1) -> tuple[Cards, Self]:
        """Takes up to `count` cards from a pile. The discards come back when it runs out."""
        cards, pile = self.piles[card_type].draw(count)
        return cards, self.with_pile(card_type, pile)

    def discard(self, *cards: Card) -> Self:
        state = self
        for card in cards:
            if card.id not in self.retired and card.id not in self.set_aside:
                state = state.with_pile(card.type, state.piles[card.type].discard(card))
        return state

    def retire(self, *cards: Card) -> Self:
        """Takes cards out of the piles now, and out of the game once their holders let go."""
        state = self.but(retired=self.retired | {card.id for card in cards})
        for card in cards:
            state = state.with_pile(card.type, state.piles[card.type].without(card))
        return state

    def restocked(
        self, card_type: CardType, cards: Mapping[str, Card], held: Cards, *, least: int, most: int
    ) -> Self:
        """Remakes a pile from `cards`, in order, unless that leaves fewer than `least` to play."""
        pile = self.piles[card_type]
        held_ids = {card.id for card in held}
        kept = {card_id for card_id in held_ids - self.retired if card_id in cards}
        discards = tuple(card for card in pile.discards if card.id in cards)
        placed = held_ids | self.retired | {card.id for card in discards}
        fresh = (c for c in cards.values() if c.id not in placed and within(c.rating, self.rating))
        restocked = Pile(tuple(islice(fresh, most)), pile.seed, discards)
        if len(restocked) + len(kept) < least:
            return self
        set_aside = (self.set_aside | held_ids | pile.ids) - kept - restocked.ids
        return self.with_pile(card_type, restocked).but(set_aside=set_aside)

    def show(self, card_type: CardType, count: int = 1) -> Self:
        """Discards what is on the table, and turns up fresh cards.

        >>> from host.core.table import Table
        >>> dares = tuple(Card("dare", text, "green") for text in ("Hop", "Sing"))
        >>> state = DealtState(table=Table(), piles={"dare": Pile(dares, seed="1")})
        >>> state = state.show("dare").show("dare")
        >>> state.showing[0].text, state.piles["dare"].discards[0].text, state.deal
        ('Sing', 'Hop', 2)
        """
        cards, state = self.discard(*self.showing).draw(card_type, count)
        return state.but(showing=cards, deal=self.deal + 1, nudged=False)
