"""The ways in which one word gets said or written, for typing and both recognisers alike."""

import re
from functools import lru_cache

from host.core.grammar import GRAMMAR
from host.core.phrases import NUMBERS_TO_TWENTY
from host.core.templates.nodes import Node, Word, in_turn, one_of
from host.core.text import fold

ENDINGS = GRAMMAR.contractions
IRREGULAR = {
    **GRAMMAR.variants,
    **{word: (str(number),) for number, word in enumerate(NUMBERS_TO_TWENTY)},
    **{str(number): (word,) for number, word in enumerate(NUMBERS_TO_TWENTY)},
}
_PLAIN_WORDS = re.compile(f"[{GRAMMAR.alphabet}]+(?:[' ][{GRAMMAR.alphabet}]+)*")


@lru_cache(maxsize=8192)
def word(written: str) -> Node:
    """A word, or what it is short for: "we're" is also "we are", and "six" is also "6"."""
    forms = (written, *other_forms(written))
    return one_of([in_turn([Word(each) for each in form.split()]) for form in forms])


@lru_cache(maxsize=4096)
def literal(text: str) -> Node:
    """Matches plain text, such as a name, in which brackets have no special meaning."""
    plain = text.lower().replace("’", "'")
    words = plain.split() if _PLAIN_WORDS.fullmatch(plain) else _folded(plain)
    return in_turn([word(each) for each in words])


def _folded(text: str) -> list[str]:
    stem = text.removesuffix(GRAMMAR.possessive)
    return (fold(stem) + text[len(stem) :]).split()


def other_forms(written: str) -> tuple[str, ...]:
    """The other ways to write a word, likeliest first: "it's" gives "it is" and "it has"."""
    if written in IRREGULAR:
        return IRREGULAR[written]
    for ending, in_full in ENDINGS.items():
        if written.endswith(ending):
            return tuple(f"{written.removesuffix(ending)} {rest}" for rest in in_full)
    return ()
