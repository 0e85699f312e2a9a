"""Keeps a card that looks adult from being taken as green for want of a rating.

A list of words can't catch innuendo. It leans towards holding back: a wrong pink costs one card,
and a wrong green is read to a child.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from host.core.cards import Rating
from host.core.text import fold
from host.decks.entries import Entry, quoted
from host.decks.words import FOLDER, WORDS, remark, remark_at

OVERRULE = remark("overrule")  # It ends each note on cards that are held back.
SUGGESTIVE_NAME = re.compile(
    r"\b(spicy|dirty|naughty|steamy|explicit|mature|risque|racy|intimate|after dark|drinking"
    r"|[rx] rated|rated [rx])\b"
)
SUGGESTIVE_SIGNS = re.compile(r"[🍆🔞💦]|\b(?:f|sh|c|d)[*#@]+[a-z]*[kt](?:ing|ed)?\b|\b18\+", re.I)
# If this many cards look adult, and this share of a deck, the rest are likely to be innuendo.
TELLING_COUNT = 5
TELLING_SHARE = 0.25
BORROWED = re.compile("[àâçèéêîïñôû¿¡]")  # These count only once, as in crème brûlée.
UNBORROWED = re.compile("[^a-zàâçèéêîïñôû]")
FEWEST_FOREIGN_SIGNS = 2  # One may be a café. Each English word asks for two more.


@cache
def _adult_words() -> re.Pattern[str]:
    lines = (FOLDER / "adult_words.txt").read_text(encoding="utf-8").splitlines()
    patterns = (line for line in lines if line and not line.startswith("#"))
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)")


def in_name(words: str) -> bool:
    """Whether the folded name of a file, heading or theme promises adult cards."""
    return bool(SUGGESTIVE_NAME.search(words) or _adult_words().search(words))


def assumed_ratings(entries: Sequence[Entry], notes: list[str]) -> list[Rating]:
    """Rates cards that have no rating, and notes each reason for holding one back."""

    def hold_back(reason: str) -> None:
        notes.append(f"{reason} {OVERRULE}")

    foreign = [is_foreign(entry.text) for entry in entries]
    if sum(foreign) >= max(min(2, len(entries)), TELLING_SHARE * len(entries)):
        hold_back(remark("deck_foreign"))
        return ["pink"] * len(entries)
    signs = [_sign(f"{entry.text} {entry.follow_up}") for entry in entries]
    found = sum(map(bool, signs))
    if found >= max(TELLING_COUNT, TELLING_SHARE * len(entries)):
        hold_back(remark("deck_adult", count=found, total=len(entries)))
        return ["pink"] * len(entries)
    names = [entry.hints.adult_name for entry in entries]
    for name in filter(None, dict.fromkeys(names)):
        hold_back(remark("name_adult", name=quoted(name)))
    ratings: list[Rating] = []
    for entry, sign, name, unread in zip(entries, signs, names, foreign, strict=True):
        ratings.append("pink" if sign or name or unread else "green")
        if (sign or unread) and not name:
            key = "card_adult" if sign else "card_foreign"
            hold_back(remark_at(entry.place, key, text=quoted(entry.text), sign=quoted(sign)))
    if "green" in ratings:
        notes.append(remark("others_green" if "pink" in ratings else "all_green"))
    return ratings


def _sign(text: str) -> str:
    found = _adult_words().search(fold(text)) or SUGGESTIVE_SIGNS.search(text)
    return found[0] if found else ""


def is_foreign(text: str) -> bool:
    """Whether a card is not in English, where the list of adult words would see nothing."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    signs = sum(word in WORDS.foreign or bool(UNBORROWED.search(word)) for word in words)
    signs += bool(BORROWED.search(text))
    if not signs:
        return False
    english = sum(word in WORDS.english for word in words)
    other_script = sum(len(w) for w in words if "LATIN" not in unicodedata.name(w[0], ""))
    mostly_other = 2 * other_script > max(4, sum(map(len, words)))
    return mostly_other or signs >= FEWEST_FOREIGN_SIGNS + 2 * english
