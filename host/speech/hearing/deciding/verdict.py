"""Whether a recogniser's scores are good enough to act on. Everything here is in nats."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from host.core.controls import CONTROL_MEANINGS
from host.speech.hearing.recognisers.grammar import UNFINISHED, Reading
from host.speech.hearing.recognisers.recogniser import Match
from host.speech.hearing.recognisers.spellings import letters

BAR = -4.0  # For a short answer that stands well out from the room.
PER_LETTER, MOST_FOR_LENGTH = 0.4, 4.0  # A long phrase is hard to hear by accident.
PER_SENTENCE_LETTER = 0.15  # Among thousands of sentences, some long one is always near.
CONTROL_COST = 1.0  # With a question open, an answer is likelier than a control.
GRUNTS = {"yeah": 2.5, "yep": 3.5, "nope": 2.0, "no": 0.9}  # What gets written for any mumble.
WAKE_ALONE_BAR, COMMAND_BAR = -2.5, -6.5  # For an unmistakable wake phrase.
SHORT_WAKE_ALONE_BAR, SHORT_COMMAND_BAR, SHORT_AMID_TALK_BAR = -1.0, -6.0, -1.5
NEVER = 99.0
MARGIN = 1.5  # Over any other meaning.
NEAR = 1.0  # Under the bar, it is still worth asking about.

PROMINENT_DB, PER_DB = 12.0, 0.5
CLEAR_DB, CLEAR_TRUST = 22.0, 0.7  # This far above the room, it is not babble.
# Silero is slow to call a short word a voice, so it has less say over what stands well out.
UNVOICED_DB, UNVOICED_COSTS = (PROMINENT_DB, 20.0), (8.0, 3.0)


class Verdict(NamedTuple):
    reading: Reading
    strength: float  # How far it clears the bar.
    margin: float

    @property
    def sure(self) -> bool:
        return self.strength >= 0 and self.margin >= MARGIN

    @property
    def is_answer(self) -> bool:
        return not (self.reading.wake or _is_control(self.reading))

    @property
    def near(self) -> bool:
        """Close enough to ask "was that four?"."""
        lowest = -NEAR if self.is_answer and self.reading.phrase not in GRUNTS else 0.0
        return self.strength >= lowest and bool(self.reading.phrase)

    @property
    def worth_checking(self) -> bool:
        """A doubtful grunt or control was more likely never said to the host at all."""
        return self.is_answer and self.reading.phrase not in GRUNTS.keys() - {"no"}

    def agrees_with(self, other: "Verdict") -> bool:
        ours, theirs = self.reading, other.reading
        return (ours.wake, ours.meaning) == (theirs.wake, theirs.meaning)


def doubt_from(prominence: float, voice: float) -> float:
    """Babble is full of things like "no", but they hardly stand out and are hardly a voice."""
    unvoiced_cost = float(np.interp(prominence, UNVOICED_DB, UNVOICED_COSTS))
    doubt = PER_DB * max(0.0, PROMINENT_DB - prominence) + unvoiced_cost * (1 - voice)
    return doubt - CLEAR_TRUST * (prominence > CLEAR_DB)


def judge(matches: Iterable[Match], doubt: float = 0.0) -> Verdict | None:
    """The likeliest meaning. Phrases that share one add up, rather than compete."""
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


def _bar(reading: Reading) -> float:
    per_letter = PER_SENTENCE_LETTER if reading.sentence else PER_LETTER
    for_length = min(MOST_FOR_LENGTH, per_letter * max(0, len(letters(reading.phrase)) - 4))
    if reading.unmistakable:
        return COMMAND_BAR - for_length if reading.phrase else WAKE_ALONE_BAR
    if reading.amid_talk:
        return SHORT_AMID_TALK_BAR if reading.phrase else NEVER
    if reading.wake:
        return SHORT_COMMAND_BAR if reading.phrase else SHORT_WAKE_ALONE_BAR
    return BAR - for_length + GRUNTS.get(reading.phrase, 0.0) + CONTROL_COST * _is_control(reading)


def _is_control(reading: Reading) -> bool:
    return CONTROL_MEANINGS.get(reading.phrase) == reading.meaning
