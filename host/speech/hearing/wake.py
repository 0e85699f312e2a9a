"""Looks for a wake phrase in the last few seconds of talk, however they were cut into utterances.

Once something like one has been heard, that clip is kept and put before what is said next. So the
control is judged together with its wake phrase, whether a pause or other talk surrounds it, and
a clear control makes up for a "host" that the noise half hid.
"""

from typing import NamedTuple

import numpy as np

from host.speech.hearing.frames import FRAME, frames_in
from host.speech.hearing.grammar import Grammar, grammar_for
from host.speech.hearing.recogniser import Recogniser, Samples
from host.speech.hearing.utterances import Segment, Span, UtteranceFinder
from host.speech.hearing.verdict import Verdict, judge

SHORTEST_WAKE = frames_in(0.35)
ONE_BREATH = frames_in(1.0)  # No longer than this, it can't hold both talk and a wake phrase.
WINDOW = frames_in(2.8)
LONGEST_CALL = frames_in(3.5)
LONGEST_GAP = frames_in(2.6)  # Between a wake phrase and the control that is joined to it.
KEPT_GAP = frames_in(0.45)  # Of that gap. It may hide the control's first syllable.
FAINTEST_CALL = -7.0  # The least strength at which a wake phrase alone is kept.
CLEARER = 1.0


class Call(NamedTuple):
    """A clip that may hold an unmistakable wake phrase."""

    samples: Samples
    end: int
    strength: float


class WakeSearch:
    def __init__(self, recogniser: Recogniser, finder: UtteranceFinder) -> None:
        self._recogniser = recogniser
        self._finder = finder
        self._call: Call | None = None

    def forget(self) -> None:
        self._call = None

    def call_before(self, speech: Segment) -> Call | None:
        """The kept wake phrase, if this speech may be the rest of it."""
        call = self._call
        if call is None or speech.start - call.end > LONGEST_GAP:
            return None
        return call if speech.last - max(speech.start, call.end) <= WINDOW else None

    def search(self, speech: Segment, expected: Grammar, *, awake: bool) -> Verdict | None:
        grammar, now = grammar_for({}, expected.woken, expected.wake), self._finder.now
        call = self.call_before(speech)
        if not grammar.wake or (speech.run < SHORTEST_WAKE and not call):
            return None
        if call:
            rest = self._finder.audio(max(call.end + 1, speech.start - KEPT_GAP), now)
            samples = np.concatenate([call.samples, rest])
        else:
            samples = self._finder.audio(speech.last - min(speech.run, WINDOW) - Span.LEAD_IN, now)
        amid_talk = bool(call) or speech.run > ONE_BREATH
        verdict = judge(self._recogniser.match(samples, grammar, amid_talk=amid_talk))
        if verdict is None:
            return None
        alone = not verdict.reading.phrase
        if call and alone and awake:  # It has had its chime.
            return None
        worth_keeping = verdict.strength > (call.strength + CLEARER if call else FAINTEST_CALL)
        if verdict.reading.unmistakable and worth_keeping and (alone or not call):
            self._call = Call(samples[-LONGEST_CALL * FRAME :], now, verdict.strength)
        return verdict
