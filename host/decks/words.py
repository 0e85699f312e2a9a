"""The words that people use in deck files, and the host's remarks on them. Both are data."""

from typing import Literal

from msgspec import Struct

from host.core.cards import Rating
from host.core.data_files import LANGUAGE, read_record
from host.core.wording import Labels

Column = Literal[
    "text",
    "type",
    "rating",
    "theme",
    "category",
    "follow_up",
    "first_option",
    "second_option",
    "ignored",
]


class DeckWords(Struct, frozen=True, forbid_unknown_fields=True):
    ratings: dict[Rating, list[str]]
    columns: dict[Column, list[str]]
    categories: set[str]
    yes: set[str]
    no: set[str]
    safe_flags: set[str]
    children_flags: set[str]
    flag_filler: set[str]
    heading_filler: set[str]
    after_a_rating: set[str]
    english: set[str]
    foreign: set[str]


FOLDER = LANGUAGE / "decks"
WORDS = read_record(FOLDER / "words.toml", DeckWords)

remark = Labels(FOLDER)


def remark_at(place: str, key: str, /, **words: str | int) -> str:
    """The place always comes first, since a preview finds the remarks on a bold card by it."""
    return f"{place}: {remark(key, **words)}"
