"""Faults in a deck that don't stop it being played."""

import re
from collections.abc import Iterator

from host.core.cards import MAX_CARD_LENGTH, rating_name
from host.decks import kinds
from host.decks.entries import quoted
from host.decks.reader import Deck
from host.decks.words import remark_at

# "A or B" in lower case, with no word at its start that makes it a question or a Quirk.
TWO_OPTIONS = re.compile(
    r"(?!(?:wh\w+|how|[wc]ould|should|do(?:es)?|did|is|are|was|were|can|will|if|have you)\b"
    r"|(?:\w+ )?\w{3,}ing\b)[a-z][^?]* \S+ or \S"
)


def findings(deck: Deck) -> Iterator[str]:
    first_seen: dict[str, int] = {}
    for index, (card, place) in enumerate(zip(deck.cards, deck.places, strict=True)):
        text, first = quoted(card.text), first_seen.setdefault(card.id, index)
        if first != index:
            there, here = rating_name(deck.cards[first].rating), rating_name(card.rating)
            key = "duplicate" if there == here else "rated_twice"
            yield remark_at(place, key, text=text, first=deck.places[first], there=there, here=here)
        if len(card.text) > MAX_CARD_LENGTH:
            yield remark_at(place, "too_long", text=text, size=len(card.text), most=MAX_CARD_LENGTH)
        if not any(character.isalnum() for character in card.text):
            yield remark_at(place, "no_words", text=text)
        elif TWO_OPTIONS.match(card.text):
            yield remark_at(place, "two_options", text=text)
        elif advice := kinds.misfit(card):
            yield remark_at(place, "misfit", text=text, advice=advice)
        if re.search(r"\?[,;|]\w", card.text):
            yield remark_at(place, "several_cards", text=text)
