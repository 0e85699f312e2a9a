"""Reads a transcript that is a sound or two from a template which names a player.

A recogniser has no reason to expect a name, so it writes "and" for Ann and "death" for Dev.
"""

import math
from collections.abc import Iterator, Sequence

from host.core.resemblance import distance
from host.core.sound import Sentences
from host.core.text import fold
from host.speech.hearing.deciding.rules import TurnRules
from host.speech.hearing.recognisers.spellings import WORDS

Said = tuple[str, ...]


def mended(
    text: str, templates: Sentences, names: Sequence[str], rules: TurnRules
) -> tuple[str, str] | None:
    """Returns the words as they were probably said, and their meaning."""
    written, known = fold(text).split(), frozenset(map(fold, names))

    def steps(words: list[str], state: int) -> Iterator[tuple[int, Said, int, float]]:
        """Yields how many written words stand for which said ones, the next state and the limit."""
        following = templates.following(state)
        # A word that fits is only ever doubted in favour of a name.
        for word in ({words[0]} & following.keys() or following.keys()) - known:
            yield 1, (word,), following[word], rules.word_sounds
        for name in known & following.keys() if words[0] not in WORDS.pronouns else ():
            yield 1, (name,), following[name], rules.name_sounds
            if len(words) > 1:  # A name may be written as two words...
                yield 2, (name,), following[name], rules.word_sounds
            for word, after in templates.following(following[name]).items():
                if len(word) > len(name):  # ...or run into the next, as in "deplease".
                    yield 1, (name, word), after, rules.name_sounds

    def walks(words: list[str], state: int, spare: float) -> Iterator[tuple[float, Said, int]]:
        if not words:
            yield 0.0, (), state
            return
        for count, said, after, limit in steps(words, state):
            cost = distance("".join(words[:count]), "".join(said))
            if cost <= min(spare, limit):
                rests = walks(words[count:], after, spare - cost)
                yield from ((cost + more, (*said, *rest), end) for more, rest, end in rests)

    if len(written) < rules.mend_words:
        return None
    ranked = sorted(
        (cost - rules.naming_sounds * named, " ".join(said), meaning)
        for cost, said, state in walks(written, templates.start, rules.mean_sounds * len(written))
        if (named := len(known.intersection(said))) and (meaning := templates.meaning(state))
    )
    rival = next((cost for cost, _, meaning in ranked if meaning != ranked[0][2]), math.inf)
    return ranked[0][1:] if ranked and rival >= ranked[0][0] + rules.margin_sounds else None
