"""What a rule for saying text is made of."""

import re
from collections.abc import Callable
from typing import NamedTuple

Match = re.Match[str]


class Guessed(str):
    """Words for something that a person might read in another way."""


class Rule(NamedTuple):
    """Replaces a pattern with a template, or with what a function makes of the match."""

    pattern: str
    say: str | Callable[[Match], str]
    needs: str = ""  # Text without this is passed over, so most patterns are never compiled.


def word_before(match: Match) -> str:
    """The word or punctuation mark before the match, in lower case."""
    found = re.search(r"([\w']+|\S) ?$", match.string[max(match.start() - 30, 0) : match.start()])
    return found[1].lower() if found else ""


def word_after(match: Match) -> str:
    """The word or punctuation mark after the match, as it is written."""
    found = re.match(r" ?([^\W\d]+|\S)", match.string[match.end() : match.end() + 30])
    return found[1] if found else ""


def table(listing: str) -> dict[str, str]:
    """From "a|b: first, c: second"."""
    pairs = (entry.strip().split(": ") for entry in listing.split(", "))
    return {key: said for keys, said in pairs for key in keys.split("|")}


def any_of(words: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
