"""Whether a recogniser's scores are good enough to act on. Scores are in nats."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from host.speech.hearing.grammar import Reading
from host.speech.hearing.recogniser import Match
from host.speech.hearing.spellings import letters

SURE = -4.0
NEAR = 1.0
MARGIN = 1.5
PER_LETTER = 0.25


class Verdict(NamedTuple):
    reading: Reading
    strength: float  # How far it clears the bar.
    margin: float  # How far ahead of any other meaning it is.

    @property
    def sure(self) -> bool:
        return self.strength >= 0 and self.margin >= MARGIN

    @property
    def near(self) -> bool:
        return self.strength >= -NEAR and bool(self.reading.phrase)


def judge(matches: Iterable[Match]) -> Verdict | None:
    rated = sorted(((m.score - _bar(m.reading), m.reading) for m in matches), reverse=True)
    if not rated:
        return None
    totals: dict[str, float] = {}
    for strength, reading in rated:
        totals[reading.meaning] = float(
            np.logaddexp(totals.get(reading.meaning, -np.inf), strength)
        )
    meaning = max(totals, key=lambda meaning: totals[meaning])
    strength = totals.pop(meaning)
    reading = next(reading for _, reading in rated if reading.meaning == meaning)
    return Verdict(reading, strength, strength - max(totals.values(), default=-np.inf))


def _bar(reading: Reading) -> float:
    if not reading.phrase:
        return -1.5 if len(letters(reading.wake)) > 10 or not reading.amid_talk else np.inf
    if reading.phrase in ("yeah", "yep", "nope"):
        return -1.5
    return SURE - PER_LETTER * min(16, max(0, len(letters(reading.wake + reading.phrase)) - 4))
