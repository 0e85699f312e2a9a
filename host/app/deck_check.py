"""How a deck file is read and said, and what is wrong with it."""

from pathlib import Path

from msgspec import Struct

from host.core.cards import Card, CardType
from host.decks import load_deck
from host.decks.findings import findings
from host.decks.words import remark_at


class CheckedCard(Struct, frozen=True):
    card: Card
    place: str  # Where it is in the file.
    spoken: str  # The words that the voice is given.


class DeckReport(Struct, frozen=True):
    cards: tuple[CheckedCard, ...]
    notes: tuple[str, ...]  # What was assumed, passed over or held back.
    warnings: tuple[str, ...]


def check_deck(
    path: Path, given_type: CardType | None = None, *, data: bytes | None = None
) -> DeckReport:
    """Raises `UserError`, with the place and the cause, for a deck that can't be read."""
    from host.speech.spoken import guesses, spoken  # Slow to import, and few parties need it.

    deck = load_deck(path, given_type=given_type, data=data)
    cards, warnings = [], list(findings(deck))
    for card, place in zip(deck.cards, deck.places, strict=True):
        cards.append(CheckedCard(card, place, spoken(card.text)))
        for guess in (*guesses(card.text), *guesses(card.follow_up)):
            warnings.append(remark_at(place, "guessed", guess=guess))
    return DeckReport(tuple(cards), deck.notes, tuple(warnings))
