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
    following = templates.following(state)
    # A word that fits is only ever doubted in favour of a name, which may be written as two.
    steps = {(word, 1) for word in ({words[0]} & following.keys() or following.keys() - names)}
    if words[0] not in PRONOUNS:
        steps |= {(name, n) for name in names & following.keys() for n in (1, 2)[: len(words)]}
    for word, size in steps:
        cost = distance("".join(words[:size]), word)
        if cost <= min(most, IN_A_NAME if word in names and size == 1 else IN_A_WORD):
            rests = _walks(words[size:], templates, following[word], names, most - cost)
            yield from ((cost + more, (word, *rest), end) for more, rest, end in rests)
