"""What the listener asks of a recogniser."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from host.speech.hearing.recognisers.grammar import ClipReading, Grammar

RATE = 16_000  # Samples a second.

Samples = NDArray[np.float32]


class Match(NamedTuple):
    reading: ClipReading
    score: float  # The log-probability that this is what was said.
    free: float = 0.0  # The log-probability of the recogniser's best guess with no grammar.
    likeness: float = 1.0  # The share of the reading's letters that the best guess has too.


class Recogniser(Protocol):
    name: str

    def match(self, samples: Samples, grammar: Grammar, *, amid_talk: bool) -> list[Match]:
        """Returns the ways in which the whole clip could be read in the grammar.

        If it could be the first words of an answer, one of the readings is `UNFINISHED`.
        With `amid_talk`, also look for a wake phrase that other speech comes before or after.
        """

    def transcribe(self, samples: Samples) -> str:
        """Returns the likeliest transcript, with no grammar."""
