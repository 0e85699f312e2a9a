"""What a rule for saying text is made of, and the tables of words that the rules use."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from host.core.data_files import LANGUAGE, read_toml

Match = re.Match[str]
Say = str | Callable[[Match], str]

CONTEXT_LETTERS = 30  # A rule looks no further than this to either side of its match.

_TABLES = read_toml(LANGUAGE / "sound" / "spoken.toml")
WORDS: dict[str, list[str]] = _TABLES["words"]
SAID: dict[str, dict[str, str]] = _TABLES["said"]  # Each table maps written forms to words.


class Guessed(str):
    """Words for something that a person might read in another way."""


class Rule(NamedTuple):
    """Replaces a pattern with a template, or with what a function makes of the match."""

    pattern: str
    say: Say
    needs: str = ""  # Text without this is passed over, so most patterns are never compiled.


def needing(needs: str, *rules: tuple[str, Say]) -> tuple[Rule, ...]:
    return tuple(Rule(pattern, say, needs) for pattern, say in rules)


def text_before(match: Match) -> str:
    return match.string[max(match.start() - CONTEXT_LETTERS, 0) : match.start()]


def word_before(match: Match) -> str:
    """The word or punctuation mark before the match, in lower case."""
    found = re.search(r"([\w']+|\S) ?$", text_before(match))
    return found[1].lower() if found else ""


def word_after(match: Match) -> str:
    """The word or punctuation mark after the match, as it is written."""
    found = re.match(r" ?([^\W\d]+|\S)", match.string[match.end() : match.end() + CONTEXT_LETTERS])
    return found[1] if found else ""


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these words, with the longest tried first."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
