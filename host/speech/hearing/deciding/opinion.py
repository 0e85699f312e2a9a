"""A second opinion on a lone "yes" or "no", from its sound and not from the recogniser.

They are the commonest answers, and the words that a recogniser most readily hears in noise.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.speech.hearing.sound.candidates import Candidate
from host.speech.hearing.sound.frames import FRAME, frames_in
from host.speech.hearing.sound.utterances import UtteranceFinder
from host.speech.hearing.wake.embedding import embedder, samples_for

WORDS = ("yes", "no")
LONGEST = frames_in(0.8)  # Anything longer has other words in it, as "yes, please" does.
TAIL = frames_in(0.16)
HOPS = 3
PEAK = 0.2

Vector = NDArray[np.float32]


class Sound(NamedTuple):
    """A short clip's embeddings, and the word that the recogniser took it for."""

    word: str
    embedding: Vector


def sound_of(finder: UtteranceFinder, candidate: Candidate, word: str) -> Sound | None:
    if word not in WORDS or candidate.length > LONGEST:
        return None
    size, end = samples_for(HOPS), candidate.last + TAIL
    heard = finder.audio(end - size // FRAME - 1, end)
    heard = np.pad(heard, (size, max(0, end - finder.now) * FRAME))[-size:]
    return Sound(word, embedder()(heard * (PEAK / (np.abs(heard).max() + 1e-6))).ravel())


class Opinion(NamedTuple):
    """For each word, a weight for each number of the embedding, and then a bias."""

    weights: Mapping[str, Vector]

    def log_odds(self, sound: Sound | None) -> float:
        if sound is None:
            return 0.0
        weights = self.weights[sound.word]
        return float(sound.embedding @ weights[:-1] + weights[-1])
