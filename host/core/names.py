"""Picks a name out of what a guest said or typed, and tells which names sound the same.

The words are data: names.toml has what surrounds a name and what is never one, and
first_names.txt has names that need no introduction.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from host.core.data_files import LANGUAGE, read_record
from host.core.text import fold, tidy

MOST_WORDS = 3  # In a name, not counting particles such as "van".
FEWEST_SPELT = 2

_WORD = re.compile(r"[^\s,.;:!?…\"“”()—–]+")


class _NameWords(Struct, frozen=True, forbid_unknown_fields=True):
    openers: list[str]
    joiner: str
    turn: str
    me: str
    my: str
    double: str
    introductions: list[str]
    declarations: list[str]
    spelling: list[str]
    closers: list[str]
    asides: list[str]
    titles: list[str]
    particles: list[str]
    also_names: list[str]
    never: str
    everyday: str
    sounds: list[tuple[str, str]]
    said_as: dict[str, str]


_WORDS = read_record(LANGUAGE / "names" / "names.toml", _NameWords)
_NEVER, _EVERYDAY = frozenset(_WORDS.never.split()), frozenset(_WORDS.everyday.split())
_AND = re.compile(rf"\s(?:{_WORDS.joiner}|&)\s", re.IGNORECASE)
_LISTED = (LANGUAGE / "names" / "first_names.txt").read_text(encoding="utf-8")
FIRST_NAMES = frozenset(re.sub("#.*", "", _LISTED).split())


def name_in(text: str) -> str | None:
    """The name that someone is giving, as it should be written. None for any other talk.

    >>> name_in("hi, I'm priya"), name_in("it's J O"), name_in("wait, who's next?")
    ('Priya', 'Jo', None)
    """
    written = [word for word in _WORD.findall(tidy(text)) if any(map(str.isalnum, word))]
    words = [fold(word) for word in written]
    # The last introduction wins, as in "I'm Jonathan, but call me Jon".
    start, declared = 0, False
    for at in range(len(words)):
        if length := _phrase_at(words, at, _WORDS.declarations):
            if declared and _WORDS.joiner in words[start:at]:
                break  # That declaration introduces someone else.
            start, declared = at + length, True
    while length := _phrase_at(words, start, _WORDS.openers + _WORDS.introductions):
        start += length
    ends = (at for at in range(start + 1, len(words)) if _ends_name(words, at, start > 0))
    end = next(ends, len(words))
    spelt = _spelt(words[start:end])
    if spelt or _is_name(words[start:end], declared=declared):
        return spelt or _capitalised(written[start:end])
    return None


def names_in(text: str) -> tuple[str, ...]:
    """The names in a list of two or more. Empty for any other talk, such as "gin and tonic".

    >>> names_in("hi, I'm Sue and this is Dave"), names_in("Ann, Ben and Cat")
    (('Sue', 'Dave'), ('Ann', 'Ben', 'Cat'))
    """
    if not _AND.search(text):
        return ()
    parts = [part for each in _AND.split(text) for part in each.split(",") if fold(part)]
    names: list[str] = []
    for part in parts:
        words = fold(part).split()
        is_own = _WORDS.me in words or _WORDS.my in words
        if names and is_own and not _phrase_at(words, 0, _WORDS.introductions):
            return ()  # One person, as in "I'm Jonathan and everyone calls me Jon".
        if name := name_in(part):
            names.append(name)
        elif words == [_WORDS.me] or _phrase_at(words, 0, _WORDS.openers) < len(words):
            return ()
    familiar = sum(map(is_first_name, names))
    return tuple(names) if len(names) > 1 and 2 * familiar >= len(names) else ()


def is_first_name(name: str) -> bool:
    """Whether a name begins with one on our list. Plenty of real names are not on it."""
    return fold(name).partition(" ")[0] in FIRST_NAMES


def first_name_like(name: str) -> str | None:
    """The name on our list that sounds the same, as Priya does for "Pria"."""
    return _first_names_by_sound().get(sound_of(name))


def sound_alike(a: str, b: str) -> bool:
    """Whether nobody could tell two names apart by ear, as with Jon and John."""
    return sound_of(a) == sound_of(b)


@lru_cache(maxsize=1024)
def sound_of(name: str) -> str:
    """Roughly how a name is said, with one character for each sound."""
    sounds = "".join(_WORDS.said_as.get(word, word) for word in fold(name).split())
    for pattern, sound in _WORDS.sounds:
        sounds = re.sub(pattern, sound, sounds)
    return sounds


def _phrase_at(words: Sequence[str], at: int, phrases: Sequence[str]) -> int:
    """The number of words in the longest of the phrases that starts here."""
    rest = " ".join(words[at:]) + " "
    return max((len(p.split()) for p in phrases if rest.startswith(p + " ")), default=0)


def _ends_name(words: Sequence[str], at: int, introduced: bool) -> bool:
    """Only a pleasantry may follow a name. "Ann and Ben" is no name, but "I'm Ann, and…" is."""
    goes_on = introduced and words[at] in (_WORDS.joiner, _WORDS.turn)
    if goes_on or _phrase_at(words, at, _WORDS.asides):
        return True
    while length := _phrase_at(words, at, _WORDS.closers):
        at += length
    return at == len(words)


def _spelt(words: Sequence[str]) -> str | None:
    """The name in "P R I Y A", "A double N" or "Priya, that's P-R-I-Y-A"."""
    before = re.sub(rf"\b{_WORDS.double} (\w)\b", r"\1 \1", " ".join(words)).split()
    letters = ""
    while before and len(before[-1]) == 1 and before[-1].isalpha() and before[-1].isascii():
        letters = before.pop() + letters
    if len(letters) < FEWEST_SPELT:
        return None
    name = [word for word in before if word not in _WORDS.spelling]
    if name and not _is_name(name, declared=False):
        return None
    is_initials = len(letters) == FEWEST_SPELT and not is_first_name(letters)
    if is_initials:
        return None if name or letters in _NEVER else letters.upper()
    return letters.capitalize()


def _is_name(words: Sequence[str], *, declared: bool) -> bool:
    """An everyday word can be a name only after "call me" or the like, or beside a first name."""
    if not words or not any(map(str.isalpha, words[0])):
        return False
    first, *rest = words
    rest = [word for word in rest if word not in _WORDS.particles and len(word) > 1]
    if len(rest) >= MOST_WORDS or (len(first) == 1 and first.isascii() and not rest):
        return False
    if first in _WORDS.titles and rest:
        first, *rest = rest
    is_listed = declared and not rest and first in _WORDS.also_names
    if not is_listed and any(word in _NEVER for word in (*first.split(), *rest)):
        return False
    unlisted = [word for word in (first, *rest) if not is_first_name(word)]
    if len(unlisted) == MOST_WORDS and not declared:
        return False
    return declared or not any(word in _EVERYDAY for word in unlisted)


def _capitalised(written: Sequence[str]) -> str:
    """Capitals stay as they were given, as in McKay, unless there were none."""
    return " ".join(
        word.title() if word.islower() and (at == 0 or word not in _WORDS.particles) else word
        for at, word in enumerate(written)
    )


@cache
def _first_names_by_sound() -> dict[str, str]:
    return {sound_of(name): name.capitalize() for name in sorted(FIRST_NAMES, reverse=True)}
