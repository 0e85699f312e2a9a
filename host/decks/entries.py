"""What every format is read into, and the limits that they share."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from host.core.cards import RATINGS, CardType, Rating
from host.core.text import tidy
from host.decks.words import remark

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_CARDS = 50_000
MAX_ROWS = MAX_CARDS + 100  # This leaves room for titles and headings.
ENDING_CHARACTERS = 12  # Enough for a full stop, and any quotes or emoji after it.
QUOTE_CHARACTERS = 50
# Text pasted from pages and terminals brings these. Joiners stay: emoji and Persian need them.
INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]|\x1b\[[\d;]*m")


class BadDeck(Exception):
    """Why a deck can't be read, as the end of a sentence that starts with the file's name."""

    def __init__(self, key: str, place: str = "", /, **words: str | int | Exception) -> None:
        super().__init__(remark(key, **words))
        self.place = place


class Hints(NamedTuple):
    """What a file name, sheet name or heading says about the cards under it."""

    type: CardType | None = None
    rating: Rating | None = None
    adult_name: str = ""  # A name that is no rating but looks adult, such as "Spicy".
    children: bool | None = None  # Whether they are marked as suiting children.

    def over(self, outer: "Hints") -> "Hints":
        """Fills what these hints leave unsaid from those of what encloses them."""
        return Hints(
            self.type or outer.type,
            self.rating or outer.rating,
            self.adult_name or outer.adult_name,
            outer.children if self.children is None else self.children,
        )


class Entry(NamedTuple):
    """A card as it was written. `rating` is None where there was no place to write one."""

    place: str
    text: str
    type: str = ""
    rating: str | None = None
    theme: str = ""
    hints: Hints = Hints()
    follow_up: str = ""
    category: str = ""  # Unlike a theme, it may be a rating's colour.


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]
    sheet: str = ""

    @property
    def place(self) -> str:
        return remark("sheet_row" if self.sheet else "row", sheet=self.sheet, number=self.number)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def strictest(ratings: Iterable[Rating | None]) -> Rating | None:
    return max(filter(None, ratings), key=RATINGS.index, default=None)


def not_a_rating(text: str, place: str) -> BadDeck:
    return BadDeck("not_a_rating" if text else "no_rating", place, text=quoted(text))


def clean(text: str) -> str:
    plain = text.isascii() and text.isprintable()
    return " ".join(text.split()) if plain else tidy(INVISIBLE.sub("", text))


def is_sentence(text: str) -> bool:
    return bool(re.search(r"[?.!…]\W*$", text[-ENDING_CHARACTERS:]))


def is_question(text: str) -> bool:
    return bool(re.search(r"\?\W*$", text[-ENDING_CHARACTERS:]))


def is_wordy(text: str) -> bool:
    """Whether a text reads like a card, rather than a name, a label or a link."""
    words = text.count(" ") + 1
    return is_question(text) or words > 3 or (words > 1 and (is_sentence(text) or text.islower()))


def mostly(test: Callable[[str], object], texts: Sequence[str], share: float = 0.75) -> bool:
    return bool(texts) and sum(bool(test(text)) for text in texts) >= share * len(texts)


def dilemma(first: str, second: str) -> str:
    """The question that a deck means when it gives only the two options."""
    options = (re.sub(r"(?i)^would you rather |[.?]$", "", each) for each in (first, second))
    first, second = (option[:1].lower() + option[1:] for option in options)
    return remark("dilemma", first=first, second=second)


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= QUOTE_CHARACTERS else f"'{text[: QUOTE_CHARACTERS - 3]}...'"


def filled_rows(records: Iterable[tuple[int, Iterable[str]]], sheet: str = "") -> list[Row]:
    """The rows that hold something. Gives up as soon as there are too many."""
    rows = []
    for number, record in records:
        cells = tuple(cell and clean(cell) for cell in record)
        if any(cells):
            rows.append(Row(number, cells, sheet))
            if len(rows) > MAX_ROWS:
                raise BadDeck("too_many", most=MAX_CARDS)
    return rows
