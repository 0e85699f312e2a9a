"""A line as the learned layer sees it: plain words, with one stand-in for every player's name."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from host.core.grammar import GRAMMAR
from host.core.phrases import NUMBERS_TO_TWENTY
from host.core.table import Table
from host.session.language.lexicon import LEXICON

MOST_WORDS = 40  # The end of a longer line is what counts.
LONGEST_NAME_WORDS = 4

_POSSESSIVE = GRAMMAR.possessive
_WORD = re.compile(rf"\d+\.5\b|{_POSSESSIVE}\b|[^\W_]+(?:(?!{_POSSESSIVE}\b)'[^\W_]+)*")


class Sentence(NamedTuple):
    said: tuple[str, ...]
    players: Mapping[int, str]  # Who each word names, by its place.

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(
            LEXICON.player if at in self.players else word for at, word in enumerate(self.said)
        )


def words_of(text: str) -> list[str]:
    """The words in lower case, with numbers spelt out, and "'s" as a word of its own."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    found = _WORD.findall(re.sub("[\u0300-\u036f]", "", plain))
    return [word for each in found[-MOST_WORDS:] for word in _spelt_out(each)]


def split_at(pattern: str, text: str) -> list[str]:
    """The text between the whole words that match one of the lexicon's patterns."""
    return re.split(rf"\b(?:{pattern})\b", text)


def sentence_of(text: str, table: Table) -> Sentence:
    words, ways = words_of(text), _ways_to_name(table)
    said: list[str] = []
    players: dict[int, str] = {}
    while words:
        owner = words[0].removesuffix(_POSSESSIVE.lstrip("'"))
        if words[0] not in ways and owner in ways:
            words[:1] = owner, _POSSESSIVE  # The apostrophe of "Ben's" was left out.
        # A name may be written in more words than it has: "xiao ming".
        size = next((n for n in range(LONGEST_NAME_WORDS, 0, -1) if "".join(words[:n]) in ways), 0)
        if size and not (said and said[-1] in LEXICON.articles):  # "The cat" is nobody.
            players[len(said)] = ways["".join(words[:size])]
        said.append(" ".join(words[: size or 1]))
        del words[: size or 1]
    return Sentence(tuple(said), players)


def _ways_to_name(table: Table) -> dict[str, str]:
    ways = [(words_of(way), name) for name in table.names for way in table.ways_to_name([name])]
    firsts = [words[0] for words, _ in ways if words]
    short = {words[0]: name for words, name in ways if words and firsts.count(words[0]) == 1}
    return short | {"".join(words): name for words, name in ways if words}


def _spelt_out(word: str) -> list[str]:
    if word.endswith(".5"):
        return [*_spelt_out(word.removesuffix(".5")), *LEXICON.half]
    if not re.fullmatch(r"[0-9]{1,2}", word):
        return [LEXICON.ordinals.get(word, word)]
    tens, units = divmod(int(word), 10)
    if tens < 2:
        return [NUMBERS_TO_TWENTY[int(word)]]
    return [LEXICON.tens[tens - 2], *[NUMBERS_TO_TWENTY[units]] * bool(units)]
