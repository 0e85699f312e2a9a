"""Matches a typed line as forgivingly as a spoken one."""

import re
from collections.abc import Mapping
from functools import lru_cache

from host.core.data_files import LANGUAGE
from host.core.phrases import NUMBERS, Keywords
from host.core.text import fold

DIGITS = {str(number): word for number, word in enumerate(NUMBERS)}
KEYWORDS = Keywords(LANGUAGE / "party")
FILLERS, HAILS = frozenset(KEYWORDS["fillers"]), KEYWORDS["hails"]


def match(text: str, meanings: Mapping[str, str]) -> tuple[str, str] | None:
    """The phrase that the whole line is, and its meaning."""
    if text in meanings:
        return text, meanings[text]
    phrases = {_spelt_out(phrase): phrase for phrase in meanings}
    words = _spelt_out(text)
    bare = tuple(word for word in words if word not in FILLERS)
    half = bare[: len(bare) // 2]
    for said in (words, bare, half if half * 2 == bare else ()):
        if said in phrases:
            return phrases[said], meanings[phrases[said]]
    return None


def after_wake(text: str, wake_phrases: tuple[str, ...]) -> str | None:
    """What follows the last wake phrase in the line, if it has one.

    "Oi, host" is one too, and so is "host" as the first of several words.
    """
    words = list(re.finditer(r"[^\W_]+(?:['’][^\W_]+)*", text))
    said = [fold(word[0]) for word in words]
    phrases = [fold(phrase).split() for phrase in wake_phrases]
    calls = [*phrases, *([hail, phrase[-1]] for hail in HAILS for phrase in phrases)]
    ends = [at for at in range(len(said) + 1) for c in calls if said[max(0, at - len(c)) : at] == c]
    if not ends and said[1:] and said[0] in (phrase[-1] for phrase in phrases if phrase[1:]):
        ends = [1]
    if not ends:
        return None
    return text[words[ends[-1]].start() :].strip() if ends[-1] < len(words) else ""


def odd_name(text: str) -> str | None:
    """A name that nobody would say but someone might type, such as R2D2 or an emoji."""
    word = text.strip()
    return word if len(word.split()) == 1 and not fold(word).replace(" ", "").isalpha() else None


@lru_cache(maxsize=2048)
def _spelt_out(text: str) -> tuple[str, ...]:
    return tuple(DIGITS.get(word, word) for word in fold(text).split())
