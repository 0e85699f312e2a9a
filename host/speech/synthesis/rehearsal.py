"""Renders speech before it is needed, whenever the narrator has nothing to render."""

import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from host.core.sound import Cue
from host.speech.synthesis.cues import CueRenderer
from host.speech.synthesis.voice import Voice

MOST_PREPARED_CUES = 24  # More would push the first ones out of memory.
STORAGE_SHARE = 0.8  # The rest of the disk cache is for the sentences of the evening.
ANSWER_SECONDS = 6.0  # Most answers are heard within this long of the chime.
POLL_SECONDS = 0.2
EXHAUSTED = object()


class Rehearser:
    """Works down two lists: the cues that are likely next, and then those for some day.

    Each list is a generator that renders one text to a step, so a new list takes over promptly.
    """

    def __init__(self, voice: Voice, renderer: CueRenderer) -> None:
        self._voice, self._renderer = voice, renderer
        self._changed = threading.Condition()
        self._soon: Iterator[object] | None = None
        self._some_day: Iterator[object] | None = None
        self._held = self._closed = False
        self._answer_due = -math.inf

    @property
    def finished(self) -> bool:
        return not (self._soon or self._some_day)

    def prepare(self, cues: Sequence[Cue]) -> None:
        with self._changed:
            self._soon = self._prepare(cues[:MOST_PREPARED_CUES])
            self._changed.notify()

    def rehearse(self, cues: Sequence[Cue]) -> None:
        with self._changed:
            self._some_day = self.store(tuple(cues))
            self._changed.notify()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Within this block, no new text is rendered ahead."""
        self._held, self._answer_due = True, -math.inf
        try:
            yield
        finally:
            with self._changed:
                self._held = False
                self._changed.notify()

    def make_way(self, seconds_from_now: float) -> None:
        """Rests around the time when an answer is due: a slow machine can't hear and render."""
        self._answer_due = time.monotonic() + seconds_from_now

    def warm_up(self) -> None:
        """Has the engine loaded, unless some list is going to do that."""
        with self._changed:
            self._soon = self._soon or self._prepare(())
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or not (self._held or self.finished))
                steps = self._soon or self._some_day
            if self._closed or not steps:
                return
            if next(steps, EXHAUSTED) is EXHAUSTED:
                with self._changed:
                    self._soon = None if self._soon is steps else self._soon
                    self._some_day = None if self._some_day is steps else self._some_day

    def store(self, cues: Sequence[Cue]) -> Iterator[int]:
        """Renders each cue's pieces to disk. After each step it yields how many cues are done."""
        sizes: dict[str, int] = {}
        used = 0
        for done, cue in enumerate(cues):
            if used >= STORAGE_SHARE * self._voice.storage_bytes:
                return  # Any more would push out the first, which matter most.
            for text in self._renderer.pieces_of(cue):
                if text not in sizes and not self._voice.is_permanent(text):
                    for _ in chain(self._wait_for_the_answer(text), self._render(text, soon=False)):
                        yield done
                    sizes[text] = self._voice.stored_bytes(text)
                    used += sizes[text]
            if len(sizes) > 2 and not used:
                return  # The disk takes nothing.

    def _prepare(self, cues: Sequence[Cue]) -> Iterator[None]:
        """Renders the least that lets each cue be played, and then what makes it sound best."""
        for text in self._renderer.least_for(cues):
            yield from self._render(text, soon=True)
        for text in self._renderer.best_for(cues):
            if not self._voice.is_ready(text):
                yield from self._wait_for_the_answer(text)
            yield from self._render(text, soon=True)
        self._voice.warm_up()

    def _wait_for_the_answer(self, text: str) -> Iterator[None]:
        seconds = self._voice.seconds_to_render(len(text))
        while -ANSWER_SECONDS < self._answer_due - time.monotonic() < seconds:
            with self._changed:
                self._changed.wait(POLL_SECONDS)
            yield

    def _render(self, text: str, *, soon: bool) -> Iterator[None]:
        while not self._voice.render_ahead(text, soon=soon):
            yield  # It was cut short by a line that was wanted at once.
        yield
