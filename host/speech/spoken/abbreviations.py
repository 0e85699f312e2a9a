"""Abbreviations and Roman numerals. A full stop stays only where it also ends the sentence."""

import re

from host.speech.spoken.numbers import cardinal, ordinal
from host.speech.spoken.rules import (
    SAID,
    WORDS,
    Guessed,
    Match,
    Rule,
    any_of,
    text_before,
    word_after,
    word_before,
)

TITLES, RANKS, DOTTED = SAID["titles"], SAID["ranks"], SAID["dotted"]
LEADING, TRAILING, SLASHED = SAID["leading"], SAID["trailing"], SAID["slashed"]
OPENERS = WORDS["sentence_openers"]
NUMERAL = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])"
NUMERAL_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}
HIGHEST_REGNAL_NUMBER = 23


def _full_stop(match: Match) -> str:
    """The full stop of an abbreviation, if the sentence seems to end with it."""
    after = word_after(match)
    return "." if match[0].endswith(".") and (not after or after in OPENERS) else ""


def _title(match: Match) -> str:
    return TITLES[match[1]] + ("" if word_after(match) else _full_stop(match))


def _saint_or_street(match: Match) -> str:
    after = word_after(match)
    if after.istitle() and after not in OPENERS:
        return "Saint"
    return f"Street{_full_stop(match)}"


def _initials(match: Match) -> str:
    """Without the hyphens a voice says the A of "U.S.A." as it does in "a cat"."""
    return "-".join(re.findall("[A-Z]", match[0].upper())) + _full_stop(match)


def _numeral(match: Match) -> str:
    letters, before = match[0].upper(), word_before(match)
    values = [NUMERAL_VALUES[letter] for letter in letters]
    value = sum(-v if v < n else v for v, n in zip(values, [*values[1:], 0], strict=True))
    if letters == "I" and _is_pronoun(match):
        return match[0]
    if before in WORDS["rulers"] and value <= HIGHEST_REGNAL_NUMBER:
        return f"the {ordinal(value)}"
    if before in WORDS["numbered"]:
        return cardinal(value)
    if len(letters) == 1 or letters in ("XL", "XXX"):
        return match[0]
    spelt = letters == "XX" or before in ("a", "an")
    return Guessed("-".join(letters) if spelt else cardinal(value))


def _is_pronoun(match: Match) -> bool:
    if re.search(r"(?:World War|(?:King|Queen|Pope) \w+) $", text_before(match)):
        return False
    return word_after(match) not in ("", ".", ",", "?", "!", "or", "and")


RULES = (
    Rule(rf"(?<!&)(?<!& )(?<!\bM and )\b({any_of(TITLES)})\b\.?", _title),
    Rule(rf"\b({any_of(RANKS)})\.(?= [A-Z])", lambda match: RANKS[match[1]], r"\. "),
    Rule(r"\bSt\b\.?", _saint_or_street, "St"),
    Rule(rf"\b(?!EG|CF)(?i:({any_of(LEADING)}))\b\.?", lambda match: LEADING[match[1].casefold()]),
    Rule(r"(?<=\w )v\.(?= \w)", "versus", r" v\."),
    Rule(
        rf"\b(?!JR|SR|RD|Ave M)(?i:({any_of(TRAILING)}))\b\.?",  # JR may be a guest.
        lambda match: TRAILING[match[1].casefold()] + _full_stop(match),
    ),
    Rule(rf"\b({any_of(DOTTED)})\.", lambda match: DOTTED[match[1]] + _full_stop(match), r"\."),
    Rule(
        rf"(?i)\b({any_of(SLASHED)})(?:(?<=/)|\b)",
        lambda match: SLASHED[match[1].casefold()] + " " * match[1].endswith("/"),
        "/",
    ),
    Rule(r"\b[Nn]o\. ?(?=\d)(?<!No\. )|(?<=\w )No\. (?=\d)", "number ", r"o\."),
    Rule(
        r"(?i)(?<![a-z.])([ap])\. ?m\b\.?",
        lambda match: f"{match[1].upper()}M{_full_stop(match)}",
        r"(?i)\. ?m",
    ),
    Rule(r"\bWW ?(?:(II|2)|I|1)\b", lambda m: f"World War {'two' if m[1] else 'one'}", "WW"),
    Rule(r"\b(?:[A-Z]\. ?)+[A-Z]\.|\b(?:[A-Za-z]\.)+[A-Za-z]\b\.?", _initials, r"\b\w\."),
    Rule(rf"(?<![\w-])(?:{NUMERAL}|ii|iii|iv|vii|viii)(?![\w-])", _numeral, "[IVX]|i[iv]"),
    Rule(r"(?<![\w'-])([A-HJ-Z])\.(?= \w)", lambda match: match[1] + _full_stop(match), r"[A-Z]\."),
)
