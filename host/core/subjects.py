"""What a card is about, for a guest who picks it by that: "the robot one"."""

import re

from host.core.cards import Card
from host.core.grammar import GRAMMAR
from host.core.phrases import KEYWORDS

EMPTY_WORDS = frozenset(KEYWORDS["empty_words"])


def telling_words(card: Card, rival: Card) -> list[str]:
    """The words of a card that its rival lacks. They fill a choice's `word` slot."""
    theirs = set(map(stem, _words(rival)))
    return sorted(word for word in _words(card) if stem(word) not in theirs)


def stem(word: str) -> str:
    """A word without its ending, so that "park", "parks" and "parking" are the same."""
    return re.sub(GRAMMAR.stems.ending, "", word)


def singular(word: str) -> str:
    for plural, ending in GRAMMAR.stems.singular:
        word = re.sub(plural, ending, word)
    return word


def _words(card: Card) -> set[str]:
    plain = re.sub(GRAMMAR.stems.negated, "", card.text.lower().replace("’", "'"))
    words = {word.partition("'")[0] for word in re.findall(r"[\w']+", plain)}
    words = {word for word in words - EMPTY_WORDS if len(word) > 2 and word.isalpha()}
    return (words | set(map(singular, words))) - EMPTY_WORDS
