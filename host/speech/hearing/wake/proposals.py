"""Runs the spotters over the stream, and proposes the places where a wake phrase may have ended."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from host.speech.hearing.recognisers.recogniser import RATE, Samples
from host.speech.hearing.sound.clipping import declipped
from host.speech.hearing.sound.frames import FRAME_SAMPLES, SILENCE_DB, Frame, Tape, frames_in
from host.speech.hearing.wake.embedding import DIMENSIONS, HOP_SAMPLES, Embeddings, samples_for
from host.speech.hearing.wake.rules import WakeRules
from host.speech.hearing.wake.spotter import (
    CONTEXT_HOPS,
    LAG_SECONDS,
    Spotter,
    Spotters,
    windows_of,
)

KEPT_FRAMES = frames_in(9.0)
SPARE_FRAMES = 4  # Frames and hops don't line up, so a clip is cut from a little more.


class Proposal(NamedTuple):
    phrase: str
    score: float
    first: int  # A frame count, as is `last`.
    last: int


class _Peak(NamedTuple):
    score: float = -np.inf
    hop: int = 0


class Proposer(Tape):
    def __init__(self, spotters: Spotters, rules: WakeRules) -> None:
        super().__init__(KEPT_FRAMES)
        self._spotters, self._rules = spotters, rules
        self._voiced = -KEPT_FRAMES
        self._scanned = 0
        self._hop = 0  # The latest embedding ends this many hops into the stream.
        self._context = np.zeros((0, DIMENSIONS), np.float32)
        self._rising: dict[str, _Peak] = {}
        self._proposed: dict[str, _Peak] = {}

    @property
    def due(self) -> bool:
        rules = self._rules
        rising = any(peak.score >= rules.least_spotter_nats for peak in self._rising.values())
        wait = rules.rising_scan_frames if rising else rules.scan_frames
        return self.now - self._scanned >= wait

    def record(self, frame: Frame) -> None:
        super().record(frame)
        if frame.voice > self._rules.least_voice:
            self._voiced = self.now

    def erase(self) -> None:
        """Drops what has been heard so far, so that it is not proposed again."""
        super().erase()
        self._rising.clear()
        self._context, self._voiced = self._context[:0], -KEPT_FRAMES

    def audio(self, first: int, last: int) -> Samples:
        last = min(last, self.now)
        return declipped(self._samples(min(first, last), last))

    def peak_db(self, first: int, last: int) -> float:
        last = min(last, self.now)
        return max((f.level for f in self.frames(min(first, last), last)), default=SILENCE_DB)

    def scan(self, phrases: Iterable[str]) -> list[Proposal]:
        """Catches up with the stream, for those of the phrases that have a spotter."""
        spotters = {each: spotter for each in phrases if (spotter := self._spotters.get(each))}
        self._scanned, latest = self.now, self.now * FRAME_SAMPLES // HOP_SAMPLES
        fresh, self._hop = latest - self._hop, latest
        if not spotters or self.now - self._voiced > self._rules.after_voice_frames:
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
            if (proposal := self._follow(phrase, spotter, _Peak(score, hop)))
        ]

    def _embed(self, fresh: int) -> Embeddings:
        """Gives the fresh embeddings after their context, which a silence may have left out."""
        needed = fresh + CONTEXT_HOPS - 1
        recent = self._samples(
            self.now - samples_for(needed) // FRAME_SAMPLES - SPARE_FRAMES, self.now
        )
        recent = recent[: len(recent) - (self.now * FRAME_SAMPLES - self._hop * HOP_SAMPLES)]
        missing = self._spotters.embed(recent[-samples_for(needed - len(self._context)) :])
        embeddings = np.concatenate([self._context, missing])
        self._context = embeddings[1 - CONTEXT_HOPS :]
        return embeddings

    def _follow(self, phrase: str, spotter: Spotter, latest: _Peak) -> Proposal | None:
        rules = self._rules
        peak = self._rising[phrase] = max(self._rising.get(phrase, _Peak()), latest)
        if latest.hop - peak.hop < rules.settled_hops:
            return None
        del self._rising[phrase]
        before = self._proposed.get(phrase, _Peak())
        shadowed = peak.hop - before.hop < rules.shadow_hops
        if peak.score < rules.least_spotter_nats or (
            shadowed and peak.score < before.score + rules.shadow_nats
        ):
            return None
        self._proposed[phrase] = peak
        last = frames_in(peak.hop * HOP_SAMPLES / RATE - LAG_SECONDS)
        return Proposal(phrase, peak.score, last - frames_in(spotter.seconds), last)

    def _samples(self, first: int, last: int) -> Samples:
        """Silence stands in for frames that are no longer kept."""
        kept = [frame.samples for frame in self.frames(first, last)]
        lost = np.zeros((last - first + 1 - len(kept)) * FRAME_SAMPLES, np.float32)
        return np.concatenate([lost, *kept])
