"""Numbers, head counts and lengths of time, wherever they are in a sentence."""

import re
from collections.abc import Iterator

from host.core.phrases import NUMBERS_TO_TWENTY
from host.session.language.lexicon import LEXICON
from host.session.language.sentence import split_at, words_of

MOST_DIGITS = 9
VALUES = {word: value for value, word in enumerate(NUMBERS_TO_TWENTY)}
VALUES |= {word: 10 * tens for tens, word in enumerate(LEXICON.tens, 2)} | LEXICON.groups
_TIME = re.compile(LEXICON.time.replace("{units}", "|".join(LEXICON.units)))


def seconds_in(text: str) -> int | None:
    """
    >>> seconds_in("two and a half more minutes"), seconds_in("five more"), seconds_in("a bit")
    (150, 300, None)
    """
    text = _in_digits(text)
    total, end = 0.0, 0
    for found in _TIME.finditer(text):
        count = 0.5 if found["half"] else int(found["count"] or 1)
        count += 0.5 * bool(found["and_half"] or found["after"])
        goes_on = bool(re.fullmatch(LEXICON.between_times, text[end : found.start()].strip()))
        total, end = total * goes_on + count * LEXICON.units[found["unit"]], found.end()
    if bare := None if total else re.search(LEXICON.bare_minutes, text):
        total = 60 * int(bare[1] or bare[2])
    return round(total) or None


def rounds_in(text: str) -> int | None:
    """
    >>> [rounds_in(s) for s in ("two rounds instead of 3", "a couple more", "we two want more")]
    [2, 2, None]
    """
    found = re.search(LEXICON.rounds, _in_digits(text))
    return int(next(filter(None, found.groups()))) if found else None


def total_in(text: str) -> int | None:
    """
    >>> total_in("down from ten to eight"), total_in("make my game longer")
    (8, None)
    """
    return number_in(text) if re.search(r"\d", _in_digits(text)) else None


def number_in(text: str) -> int | None:
    """The number that is meant. For people it may be a sum.

    >>> [number_in(s) for s in ("four adults and two kids", "me plus two couples", "5, no, 7")]
    [6, 5, 7]
    >>> [number_in(s) for s in ("two adults three children", "3 adults and a nine year old")]
    [5, 4]
    >>> number_in("myself, the wife and the two kids")
    4
    """
    return _number(text) or _number(" ".join(_misheard(words_of(text))))


def _misheard(words: list[str]) -> Iterator[str]:
    """Reads a homophone as its number. Only the last can be one, as in "a table for for"."""
    last = max((at for at, word in enumerate(words) if word in LEXICON.homophones), default=-1)
    is_counted = words[last + 1 : last + 2] in ([], *([each] for each in LEXICON.counted))
    return (LEXICON.homophones[w] if at == last and is_counted else w for at, w in enumerate(words))


def _number(text: str) -> int | None:
    clauses = split_at(LEXICON.afresh, _in_digits(text))
    counts = [_heads(split_at(LEXICON.aside, each)) for each in clauses]
    counted = [count for count, each in zip(counts, clauses, strict=True) if re.search(r"\d", each)]
    return next(filter(None, [*reversed(counted), *(c for c in counts if c > 1)]), None)


def _heads(parts: list[str]) -> int:
    """What follows "but" or "including" is no part of the sum, unless it is all there is."""
    clause = next((part for part in parts if re.search(r"\d", part)), parts[0])
    if stated := re.search(rf"(\d+) (?:\w+ )?(?:{LEXICON.in_all})\b", clause):
        return int(stated[1]) * (2 if LEXICON.couples & set(stated[0].split()) else 1)
    return sum(_term(term.split()) for term in split_at(LEXICON.adding, clause))


def _term(words: list[str]) -> int:
    """How many people one part of a sum adds, such as "two couples" or "my wife"."""
    each = 2 if LEXICON.couples & set(words) else 1
    places = [at for at, word in enumerate(words) if word.isdecimal()]
    if not places:
        named = words.count(LEXICON.player) + (LEXICON.speaker in words)
        people = named or bool(LEXICON.one_more & set(words))
        return 0 if LEXICON.not_players & set(words) else max(each * (each == 2), people)
    counted = [at for at in places if not LEXICON.not_players & set(words[at + 1 : at + 2])]
    return each * int(words[counted[0]]) if counted else 0


def _in_digits(text: str) -> str:
    text = " ".join(_digits(words_of(text)))
    for idiom, amount in LEXICON.idioms.items():
        text = re.sub(rf"\b(?:{idiom})\b", amount, text)
    return text


def _digits(words: list[str]) -> Iterator[str]:
    while words:
        word = words.pop(0)
        if word in LEXICON.tens and words and 0 < VALUES.get(words[0], 0) < 10:
            yield str(VALUES[word] + VALUES[words.pop(0)])
        else:
            yield str(VALUES.get(word, word[:MOST_DIGITS] if word.isdecimal() else word))
