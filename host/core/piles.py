"""Draw piles. Nothing here is random but by a seed."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from host.core.cards import Card, Cards, without

T = TypeVar("T")


def shuffled(items: Iterable[T], seed: str) -> tuple[T, ...]:
    listed = list(items)
    Random(seed).shuffle(listed)
    return tuple(listed)


def freshest_first(cards: Iterable[Card], heard: Sequence[str], seed: str) -> Cards:
    """Shuffles the unheard cards to the top. `heard` holds ids, the longest unheard first."""
    by_id = {card.id: card for card in cards}
    stale = tuple(by_id.pop(card_id) for card_id in heard if card_id in by_id)
    return shuffled(by_id.values(), seed) + _reshuffled(stale, seed)


def _reshuffled(oldest_first: Cards, seed: str) -> Cards:
    """Shuffles each third by itself, so that the longest unheard still come first."""
    size = max(1, len(oldest_first) // 3)
    starts = range(0, len(oldest_first), size)
    return tuple(c for at in starts for c in shuffled(oldest_first[at : at + size], f"{seed}{at}"))


class Pile(Struct, frozen=True):
    stock: Cards
    seed: str
    discards: Cards = ()

    def __len__(self) -> int:
        return len(self.stock) + len(self.discards)

    @property
    def ids(self) -> set[str]:
        return {card.id for card in (*self.stock, *self.discards)}

    def draw(self, count: int = 1) -> tuple[Cards, Self]:
        """Takes up to `count` cards, shuffling the discards back in if the stock is short."""
        pile = self if len(self.stock) >= count else self._refilled()
        return pile.stock[:count], replace(pile, stock=pile.stock[count:])

    def draw_one(self, suits: Callable[[Card], bool]) -> tuple[Card, Self]:
        """Takes the first card that suits, or the top card if none does."""
        pile = self if any(map(suits, self.stock)) else self._refilled()
        card = next(filter(suits, pile.stock), pile.stock[0])
        return card, replace(pile, stock=tuple(c for c in pile.stock if c != card))

    def discard(self, *cards: Card) -> Self:
        return replace(self, discards=self.discards + cards)

    def topped_with(self, card: Card) -> Self:
        pile = self.without(card)
        return replace(pile, stock=(card, *pile.stock))

    def without(self, card: Card) -> Self:
        return replace(
            self, stock=without(self.stock, card.id), discards=without(self.discards, card.id)
        )

    def _refilled(self) -> Self:
        stock = self.stock + _reshuffled(self.discards, self.seed)
        return replace(self, stock=stock, seed=f"{self.seed}+", discards=())
