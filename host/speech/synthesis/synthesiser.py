"""One engine in its worker, shared by lines that are wanted now and lines rendered ahead."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from host.speech.audio import Samples, from_pcm, mastered, to_pcm
from host.speech.synthesis import engines
from host.speech.worker import Worker

STRIKES = 3  # After this many failures in a row, an engine is given up if there is another.
GUESSED_SECONDS_PER_LETTER = 0.02  # Piper is taken to be this slow until lines have been timed.
PACE_SMOOTHING = 0.3  # The share by which each timed line moves that estimate.
PRE_EMPHASIS = 0.7  # The share of each sample that is taken from the next.
INTERRUPT_EVERY_SECONDS = 0.01
AHEAD_PATIENCE = 4  # Rendering ahead gets only spare time, so its limit is this many times longer.


class Limit(NamedTuple):
    """How long a line may take before the engine is taken to have hung."""

    seconds: float
    seconds_per_letter: float


PYTTSX3_LIMIT = Limit(4.0, 0.0)
PIPER_LIMIT = Limit(10.0, 0.25)


class Synthesiser:
    def __init__(self, model: Path | None) -> None:
        """The model is a Piper voice, or None for pyttsx3."""
        self.is_piper = model is not None
        self.name = "Piper" if model else "pyttsx3"
        self.strikes = 0
        self.seconds_per_letter = GUESSED_SECONDS_PER_LETTER if model else 0.0
        self._prefix = f"{model.stem} {model.stat().st_size} {engines.PIPER_PACE}" if model else ""
        module = engines.__name__
        self._worker = Worker(f"{module}:Piper", model) if model else Worker(f"{module}:Pyttsx3")
        self._turn = threading.Lock()
        self._text = ""  # What the thread that has the turn is rendering.

    def key(self, text: str) -> str:
        """What that text is cached under, in this voice."""
        return f"{self._prefix} {text}"

    @property
    def loaded(self) -> bool:
        return self._worker.loaded

    @contextmanager
    def turn(self, text: str, *, ahead: bool) -> Iterator[None]:
        """Waits for the right to `render`. A line that is wanted now cuts short any other."""
        deadline = time.monotonic() + self._limit(text)
        while not self._turn.acquire(timeout=-1 if ahead else INTERRUPT_EVERY_SECONDS):
            if not self.loaded:
                deadline = time.monotonic() + self._limit(text)
            elif time.monotonic() > deadline:
                self._worker.stop()
            elif self._text != text:
                self._worker.interrupt()
        try:
            self._text = text
            yield
        finally:
            self._turn.release()

    def load(self) -> None:
        self._worker.load()

    def render(self, text: str, *, ahead: bool) -> bytes | None:
        """Returns mastered PCM, or None if it was cut short. Raises what `Worker.call` does."""
        method, patience = ("render_ahead", AHEAD_PATIENCE) if ahead else ("render", 1)
        self.load()
        began = time.monotonic()
        result = self._worker.call(method, text, timeout=patience * self._limit(text))
        if result is None:
            return None
        pace = (time.monotonic() - began) / (len(text) + 1)
        self.seconds_per_letter += PACE_SMOOTHING * (pace - self.seconds_per_letter)
        pcm, rate = result
        samples = from_pcm(pcm) if self.is_piper else _brightened(from_pcm(pcm))
        return to_pcm(mastered(samples, rate))

    def retire(self) -> None:
        """Closes the engine once the line in hand is done."""
        with self._turn:
            self.close()

    def close(self) -> None:
        self._worker.close()

    def _limit(self, text: str) -> float:
        limit = PIPER_LIMIT if self.is_piper else PYTTSX3_LIMIT
        return limit.seconds + limit.seconds_per_letter * len(text)


def _brightened(samples: Samples) -> Samples:
    """eSpeak's consonants are faint beside its vowels, and lifting the treble brings them out."""
    return np.concatenate((samples[:1], samples[1:] - np.float32(PRE_EMPHASIS) * samples[:-1]))
