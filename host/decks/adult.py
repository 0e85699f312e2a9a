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
from host.decks.words import FOLDER, WORDS

HELD_BACK = "held back as pink"
NOT_ENGLISH = "not to be in English, the only language whose adult words I know"
OVERRULE = "Give the deck's cards ratings to overrule that."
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
    foreign = [is_foreign(entry.text) for entry in entries]
    if sum(foreign) >= max(min(2, len(entries)), TELLING_SHARE * len(entries)):
        notes.append(
            f"the cards seem {NOT_ENGLISH}, so those with no rating are {HELD_BACK}. {OVERRULE}"
        )
        return ["pink"] * len(entries)
    signs = [_sign(f"{entry.text} {entry.follow_up}") for entry in entries]
    found = sum(map(bool, signs))
    if found >= max(TELLING_COUNT, TELLING_SHARE * len(entries)):
        notes.append(
            f"{found} of the {len(entries)} cards with no rating look adult, so all are "
            f"{HELD_BACK}. {OVERRULE}"
        )
        return ["pink"] * len(entries)
    names = [entry.hints.adult_name for entry in entries]
    for name in filter(None, dict.fromkeys(names)):
        notes.append(f"{quoted(name)} looks adult, so its cards are {HELD_BACK}. {OVERRULE}")
    ratings: list[Rating] = []
    for entry, sign, name, unread in zip(entries, signs, names, foreign, strict=True):
        ratings.append("pink" if sign or name or unread else "green")
        if (sign or unread) and not name:
            cause = f"looks adult ({quoted(sign)})" if sign else f"seems {NOT_ENGLISH}"
            notes.append(
                f"{entry.place}: {quoted(entry.text)} {cause}, so it is {HELD_BACK}. {OVERRULE}"
            )
    if "green" in ratings:
        notes.append(
            f"{'other ' * ('pink' in ratings)}cards with no rating are green, for all ages."
        )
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
