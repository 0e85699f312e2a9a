"""How a recogniser may write what a guest says. The words are data, in spellings.toml."""

import itertools
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec import Struct

from host.core.data_files import LANGUAGE, read_record
from host.core.grammar import GRAMMAR
from host.core.phrases import NUMBERS
from host.core.templates.variants import other_forms
from host.core.text import fold


class SpokenWords(Struct, frozen=True, forbid_unknown_fields=True):
    openers: tuple[str, ...]
    closers: tuple[str, ...]
    requests: tuple[str, ...]
    hesitations: tuple[str, ...]
    contractions: tuple[str, ...]
    pronouns: frozenset[str]
    decoys: tuple[str, ...]
    grunts: dict[str, float]
    homophones: dict[str, tuple[str, ...]]
    slips: dict[str, tuple[str, ...]]


WORDS = read_record(LANGUAGE / "sound" / "spellings.toml", SpokenWords)
IN_FULL = {fold(word): other_forms(word)[0] for word in WORDS.contractions}
CONTRACTED = {forms[0]: fold(ending) for ending, forms in GRAMMAR.contractions.items()}

MOST_SPELLINGS = 64  # A long phrase would otherwise have thousands.
CONTRACTED_NATS = 1.0  # So short a spelling as "s" for "is" also fits where no word was said.
SLIP_NATS = 2.0


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """Recognisers disagree about case, spaces and punctuation, so only the letters count."""
    return "".join(filter(str.isalnum, fold(text)))


def likeness(one: str, other: str) -> float:
    """Returns the share of their letters that two texts have in common, in order."""
    return SequenceMatcher(None, letters(one), letters(other), autojunk=False).ratio()


@lru_cache(maxsize=4096)
def spellings(phrase: str) -> dict[str, float]:
    """Maps the letters of each way to write a phrase to the cost of trusting it, in nats."""
    choices = [list(_ways(word)) for word in fold(phrase).split()]
    found: dict[str, float] = {}
    for ways in itertools.islice(itertools.product(*choices), MOST_SPELLINGS):
        if spelling := letters("".join(word for word, _ in ways)):
            found.setdefault(spelling, sum(cost for _, cost in ways))
    return found


class SpellingIndex:
    """Looks up words or phrases by the letters of their spellings."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases: dict[str, list[tuple[str, float]]] = {}
        for phrase in phrases:
            for spelling, cost in spellings(phrase).items():
                self._phrases.setdefault(spelling, []).append((phrase, cost))
        self._sorted = sorted(self._phrases)

    def spelt(self, spelling: str) -> Sequence[tuple[str, float]]:
        """Returns the phrases that may be written with these letters, each with its cost."""
        return self._phrases.get(spelling, ())

    def goes_on(self, begun: str) -> bool:
        """Whether a longer spelling starts with these letters."""
        at = bisect_right(self._sorted, begun)
        return at < len(self._sorted) and self._sorted[at].startswith(begun)


index_of = lru_cache(maxsize=512)(SpellingIndex)


def _ways(word: str) -> Iterator[tuple[str, float]]:
    yield word, 0.0
    if word in NUMBERS:
        yield str(NUMBERS.index(word)), 0.0
    yield from ((other, 0.0) for other in WORDS.homophones.get(word, ()))
    if word in IN_FULL:
        yield IN_FULL[word], 0.0
    if word in CONTRACTED:
        yield CONTRACTED[word], CONTRACTED_NATS
    yield from ((other, SLIP_NATS) for other in WORDS.slips.get(word, ()))
