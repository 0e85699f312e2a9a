"""Reads a transcript that is a sound or two from a template which names a player.

A recogniser has no reason to expect a name, so it writes "and plays an action on death".
"""

import math
from collections.abc import Iterator, Sequence

from host.core.resemblance import distance
from host.core.sound import Sentences
from host.core.text import fold

FEWEST_WORDS = 4  # In less, too little is left to bear a guess out.
IN_A_WORD, IN_A_NAME, FOR_EACH_WORD = 1.0, 1.5, 0.5  # The most that may differ, in sounds.
NAMING = 2.0  # In favour of each name.
MARGIN = 0.25  # Over any other meaning.
PRONOUNS = {"me", "you", "him", "her", "us", "them", "that"}  # These are said in place of a name.


def mended(text: str, templates: Sentences, names: Sequence[str]) -> tuple[str, str] | None:
    """The words as they were probably said, and their meaning."""
    words, known = fold(text).split(), frozenset(map(fold, names))
    if len(words) < FEWEST_WORDS:
        return None
    walks = _walks(words, templates, templates.start, known, FOR_EACH_WORD * len(words))
    ranked = sorted(
        (cost - NAMING * named, " ".join(said), meaning)
        for cost, said, state in walks
        if (named := len(known.intersection(said))) and (meaning := templates.meaning(state))
    )
    rivals = (cost for cost, _, meaning in ranked if meaning != ranked[0][2])
    return ranked[0][1:] if ranked and next(rivals, math.inf) >= ranked[0][0] + MARGIN else None


def _walks(
    words: Sequence[str], templates: Sentences, state: int, names: frozenset[str], most: float
) -> Iterator[tuple[float, tuple[str, ...], int]]:
    if not words:
        yield 0.0, (), state
        return
    for written, said, after, limit in _steps(words, templates, state, names):
        cost = distance("".join(words[:written]), "".join(said))
        if cost <= min(most, limit):
            rests = _walks(words[written:], templates, after, names, most - cost)
            yield from ((cost + more, (*said, *rest), end) for more, rest, end in rests)


def _steps(
    words: Sequence[str], templates: Sentences, state: int, names: frozenset[str]
) -> Iterator[tuple[int, tuple[str, ...], int, float]]:
    """How many written words stand for which said ones, the next state, and what may differ."""
    following = templates.following(state)
    # A word that fits is only ever doubted in favour of a name.
    for word in ({words[0]} & following.keys() or following.keys()) - names:
        yield 1, (word,), following[word], IN_A_WORD
    for name in names & following.keys() if words[0] not in PRONOUNS else ():
        yield 1, (name,), following[name], IN_A_NAME
        if len(words) > 1:  # A name may be written as two words...
            yield 2, (name,), following[name], IN_A_WORD
        for word, after in templates.following(following[name]).items():
            if len(word) > len(name):  # ...or run into the next, as in "deplease".
                yield 1, (name, word), after, IN_A_NAME
