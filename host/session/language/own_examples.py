"""Learns a plug-in game's own meanings from its examples, when they are first needed.

A few dozen sentences are too few for our own kind of model. This is logistic regression on how
alike a sentence is to each of them, and to a sample of everything else that guests say.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from host.core.examples import SIDE_TALK, Kind
from host.session.language.classifier import ROLES, Odds, gist, softmax, word_features
from host.session.language.lexicon import LEXICON
from host.session.language.sentence import words_of

if TYPE_CHECKING:
    from host.session.language.encoder import Encoder

MOST_OF_A_KIND = 100
OTHERS_OF_A_KIND, OTHER_SIDE_TALK = 2, 100
STEPS, STRIDE = 300, 1.0


class OwnExamples:
    def __init__(
        self, own: Mapping[str, Kind], common: Mapping[str, Kind], encoder: "Encoder | None"
    ) -> None:
        self._kinds = list(own)
        labelled = [(s, n) for n, k in enumerate(own.values()) for s in _some(k, MOST_OF_A_KIND)]
        for name in sorted(common.keys() - own.keys()):
            count = OTHER_SIDE_TALK if name == SIDE_TALK else OTHERS_OF_A_KIND
            labelled += [(sentence, len(own)) for sentence in _some(common[name], count)]
        sentences = [words for words, _ in labelled]
        self._features = [set(word_features(words)) for words in sentences]
        vectors = [encoder.encode(words) if encoder else None for words in sentences]
        self._gists = np.array([gist(each) for each in vectors])
        alike = np.array([self._alike(*each) for each in zip(sentences, vectors, strict=True)])
        wanted = np.eye(len(own) + 1, dtype=np.float32)[[label for _, label in labelled]]
        self._weights = np.zeros_like(wanted)
        for _ in range(STEPS):
            self._weights += STRIDE * (wanted - softmax(alike @ self._weights))

    def chances(self, words: Sequence[str], vectors: Odds | None) -> dict[str, float]:
        """The chance of each of the game's own kinds. The remainder is that of anything else."""
        chances = softmax(self._alike(words, vectors) @ self._weights)
        return dict(zip(self._kinds, chances.tolist(), strict=False))

    def _alike(self, words: Sequence[str], vectors: Odds | None) -> Odds:
        own = set(word_features(words))
        shared = [len(own & other) / (len(own) * len(other)) ** 0.5 for other in self._features]
        alike: Odds = (np.array(shared) + self._gists @ gist(vectors)).astype(np.float32) / 2
        return alike


def _some(kind: Kind, most: int) -> list[list[str]]:
    sentences = kind.sentences
    spread = sentences[:: max(1, len(sentences) // most)][:most]
    filled = (" ".join(LEXICON.player if w in ROLES else w for w in s.split()) for s in spread)
    return list(map(words_of, filled))
