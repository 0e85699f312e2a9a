"""The words that people use for columns, card types and ratings."""

import difflib
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, TypeVar

from host.core.cards import RATINGS, CardType, Rating
from host.core.text import fold
from host.decks.entries import Hints

Column = Literal["text", "type", "rating", "theme", "follow_up", "ignored"]
Meaning = TypeVar("Meaning")

LONGEST_LABEL = 40


def _by_word(words: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split(", ")}


TYPE_WORDS: dict[str, CardType] = _by_word(
    {
        "quirk": "quirk, quirks",
        "question": "question, questions",
        "challenge": "challenge, challenges",
        "action": "action, actions",
        "trophy": "trophy, trophies, trophys",
    }
)
# Words such as "spicy", "mature" and "PG" are left out: people disagree on what they allow.
RATING_WORDS: dict[str, Rating] = _by_word(
    {
        "green": "green, all ages, all, any age, everyone, family, family friendly, kids, "
        "clean, sfw, safe for work, g, 🟢, 💚",
        "blue": "blue, 16, 16 plus, 16 and up, 16 up, 16 and over, over 16, 🔵, 💙",
        "pink": "pink, 18, 18 plus, 18 and up, 18 up, 18 and over, over 18, 21, adult, adults, "
        "adult only, adults only, nsfw, not safe for work, 🩷, 🔞",
    }
)
COLUMN_WORDS: dict[str, Column] = _by_word(
    {
        "text": "text, card text, card, cards, prompt, prompts, question text, wording, content",
        "type": "type, types, card type, kind",
        "rating": "rating, ratings, card rating, age rating, content rating, age, ages, "
        "audience, colour, color",
        "theme": "theme, themes, topic",
        "follow_up": "follow up, follow ups, followup, follow up question",
        "ignored": "#, id, no, nr, number, note, notes, comment, comments, author",
    }
)
RATING_LIKE = re.compile(r"level|matur|spic|suitab|explicit|\bage|\brat(ed|ing)", re.IGNORECASE)
HEADING_FILLER = {"my", "our", "the", "party", "card", "cards", "deck", "list", "rated", "only"}


@lru_cache(maxsize=1024)
def _key(label: str) -> str:
    return fold(label) if len(label) <= LONGEST_LABEL else ""


def card_type(label: str) -> CardType | None:
    return TYPE_WORDS.get(_key(label).removesuffix(" card").removesuffix(" cards"))


def rating(label: str) -> Rating | None:
    """Also reads a label that says it twice, such as "Blue (16+)", if both halves agree."""
    parts = [part for part in re.split(r"[(/]| - ", label, maxsplit=1) if part.strip()]
    meanings = {RATING_WORDS.get(_key(part)) for part in parts}
    return meanings.pop() if len(meanings) == 1 else None


def is_label(cell: str) -> bool:
    return bool(rating(cell) or card_type(cell))


def may_rate(name: str) -> bool:
    """Whether ignoring a column or key of this name might let an adult card through as green."""
    return bool(rating(name) or RATING_LIKE.search(name))


def column(label: str) -> Column | None:
    return COLUMN_WORDS.get(_key(label.partition("(")[0]))


def misspelt_column(label: str) -> Column | None:
    close = difflib.get_close_matches(_key(label), ["rating", "type"], n=1, cutoff=0.75)
    return COLUMN_WORDS[close[0]] if close else None


def hints_in(name: str) -> Hints:
    """What a name such as "pink-questions" says. Of several ratings the strictest holds."""
    words = re.findall(r"[a-z]+|\b1[68](?=\+)", name.lower().replace("_", " "))
    types = {TYPE_WORDS[word] for word in words if word in TYPE_WORDS}
    ratings = [RATING_WORDS[word] for word in words if word in RATING_WORDS]
    strictest = max(ratings, key=RATINGS.index, default=None)
    # Green is what a deck gets anyway, and "family" in a name must not excuse a missing rating.
    return Hints(
        types.pop() if len(types) == 1 else None, None if strictest == "green" else strictest
    )


def heading(line: str) -> Hints | None:
    """A line made of labels alone, such as "Pink questions:", which can't be a card."""
    if len(line) > LONGEST_LABEL or line.endswith("?"):
        return None
    if whole := rating(line):
        return Hints(None, whole)
    words = [word for word in _key(line).split() if word not in HEADING_FILLER]
    types = [TYPE_WORDS[word] for word in words if word in TYPE_WORDS]
    rest = " ".join(word for word in words if word not in TYPE_WORDS)
    if not words or len(types) > 1 or (rest and rest not in RATING_WORDS):
        return None
    return Hints(types[0] if types else None, RATING_WORDS.get(rest))
