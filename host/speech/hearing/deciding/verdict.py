"""Picks the likeliest meaning from a recogniser's scores, and says how far it clears its bar.

The bars are the scale that the calibration is fitted on, so refit it after changing one.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from host.core.controls import CONTROL_MEANINGS
from host.core.phrases import NO
from host.speech.hearing.recognisers.grammar import UNFINISHED, ClipReading
from host.speech.hearing.recognisers.recogniser import Match
from host.speech.hearing.recognisers.spellings import WORDS, letters

BAR_NATS = -4.0  # A short answer must score this much.
SHORT_LETTERS = 4
LETTER_NATS, MOST_LENGTH_NATS = 0.4, 4.0  # A long phrase is hard to hear by accident.
SENTENCE_LETTER_NATS = 0.15  # Among thousands of sentences, some long one is always near.
CONTROL_NATS = 1.0  # With a question open, an answer is likelier than a control.
WAKE_ALONE_NATS, REQUEST_NATS = -2.5, -6.5  # These are the bars with an unmistakable wake phrase,
SHORT_WAKE_ALONE_NATS, SHORT_REQUEST_NATS = -1.0, -6.0  # and these with any other.
AMID_TALK_REQUEST_NATS, NEVER_NATS = -1.5, 99.0
MARGIN_NATS = 1.5  # A sure verdict is this far ahead of any other meaning.
NEAR_NATS = 1.0  # This far under its bar, an answer is still worth asking about.


class Verdict(NamedTuple):
    reading: ClipReading
    strength: float  # How far it clears the bar.
    margin: float

    @property
    def sure(self) -> bool:
        return self.strength >= 0 and self.margin >= MARGIN_NATS

    @property
    def is_answer(self) -> bool:
        return not (self.reading.wake or _is_control(self.reading))

    @property
    def near(self) -> bool:
        """Whether it is close enough to ask "was that four?"."""
        lowest = -NEAR_NATS if self.is_answer and self.reading.phrase not in WORDS.grunts else 0.0
        return self.strength >= lowest and bool(self.reading.phrase)

    @property
    def is_grunt(self) -> bool:
        return self.reading.phrase in WORDS.grunts and self.reading.phrase != NO[0]

    @property
    def worth_checking(self) -> bool:
        """A doubtful grunt or control was more likely never said to the host at all."""
        return self.is_answer and not self.is_grunt

    def agrees_with(self, other: "Verdict") -> bool:
        ours, theirs = self.reading, other.reading
        return (ours.wake, ours.meaning) == (theirs.wake, theirs.meaning)


def judge(matches: Iterable[Match], doubt: float = 0.0) -> Verdict | None:
    """Returns the likeliest meaning. Phrases that share one add up, rather than compete."""
    matches = [match for match in matches if match.reading != UNFINISHED]
    rated = sorted(((m.score - _bar(m.reading), m.reading) for m in matches), reverse=True)
    if any(reading.wake and reading.phrase and strength >= 0 for strength, reading in rated):
        rated = [(strength, reading) for strength, reading in rated if reading.phrase]
    totals: dict[str, float] = {}
    for strength, reading in rated:
        so_far = totals.get(reading.meaning, -np.inf)
        totals[reading.meaning] = float(np.logaddexp(so_far, strength))
    if not totals:
        return None
    meaning = max(totals, key=lambda meaning: totals[meaning])
    strength = totals.pop(meaning)
    reading = next(reading for _, reading in rated if reading.meaning == meaning)
    return Verdict(reading, strength - doubt, strength - max(totals.values(), default=-np.inf))


def _bar(reading: ClipReading) -> float:
    per_letter = SENTENCE_LETTER_NATS if reading.sentence else LETTER_NATS
    extra_letters = max(0, len(letters(reading.phrase)) - SHORT_LETTERS)
    for_length = min(MOST_LENGTH_NATS, per_letter * extra_letters)
    if reading.unmistakable:
        return REQUEST_NATS - for_length if reading.phrase else WAKE_ALONE_NATS
    if reading.amid_talk:
        return AMID_TALK_REQUEST_NATS if reading.phrase else NEVER_NATS
    if reading.wake:
        return SHORT_REQUEST_NATS if reading.phrase else SHORT_WAKE_ALONE_NATS
    for_grunt = WORDS.grunts.get(reading.phrase, 0.0)
    return BAR_NATS - for_length + for_grunt + CONTROL_NATS * _is_control(reading)


def _is_control(reading: ClipReading) -> bool:
    return CONTROL_MEANINGS.get(reading.phrase) == reading.meaning
