"""Notices a wake phrase before the guest has finished, so that the host can stop talking at once.

The Listener waits for a pause, and by then the host has talked over the whole request.
"""

import numpy as np

from host.core.sound import Expect
from host.speech.audio import BLOCK, Samples, frame_powers, span
from host.speech.hearing.grammar import grammar_for
from host.speech.hearing.recogniser import Recogniser
from host.speech.hearing.verdict import judge


class Spans:
    """Lengths of time, in samples."""

    LOOKS = (span(0.62), span(1.0), span(1.25))  # After the guest began: where such phrases end.
    LEAD_IN = span(0.16)
    BREATH = span(0.3)  # The quiet before and after an utterance.


STANDS_OUT = 10.0  # Times the power of the room just before.


class InterruptionSpotter:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self.reset()

    def reset(self) -> None:
        self._before = self._said = np.zeros(0, np.float32)
        self._looks = list(Spans.LOOKS)
        self._room = 0.0

    def feed(self, samples: Samples, expect: Expect) -> bool:
        """Takes whole blocks. True once for an utterance that has begun with a wake phrase."""
        for block in samples.reshape(-1, BLOCK):
            self._follow(block)
        due = [look for look in self._looks if len(self._said) >= Spans.LEAD_IN + look]
        if not (due and expect.woken):
            return False
        del self._looks[: len(due)]
        grammar = grammar_for({}, expect.woken, expect.wake)
        verdict = judge(self._recogniser.match(self._said, grammar, amid_talk=False))
        woken = verdict is not None and verdict.strength >= 0
        if woken:
            self._looks.clear()
        return woken

    def _follow(self, block: Samples) -> None:
        if len(self._said):
            if self._looks:
                self._said = np.concatenate((self._said, block))
            if frame_powers(self._before, BLOCK).max() < self._room * STANDS_OUT:
                self._said, self._looks = block[:0], list(Spans.LOOKS)
        elif len(self._before) == Spans.BREATH:
            self._room = float(np.median(frame_powers(self._before, BLOCK))) + 1e-8
            if block @ block / BLOCK > self._room * STANDS_OUT:
                self._said = np.concatenate((self._before[-Spans.LEAD_IN :], block))
        self._before = np.concatenate((self._before, block))[-Spans.BREATH :]
