"""Abbreviations and Roman numerals. A full stop stays only where it also ends the sentence."""

import re

from host.speech.spoken.numbers import cardinal, ordinal
from host.speech.spoken.rules import Guessed, Match, Rule, any_of, table, word_after, word_before

TITLES = table(
    "Mr: Mister, Mrs: Missus, Ms: Miz, Mx: Mix, Dr: Doctor, Prof: Professor, Capt: Captain, "
    "Sgt: Sergeant, Lt: Lieutenant, Mt: Mount"
)
# With no full stop and no name after them, these are other words.
RANKS = table(
    "Rev: Reverend, Gen: General, Col: Colonel, Sen: Senator, Gov: Governor, Pres: President, "
    "Fr: Father, Hon: Honourable, Ft: Fort"
)
# Something always follows these.
LEADING = table(
    "e.g|eg: for example, i.e: that is, vs|v.s: versus, approx: approximately, cf: compare, "
    "a.k.a|aka: also known as, incl: including, esp: especially"
)
TRAILING = table(
    "etc: et cetera, jr: junior, sr: senior, ave: avenue, rd: road, blvd: boulevard, "
    "ltd: limited, dept: department, govt: government, misc: miscellaneous, ph.d: PhD, "
    "tbsp: tablespoon, tsp: teaspoon, appt: appointment, ppl: people, pls|plz: please, "
    "tbh: to be honest, irl: in real life, btw: by the way, idk: I don't know, "
    "fav: favourite, avg: average, "
    "bf: boyfriend, gf: girlfriend, xmas: Christmas, wyr: would you rather"
)
DOTTED = table(
    "Inc: Incorporated, Co: Company, Bros: Brothers, Vol: Volume, Tue|Tues: Tuesday, "
    "Thu|Thur|Thurs: Thursday, Fri: Friday, Mon: Monday, Wed: Wednesday, Feb: February, "
    "Aug: August, Sep|Sept: September, Oct: October, Nov: November, Dec: December"
)
SLASHED = table("w/o: without, w/: with, b/c: because, n/a: not applicable, s/he: she or he")
OPENERS = re.compile(
    r"Wh(o|at|ich|en|ere|y|ose)|How|Th(e|en|at|is|ey|ere)|An?|I[fnst]?|Are|D(o|oes|id)|Ha(ve|s)"
    r"|[WC]ould|Should|Can|W(as|ere|e)|S?[Hh]e|Your?|And|But|Or|So|Now|Next|Tell|Say|Round"
)
RULERS = re.compile(
    "henry|edward|george|charles|james|william|richard|elizabeth|mary|louis|philip|john|paul|pius"
    "|leo|benedict|napoleon|alexander|peter|catherine|nicholas|ivan|frederick|rame?ses|cleopatra"
)
NUMBERED = re.compile("war|part|chapter|episode|act|volume|book|phase|level|bowl|rocky|class")
NUMERAL = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])"
NUMERAL_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}


def full_stop(match: Match) -> str:
    """The full stop of an abbreviation, if the sentence seems to end with it."""
    after = word_after(match)
    return "." if match[0].endswith(".") and (not after or OPENERS.fullmatch(after)) else ""


def _title(match: Match) -> str:
    return TITLES[match[1]] + ("" if word_after(match) else full_stop(match))


def _saint_or_street(match: Match) -> str:
    after = word_after(match)
    if after.istitle() and not OPENERS.fullmatch(after):
        return "Saint"
    return f"Street{full_stop(match)}"


def _initials(match: Match) -> str:
    """Without the hyphens a voice says the A of "U.S.A." as it does in "a cat"."""
    return "-".join(re.findall("[A-Z]", match[0].upper())) + full_stop(match)


def _numeral(match: Match) -> str:
    letters, before = match[0].upper(), word_before(match)
    values = [NUMERAL_VALUES[letter] for letter in letters]
    value = sum(-v if v < n else v for v, n in zip(values, [*values[1:], 0], strict=True))
    if letters == "I" and _is_pronoun(match):
        return match[0]
    if RULERS.fullmatch(before) and value < 24:
        return f"the {ordinal(value)}"
    if NUMBERED.fullmatch(before):
        return cardinal(value)
    if len(letters) == 1 or letters in ("XL", "XXX"):
        return match[0]
    return Guessed(
        "-".join(letters) if letters == "XX" or before in ("a", "an") else cardinal(value)
    )


def _is_pronoun(match: Match) -> bool:
    before = match.string[max(match.start() - 30, 0) : match.start()]
    if re.search(r"(?:World War|(?:King|Queen|Pope) \w+) $", before):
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
        lambda match: TRAILING[match[1].casefold()] + full_stop(match),
    ),
    Rule(rf"\b({any_of(DOTTED)})\.", lambda match: DOTTED[match[1]] + full_stop(match), r"\."),
    Rule(
        rf"(?i)\b({any_of(SLASHED)})(?:(?<=/)|\b)",
        lambda match: SLASHED[match[1].casefold()] + " " * match[1].endswith("/"),
        "/",
    ),
    Rule(r"\b[Nn]o\. ?(?=\d)(?<!No\. )|(?<=\w )No\. (?=\d)", "number ", r"o\."),
    Rule(
        r"(?i)(?<![a-z.])([ap])\. ?m\b\.?",
        lambda match: f"{match[1].upper()}M{full_stop(match)}",
        r"(?i)\. ?m",
    ),
    Rule(r"\bWW ?(?:(II|2)|I|1)\b", lambda m: f"World War {'two' if m[1] else 'one'}", "WW"),
    Rule(r"\b(?:[A-Z]\. ?)+[A-Z]\.|\b(?:[A-Za-z]\.)+[A-Za-z]\b\.?", _initials, r"\b\w\."),
    Rule(rf"(?<![\w-])(?:{NUMERAL}|ii|iii|iv|vii|viii)(?![\w-])", _numeral, "[IVX]|i[iv]"),
    Rule(r"(?<![\w'-])([A-HJ-Z])\.(?= \w)", lambda match: match[1] + full_stop(match), r"[A-Z]\."),
)
