"""Gives a second opinion on a lone "yes" or "no", from its sound and not from the recogniser.

They are the commonest answers, and the words that a recogniser most readily hears in noise.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.core.phrases import NO, YES
from host.speech.hearing.sound.candidates import Candidate
from host.speech.hearing.sound.frames import FRAME_SAMPLES, frames_in
from host.speech.hearing.sound.utterances import UtteranceFinder
from host.speech.hearing.wake.embedding import embedder, samples_for

# The opinion is fitted with these, so refit the calibration after a change.
JUDGED_WORDS = (YES[0], NO[0])
LONGEST_FRAMES = frames_in(0.8)  # Anything longer has other words in it, as "yes, please" does.
TAIL_FRAMES = frames_in(0.16)
HOPS = 3
PEAK_AMPLITUDE = 0.2

Vector = NDArray[np.float32]


class WordSound(NamedTuple):
    """A short clip's embeddings, and the word that the recogniser took it for."""

    word: str
    embedding: Vector


def sound_of(finder: UtteranceFinder, candidate: Candidate, word: str) -> WordSound | None:
    if word not in JUDGED_WORDS or candidate.length > LONGEST_FRAMES:
        return None
    size, end = samples_for(HOPS), candidate.last + TAIL_FRAMES
    heard = finder.audio(end - size // FRAME_SAMPLES - 1, end)
    heard = np.pad(heard, (size, max(0, end - finder.now) * FRAME_SAMPLES))[-size:]
    return WordSound(
        word, embedder()(heard * (PEAK_AMPLITUDE / (np.abs(heard).max() + 1e-6))).ravel()
    )


class Opinion(NamedTuple):
    """Each word has a weight for each number of the embedding, and then a bias."""

    weights: Mapping[str, Vector]

    def log_odds(self, sound: WordSound | None) -> float:
        if sound is None:
            return 0.0
        weights = self.weights[sound.word]
        return float(sound.embedding @ weights[:-1] + weights[-1])
