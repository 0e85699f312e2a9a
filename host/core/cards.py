"""Cards and their ratings."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from host.core.text import fold
from host.core.wording import kit_label

CardType = str  # The name of a `CardKind` in some game's spec.
Rating = Literal["green", "blue", "pink"]

RATINGS: tuple[Rating, ...] = get_args(Rating)  # Mildest first.
MAX_CARD_LENGTH = 200  # In characters, which is about twelve seconds of speech.

# Only programs written against earlier releases use this. We use `host.plugins.card_kinds`.
CARD_TYPES: tuple[CardType, ...] = ("quirk", "question", "challenge", "action", "trophy")


class Card(Struct, frozen=True, omit_defaults=True):
    type: CardType
    text: str
    rating: Rating
    theme: str = ""
    follow_up: str = ""  # The host asks this if the talk about the card dies early.
    own: bool = False  # The card is from one of the owner's decks, and not built in.
    children: bool = False  # A nine-year-old can understand it, and do it.

    @property
    def id(self) -> str:
        """Cards with the same type and words have one id, whichever deck they came from."""
        return _card_id(self.type, self.text)


@lru_cache(maxsize=100_000)
def _card_id(card_type: CardType, text: str) -> str:
    return hashlib.sha256(f"{card_type}:{fold(text)}".encode()).hexdigest()[:10]


Cards = tuple[Card, ...]


def within(rating: Rating, limit: Rating) -> bool:
    return RATINGS.index(rating) <= RATINGS.index(limit)


def rating_name(rating: str) -> str:
    """What the host calls a rating within a sentence."""
    return kit_label(f"rating_{rating}")


def of_type(cards: Iterable[Card], card_type: CardType) -> Cards:
    return tuple(card for card in cards if card.type == card_type)


def without(cards: Iterable[Card], card_id: str) -> Cards:
    return tuple(card for card in cards if card.id != card_id)
