"""What the listener asks of a recogniser."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from host.speech.hearing.grammar import Grammar, Reading

RATE = 16_000

Samples = NDArray[np.float32]


class Match(NamedTuple):
    reading: Reading
    score: float  # The log-probability that this is what was said.


class Recogniser(Protocol):
    name: str

    def match(self, samples: Samples, grammar: Grammar, *, amid_talk: bool) -> list[Match]:
        """The ways in which the whole clip could be a sentence of the grammar.

        With `amid_talk`, also look for a wake phrase that other speech comes before or after.
        """

    def transcribe(self, samples: Samples) -> str:
        """Its best guess, with no grammar."""
