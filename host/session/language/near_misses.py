"""Lines that are one slip away from a sentence."""

from collections.abc import Iterator
from difflib import get_close_matches

from host.core.templates import Automaton
from host.core.text import fold

SHORTEST_TYPO = 4  # Letters. Any shorter word is one slip away from many others.
LIKENESS = 0.75
WORDS_WITH_A_STRAY = range(4, 9)  # With fewer, too little is left: "six o'clock".


def nearest(sentences: Automaton, text: str) -> str | None:
    """The meaning, if every way of mending one word gives the same."""
    meanings = {sentences.read(" ".join(words)) for words in _mended(sentences, fold(text).split())}
    meanings.discard(None)
    return meanings.pop() if len(meanings) == 1 else None


def _mended(sentences: Automaton, words: list[str]) -> Iterator[list[str]]:
    """The first word that leaves the templates is respelt, or else left out."""
    state = sentences.start
    for place, word in enumerate(words):
        following, before, after = sentences.following(state), words[:place], words[place + 1 :]
        if word in following:
            state = following[word]
            continue
        if len(word) >= SHORTEST_TYPO and word not in sentences.vocabulary():
            for close in get_close_matches(word, sorted(following), cutoff=LIKENESS):
                yield [*before, close, *after]
        if len(words) in WORDS_WITH_A_STRAY and not sentences.is_reserved(word):
            yield [*before, *after]
        return
