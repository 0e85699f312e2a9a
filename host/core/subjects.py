"""What a card is about, for a guest who picks it by that: "the robot one"."""

import re

from host.core.cards import Card
from host.core.phrases import KEYWORDS

EMPTY_WORDS = frozenset(KEYWORDS["empty_words"])


def telling_words(card: Card, rival: Card) -> list[str]:
    """Those that the other card lacks. They fill a choice's `word` slot."""
    theirs = set(map(stem, _words(rival)))
    return sorted(word for word in _words(card) if stem(word) not in theirs)


def stem(word: str) -> str:
    """The same for "park", "parks" and "parking"."""
    return re.sub(r"(?<=...)(ing|ed|es|(?<!s)s|e)$", "", word)


def singular(word: str) -> str:
    return re.sub(r"(?<=..[^isu])s$", "", re.sub(r"(?<=...)ies$", "y", word))


def _words(card: Card) -> set[str]:
    plain = re.sub(r"\w+n't", "", card.text.lower().replace("’", "'"))
    words = {word.partition("'")[0] for word in re.findall(r"[\w']+", plain)}
    words = {word for word in words - EMPTY_WORDS if len(word) > 2 and word.isalpha()}
    return (words | set(map(singular, words))) - EMPTY_WORDS
