"""Runs the spotters over the stream, and proposes the places where a wake phrase may have ended."""

from collections import deque
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from host.speech.hearing.recognisers.recogniser import RATE, Samples
from host.speech.hearing.sound.clipping import declipped
from host.speech.hearing.sound.frames import FRAME, SILENCE_DB, Frame, frames_in
from host.speech.hearing.wake.embedding import HOP, SIZE, embedder, samples_for
from host.speech.hearing.wake.spotter import CONTEXT, LAG_SECONDS, Spotter, windows_of


class Span:
    """In frames."""

    KEPT = frames_in(9.0)
    BATCH = frames_in(0.32)  # A batch costs little more than one embedding does.
    RISING_BATCH = frames_in(0.1)  # A proposal is on its way, and the host may be talking over it.
    AFTER_VOICE = frames_in(0.75)  # With no voice for this long, nothing is computed.


class Peak:
    """Which of a spotter's scores are proposed."""

    LEAST = -4.0  # Other talk reaches this two or three times a minute.
    SETTLED_HOPS = 2  # It has not been beaten for this long.
    SHADOW_HOPS = 8  # So soon after a proposal, another must be...
    BETTER = 2.0  # ...this much higher.


class Level:
    """As a share of full scale."""

    LEAST_PEAK = 0.1  # The spotters know nothing fainter, so such sound is turned up...
    MOST_GAIN = 30.0  # ...within reason.


LEAST_VOICE = 0.25


class Proposal(NamedTuple):
    phrase: str
    score: float
    first: int  # In frames, as is `last`.
    last: int
    peak: float  # Its loudest frame, in dB below full scale.


class _Best(NamedTuple):
    score: float = -np.inf
    hop: int = 0


class Proposer:
    def __init__(self) -> None:
        self.now = 0
        self._frames: deque[Frame] = deque(maxlen=Span.KEPT)
        self._voiced = -Span.KEPT
        self._scanned = 0
        self._hop = 0  # The latest embedding ends this many hops into the stream.
        self._context = np.zeros((0, SIZE), np.float32)
        self._rising: dict[str, _Best] = {}
        self._proposed: dict[str, _Best] = {}

    @property
    def due(self) -> bool:
        rising = any(best.score >= Peak.LEAST for best in self._rising.values())
        return self.now - self._scanned >= (Span.RISING_BATCH if rising else Span.BATCH)

    def push(self, frame: Frame) -> None:
        self.now += 1
        self._frames.append(frame)
        if frame.voice > LEAST_VOICE:
            self._voiced = self.now

    def forget(self) -> None:
        """What has been heard so far must not be proposed again."""
        self._frames.clear()
        self._rising.clear()
        self._context, self._voiced = self._context[:0], -Span.KEPT

    def audio(self, first: int, last: int) -> Samples:
        last = min(last, self.now)
        return declipped(self._samples(min(first, last), last))

    def peak(self, first: int, last: int) -> float:
        last = min(last, self.now)
        return max((f.level for f in self._kept(min(first, last), last)), default=SILENCE_DB)

    def scan(self, spotters: Mapping[str, Spotter]) -> list[Proposal]:
        """Catch up with the stream."""
        self._scanned, latest = self.now, self.now * FRAME // HOP
        fresh, self._hop = latest - self._hop, latest
        if not spotters or self.now - self._voiced > Span.AFTER_VOICE:
            self._context = self._context[:0]
            self._rising.clear()
            return []
        if not fresh:
            return []
        windows = windows_of(self._embed(fresh))
        return [
            proposal
            for phrase, spotter in spotters.items()
            for hop, score in enumerate(spotter.scores(windows).tolist(), latest - fresh + 1)
            if (proposal := self._follow(phrase, spotter, _Best(score, hop)))
        ]

    def _embed(self, fresh: int) -> np.ndarray:
        """The fresh embeddings after their context, which a silence may have left out."""
        needed = fresh + CONTEXT - 1
        recent = self._samples(self.now - samples_for(needed) // FRAME - 4, self.now)
        recent = recent[: len(recent) - (self.now * FRAME - self._hop * HOP)]
        gain = np.clip(Level.LEAST_PEAK / (np.abs(recent).max() + 1e-9), 1, Level.MOST_GAIN)
        missing = embedder()(gain * recent[-samples_for(needed - len(self._context)) :])
        embeddings = np.concatenate([self._context, missing])
        self._context = embeddings[1 - CONTEXT :]
        return embeddings

    def _follow(self, phrase: str, spotter: Spotter, latest: _Best) -> Proposal | None:
        best = self._rising[phrase] = max(self._rising.get(phrase, _Best()), latest)
        if latest.hop - best.hop < Peak.SETTLED_HOPS:
            return None
        del self._rising[phrase]
        before = self._proposed.get(phrase, _Best())
        shadowed = best.hop - before.hop < Peak.SHADOW_HOPS
        if best.score < Peak.LEAST or (shadowed and best.score < before.score + Peak.BETTER):
            return None
        self._proposed[phrase] = best
        last = frames_in(best.hop * HOP / RATE - LAG_SECONDS)
        first = last - frames_in(spotter.seconds)
        return Proposal(phrase, best.score, first, last, self.peak(first, last))

    def _kept(self, first: int, last: int) -> list[Frame]:
        return list(islice(reversed(self._frames), self.now - last, self.now - first + 1))[::-1]

    def _samples(self, first: int, last: int) -> Samples:
        """Silence stands in for frames that are no longer kept."""
        kept = [frame.samples for frame in self._kept(first, last)]
        lost = np.zeros((last - first + 1 - len(kept)) * FRAME, np.float32)
        return np.concatenate([lost, *kept])
