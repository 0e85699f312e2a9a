"""Number words, from Unicode's rules for English, and the numbers that no other rule took."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from host.speech.spoken.rules import WORDS, Guessed, Match, needing, word_after, word_before

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

DIGIT = "[0-9]"
NUMBER = r"(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)"
MOST_DIGITS = 15  # A longer number is read digit by digit.


@cache
def _engine() -> RbnfEngine:
    from unicode_rbnf import RbnfEngine  # Slow to import, and most lines have no number.

    return RbnfEngine.for_language("en")


@lru_cache(maxsize=1024)
def _spelt(number: int, rules: str) -> str:
    return _engine().format_number(number, ruleset_names=[rules]).text.replace(",", "")


def cardinal(number: int) -> str:
    return _spelt(number, "spellout-cardinal-verbose")


def ordinal(number: int) -> str:
    return _spelt(number, "spellout-ordinal-verbose")


def year(number: int) -> str:
    if number % 1000 < 10:
        return cardinal(number)
    return _spelt(number, "spellout-numbering-year").replace("oh-", "oh ")


def digits(written: str, zero: str = "oh") -> str:
    return " ".join(cardinal(int(c)) if int(c) else zero for c in written if c.isdecimal())


def amount(written: str) -> str:
    """The words for anything that matches NUMBER."""
    whole, _, decimals = written.replace(",", "").partition(".")
    by_digit = not whole or len(whole) > MOST_DIGITS or (len(whole) > 1 and whole[0] == "0")
    said = digits(whole) if by_digit else cardinal(int(whole))
    return f"{said} point {digits(decimals, 'zero')}".strip() if decimals else said


def plural(words: str) -> str:
    return re.sub("y$", "ie", words) + ("es" if words.endswith("x") else "s")


def _fraction(match: Match) -> str:
    whole, top, bottom = match[1], int(match[2]), int(match[3])
    if (top, bottom) in ((24, 7), (50, 50), (20, 20), (9, 11)):
        return f"{cardinal(top)} {cardinal(bottom)}"
    if bottom in (2, 3, 4, 8, 16) and 0 < top < bottom:
        part = {2: "half", 4: "quarter"}.get(bottom) or ordinal(bottom)
        said = f"{cardinal(top)} {part}s" if top > 1 else f"{'an' if bottom == 8 else 'a'} {part}"
        if whole:
            return f"{amount(whole)} and {said}"
        has_article = word_before(match) in ("a", "the") or word_after(match) in ("a", "an", "the")
        return part if bottom == 2 and has_article else said
    said = f"{amount(whole)} " if whole else ""
    if top <= bottom:
        said += f"{cardinal(top)} out of {cardinal(bottom)}"
        return said if bottom in (5, 10, 100) and word_before(match) != "on" else Guessed(said)
    return Guessed(f"{said}{cardinal(top)} {cardinal(bottom)}")


def _year_or_count(match: Match) -> str:
    number = int(match[0])
    as_year = year(number)
    if word_before(match) in WORDS["before_a_year"] or as_year == cardinal(number):
        return as_year
    counts = word_after(match).isalpha() and word_after(match).islower()
    if number >= 1900 or number % 100 == 0:
        return Guessed(as_year) if counts and number % 100 else as_year
    return Guessed(cardinal(number) if counts else as_year)


def _apart(match: Match, said: str) -> str:
    """Keeps the words clear of letters that touched the digits, as in "3D"."""
    before, after = match.string[: match.start()][-1:], match.string[match.end() :][:1]
    return " " * before.isalpha() + said + " " * after.isalnum()


RULES = needing(
    DIGIT,
    (r"(?<![\d/.])(?:(\d{1,3}) )?(\d{1,4})/(\d{1,4})(?:th|rd)?s?(?![\w/])", _fraction),
    (r"(?i)(?<=\d(?:st|nd|rd|th))-(?=\d+(?:st|nd|rd|th)\b)", " to "),
    (
        r"(?i)\b(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:st|nd|rd|th)\b",
        lambda match: ordinal(int(match[1].replace(",", ""))),
    ),
    (
        r"(?i)\b(call|dial|ring|phone|text)(\w*) (999|911|112)\b",
        lambda m: f"{m[1]}{m[2]} {digits(m[3])}",
    ),
    (r"\b007\b", lambda _: "double oh seven"),
    (r"\b\d+(?:\.\d+){2,}", lambda m: Guessed(" point ".join(map(amount, m[0].split("."))))),
    (r"\b(\d{1,3}),(\d\d?)\b(?!,\d)", lambda m: Guessed(f"{amount(m[1])}, {amount(m[2])}")),
    (r"(?<![\w.])(?<!\d,)(?:1\d|20)\d\d(?!\w|[.,]\d)", _year_or_count),
    (r"\b\d{7,}\b", lambda m: amount(m[0]) if m[0].endswith("000") else Guessed(digits(m[0]))),
    (NUMBER, lambda match: _apart(match, amount(match[0]))),
)
