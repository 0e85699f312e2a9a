"""Recognises the names that people give to columns, card types, ratings and headings."""

import difflib
import re
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import pairwise

from host.core.cards import RATINGS, CardType, Rating
from host.core.text import fold
from host.decks import adult, kinds
from host.decks.entries import Hints, strictest
from host.decks.words import WORDS, Column

LONGEST_LABEL = 40
RATING_WORDS = {word: rating for rating, words in WORDS.ratings.items() for word in words}
COLUMN_WORDS = {word: name for name, words in WORDS.columns.items() for word in words}
RATING_LIKE = re.compile(
    r"level|matur|spic|suitab|explicit|restrict|certif|\b(min)?age|\brat(ed|ing)"
)
COLOUR = re.compile(r"\b(green|blue|pink|red|orange|yellow|purple|black|white|gr[ae]y|brown)\b")
DECLARED = re.compile(r"(?i)(?:age |content )?rat(?:ing|ed)\W+(.+)")
FIRST_WORD = re.compile(r"[A-Za-z][a-z]*(?= )")
ADULT_FLAG = re.compile(r"\b(is)?(nsfw|adult|explicit|mature|spicy|dirty|naughty|sexual)")
AFTER_A_RATING = WORDS.heading_filler | WORDS.after_a_rating


@lru_cache(maxsize=1024)
def _key(label: str) -> str:
    return _words(label) if len(label) <= LONGEST_LABEL else ""


def _words(name: str) -> str:
    return fold(re.sub("(?<=[a-z]{2})(?=[A-Z])", " ", name))


def card_type(label: str) -> CardType | None:
    return kinds.by_word().get(_key(label).removesuffix(" card").removesuffix(" cards"))


def rating(label: str) -> Rating | None:
    """The rating that a label names. It may say it twice, as in "Blue (16+)", if both agree."""
    parts = [part for part in re.split(r"[(/]| - ", label, maxsplit=1) if part.strip()]
    meanings = {RATING_WORDS.get(_key(part)) for part in parts}
    return meanings.pop() if len(meanings) == 1 else None


def is_label(cell: str) -> bool:
    return bool(rating(cell) or card_type(cell))


def may_rate(name: str) -> bool:
    """Whether ignoring a column or key of this name might let an adult card through as green."""
    return bool(rating(name) or RATING_LIKE.search(_words(name)) or _adult_if(name) is not None)


def plainly_rates(value: str) -> bool:
    """Whether a value can only be a rating, as "18+" is. A bare number or a colour is not."""
    return bool(rating(value)) and not value.isdecimal() and _key(value) not in RATINGS


def lookalikes(names: Collection[str]) -> set[str]:
    """The names that only look like ratings: "Blue" beside "Red", and "16" beside "15"."""
    words = {name: _key(name) for name in names}
    colours = {name: found[0] for name in names if (found := COLOUR.search(words[name]))}
    frames = {name: COLOUR.sub("_", words[name]) for name in colours}
    themed = {frames[name] for name in colours if colours[name] not in RATINGS}
    if {"green", "pink"} <= set(colours.values()):  # Then red may be the next rating up.
        themed.clear()
    numbers = {name: int(name) for name in names if name.isdecimal() and words[name]}
    counted = set(numbers.values())
    return {
        *(name for name in colours if colours[name] in RATINGS and frames[name] in themed),
        *(name for name, n in numbers.items() if {n - 1, n + 1} & counted and rating(name)),
    }


def flags_adult(name: str, value: str) -> bool | None:
    """Whether a yes or no under a name such as "is_nsfw" means adult. None if it is no flag."""
    adult_if, answer = _adult_if(name), value.lower()
    if adult_if is None or answer not in WORDS.yes | WORDS.no:
        return None
    return (answer in WORDS.yes) == adult_if


@lru_cache(maxsize=256)
def flag_hints(name: str, value: str) -> Hints:
    """The hints that a yes-or-no flag gives a card, whose own rating outranks them."""
    is_adult = flags_adult(name, value)
    marks = is_adult is not None and marks_children(name)
    return Hints(rating="pink" if is_adult else None, children=not is_adult if marks else None)


def marks_children(name: str) -> bool:
    return _flag_words(name) in WORDS.children_flags


def _flag_words(name: str) -> str:
    return " ".join(word for word in _key(name).split() if word not in WORDS.flag_filler)


@lru_cache(maxsize=256)
def _adult_if(name: str) -> bool | None:
    """The answer that marks a card as adult under this name, if it is the name of a flag."""
    words = _flag_words(name)
    named = rating(name) or RATING_WORDS.get(words)
    # A colour or a number may as well head a column of anything else.
    if words in RATINGS or len(words) < 2 or (words.isdecimal() and "+" not in name):
        return None
    if named == "green" or words in WORDS.safe_flags | WORDS.children_flags:
        return False
    if named == "pink":
        return True
    return not re.match(r"no[nt]? ", words) if ADULT_FLAG.search(words) else None


def column(label: str) -> Column | None:
    return COLUMN_WORDS.get(_key(label.partition("(")[0]))


def is_category(label: str) -> bool:
    """A category may hold types, ratings or themes. Only its values tell which."""
    return _key(label) in WORDS.categories


def misspelt_column(label: str) -> Column | None:
    close = difflib.get_close_matches(_key(label), ["rating", "type"], n=1, cutoff=0.75)
    return COLUMN_WORDS[close[0]] if close else None


@lru_cache(maxsize=256)
def hints_in(name: str, *, colours: bool | None = None) -> Hints:
    """What a name such as "pink-questions" says. Of several ratings the strictest holds.

    `colours` says whether a colour is a rating. Left out, the words around it decide.
    """
    words = re.findall(r"[a-z]+|\b1[68](?=\+)", name.lower().replace("_", " "))
    colours = _uses_colour_as_label(name) if colours is None else colours
    types = set(kinds.split_off(_words(name))[0])
    named = strictest(RATING_WORDS.get(word) for word in words if colours or word not in RATINGS)
    # Green is what a deck gets anyway, and "family" in a name must not excuse a missing rating.
    return Hints(
        types.pop() if len(types) == 1 else None,
        None if named == "green" else named,
        name if adult.in_name(_words(name)) else "",
    )


def _uses_colour_as_label(name: str) -> bool:
    """A colour is a label in "Round two (pink)" or "Sam's pink cards", but not "Pink Floyd"."""
    for part in re.split(r"[():,/\[\]]| [-–—] ", name):
        words = re.findall("[a-z]+", _words(part))
        for word, after in pairwise([*words, ""]):
            if word in RATINGS and (not after or after in AFTER_A_RATING or is_label(after)):
                return True
    return False


def heading(line: str) -> Hints | None:
    """What a line of labels alone, such as "Pink questions:", says. None if it may be a card."""
    if len(line) > LONGEST_LABEL or line.endswith("?"):
        return None
    if (first := FIRST_WORD.match(line)) and first[0].lower() not in _first_words():
        return None  # Most cards stop here, which matters in a large deck.
    if whole := rating(line) or declared_rating(line):
        return Hints(None, whole)
    types, others = kinds.split_off(_key(line))
    rest = " ".join(word for word in others if word not in WORDS.heading_filler)
    if not (types or rest) or len(types) > 1 or (rest and rest not in RATING_WORDS):
        return None
    return Hints(types[0] if types else None, RATING_WORDS.get(rest))


@cache
def _first_words() -> set[str]:
    labels = (*RATING_WORDS, *kinds.by_word(), *WORDS.heading_filler, "age", "content", "rating")
    return {label.partition(" ")[0] for label in labels}


def declared_rating(line: str) -> Rating | None:
    """The rating in a line such as "Rating: adults only"."""
    return rating(found[1]) if (found := DECLARED.fullmatch(line)) else None


def section(name: str, only_alike: Collection[str] = ()) -> Hints:
    """The hints in a name that is certainly a heading. `only_alike` is from `lookalikes`."""
    if name in only_alike:
        return hints_in(name, colours=False)
    return heading(name) or hints_in(name)
