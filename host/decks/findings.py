"""Faults in a deck that don't stop it being played."""

import re
from collections.abc import Iterator

from host.core.cards import MAX_CARD_LENGTH
from host.decks import kinds
from host.decks.entries import quoted
from host.decks.reader import Deck

# "A or B" in lower case, with no word at its start that makes it a question or a Quirk.
TWO_OPTIONS = re.compile(
    r"(?!(?:wh\w+|how|[wc]ould|should|do(?:es)?|did|is|are|was|were|can|will|if|have you)\b"
    r"|(?:\w+ )?\w{3,}ing\b)[a-z][^?]* \S+ or \S"
)


def findings(deck: Deck) -> Iterator[str]:
    first_seen: dict[str, int] = {}
    for index, (card, place) in enumerate(zip(deck.cards, deck.places, strict=True)):
        first = first_seen.setdefault(card.id, index)
        if first != index:
            rating = deck.cards[first].rating
            clash = "" if rating == card.rating else f", where it is {rating}, not {card.rating}"
            yield f"{place}: {quoted(card.text)} is a duplicate of {deck.places[first]}{clash}."
        if len(card.text) > MAX_CARD_LENGTH:
            yield (
                f"{place}: {quoted(card.text)} is too long to say: {len(card.text)} characters. "
                f"Keep it to {MAX_CARD_LENGTH}."
            )
        if not any(character.isalnum() for character in card.text):
            yield f"{place}: {quoted(card.text)} has no words to say."
        elif TWO_OPTIONS.match(card.text):
            yield (
                f"{place}: {quoted(card.text)} may be a fragment. A card is read out as it is "
                'written, so if it follows "Would you rather", add those words.'
            )
        elif advice := kinds.misfit(card):
            yield f"{place}: {quoted(card.text)} may be a fragment, or of another type. {advice}"
        if re.search(r"\?[,;|]\w", card.text):
            yield f"{place}: {quoted(card.text)} may be several cards. Give each its own row."
