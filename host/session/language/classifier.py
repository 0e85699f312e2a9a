"""What was learnt from the examples. `python -m training` fits these weights.

Two models each give the odds of every meaning: one on words alone, and a small head on the
encoder. A third tells what part each word plays, if it is a name.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from host.core.data_files import LANGUAGE
from host.core.grammar import GRAMMAR
from host.core.names import is_first_name
from host.session.language.lexicon import LEXICON
from host.session.language.sentence import Sentence

Odds = NDArray[np.float32]

WEIGHTS = LANGUAGE / "party" / "weights.npz"
ROLES = ("", "NAME", "TARGET", "OTHER")  # As the examples write them.
GRAM_LETTERS = 4
DENIED_WORDS = 3  # A negation bears on this many words after it.
BLURT_WORDS = 4  # So few words say too little one by one, so they also count as a whole.
WORDS_ALONE, WORDS_BESIDE_ENCODER, ENCODER = 1.0, 0.45, 0.65  # How much each is believed.


class Linear:
    """Each feature that is present adds its row. Rows are stored as bytes."""

    def __init__(self, weights: Any, name: str) -> None:
        self._rows, self._scale = weights[f"{name}_rows"], float(weights[f"{name}_scale"])
        self._places = {each: at for at, each in enumerate(_lines(weights[f"{name}_features"]))}

    def __call__(self, features: Sequence[str]) -> Odds:
        places = [self._places[each] for each in features if each in self._places]
        odds: Odds = self._rows[places].sum(axis=0, dtype=np.float32) * self._scale
        return odds


class Classifier:
    def __init__(self) -> None:
        with np.load(WEIGHTS) as weights:
            self.meanings = _lines(weights["meanings"])
            self.everyday = frozenset(_lines(weights["everyday"]))
            self._words, self._roles = Linear(weights, "words"), Linear(weights, "roles")
            self._head = [weights[f"head_{n}"].astype(np.float32) for n in range(4)]

    def chances(self, words: Sequence[str], vectors: Odds | None) -> dict[str, float]:
        """The chance of each meaning. `vectors` are the encoder's, if there is an encoder."""
        odds = self._words(word_features(words))
        if vectors is None:
            odds = WORDS_ALONE * odds
        else:
            inner, inner_bias, outer, outer_bias = self._head
            hidden = np.maximum(vectors @ inner + inner_bias, 0)
            pooled = np.concatenate([hidden.max(axis=0), hidden.mean(axis=0)])
            odds = WORDS_BESIDE_ENCODER * odds + ENCODER * (pooled @ outer + outer_bias)
        return dict(zip(self.meanings, softmax(odds).tolist(), strict=True))

    def roles(self, sentence: Sentence, meaning: str) -> list[dict[str, float]]:
        features = role_features(sentence, meaning, self.everyday)
        each_word = (softmax(self._roles(each)) for each in features)
        return [dict(zip(ROLES, chances.tolist(), strict=True)) for chances in each_word]


classifier = cache(Classifier)


def word_features(words: Sequence[str]) -> list[str]:
    """Words, pairs of them, and runs of letters, which survive a typo or a mishearing."""
    joined = " ".join(words).replace(f" {GRAMMAR.possessive}", GRAMMAR.possessive)
    plain = joined.replace("'", "").split()
    edged = ["^", *plain, "$"]
    pairs = (f"{a} {b}" for a, b in pairwise(edged))
    gapped = (f"{a} _ {b}" for a, b in zip(edged, edged[2:], strict=False))
    grams = (
        f"#{word[at : at + GRAM_LETTERS]}"
        for word in (f"<{word}>" for word in plain)
        for at in range(len(word) + 1 - GRAM_LETTERS)
    )
    denied = (
        f"!{word}"
        for at, word in enumerate(plain)
        if LEXICON.negations.intersection(plain[:at][-DENIED_WORDS:])
    )
    twice = (f"{word} twice" for word in plain if plain.count(word) > 1)
    whole = [" ".join(edged)] * (len(plain) <= BLURT_WORDS)
    return list(dict.fromkeys(("^", *whole, *plain, *denied, *twice, *pairs, *gapped, *grams)))


def role_features(
    sentence: Sentence, meaning: str, everyday: frozenset[str]
) -> Iterator[list[str]]:
    """The features of each word. One that may be a name is known by its neighbours alone."""

    def shape(at: int, word: str) -> str:
        if at in sentence.players or word in LEXICON.kin:
            return "@" if at in sentence.players else "@kin"
        return word if word in everyday else "@listed" if is_first_name(word) else "@unknown"

    own = [shape(at, word) for at, word in enumerate(sentence.said)]
    shapes = ["^"] * 3 + ["@" if each[0] == "@" else each for each in own] + ["$"] * 2
    for at, word in enumerate(own):
        a, b, c, _, d, e = shapes[at : at + 6]
        around = (f"{c} _", f"{b} {c} _", f"{b} . _", f"{a} . . _", f"_ {d}", f"_ {d} {e}")
        others = f"{'@' in shapes[: at + 3]} _ {'@' in shapes[at + 4 :]}"
        features = [word, *around, f"_ . {e}", f"{c} _ {d}", others] if word[0] == "@" else [""]
        yield [*features, *(f"{meaning}: {each}" for each in features)]


def gist(vectors: Odds | None) -> Odds:
    """One unit vector for all of the encoder's vectors, or a zero if there is no encoder."""
    if vectors is None:
        return np.zeros(1, np.float32)
    mean: Odds = vectors.mean(axis=0)
    return mean / float(np.linalg.norm(mean))


def softmax(odds: Odds) -> Odds:
    raised = np.exp(odds - odds.max(axis=-1, keepdims=True))
    chances: Odds = raised / raised.sum(axis=-1, keepdims=True)
    return chances


def _lines(stored: NDArray[np.uint8]) -> list[str]:
    return stored.tobytes().decode().split("\n")
