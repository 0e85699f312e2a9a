"""The Listener in a process of its own. A crash or a hang loses one utterance, and it reloads."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np

from host.core.errors import UserError
from host.core.sound import Expect, Heard, Missed, Room, Woke
from host.speech.audio import Samples, from_pcm, span, to_pcm
from host.speech.hearing import Listener, Utterance
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.grammar import grammar_for
from host.speech.listening.interruption import InterruptionSpotter
from host.speech.settings import SpeechSettings
from host.speech.worker import Worker, WorkerFailed

log = logging.getLogger(__name__)

Event = Heard | Woke | Missed | Room | Utterance

FEED_SECONDS = 6.0
RELOAD_PAUSE_SECONDS = 5.0
WAKE_REPEAT_SAMPLES = span(1.5)  # The Listener may report an interruption's wake phrase again.
WARM_UP = grammar_for({"yes": "yes"}, {}, ())
NOTHING = Expect(0, {}, {}, ())


class ListenerService:
    """The child's side. One call for each chunk of audio carries everything."""

    def __init__(self, settings: SpeechSettings, models: Path) -> None:
        recogniser = open_recogniser(settings, models)
        # The first run is the slowest by far, so it is not left for the first guest.
        recogniser.match(np.zeros(span(0.5), np.float32), WARM_UP, amid_talk=False)
        self._listener = Listener(recogniser)
        self._spotter = InterruptionSpotter(recogniser)
        self._expect = NOTHING
        self._woke_ago = WAKE_REPEAT_SAMPLES

    def name(self) -> str:
        return self._listener.name

    def feed(
        self, pcm: bytes, expect: Expect | None, after_gap: bool, host_speaking: bool
    ) -> tuple[list[Event], int]:
        samples = from_pcm(pcm)
        if after_gap:
            self._listener.reset()
        if expect:
            self._expect = expect
            self._listener.expect(expect)
        events = self._listener.feed(samples)
        self._woke_ago += len(samples)
        if self._woke_ago < WAKE_REPEAT_SAMPLES:
            events = [event for event in events if not isinstance(event, Woke)]
        if after_gap or not host_speaking or any(isinstance(e, Heard | Woke) for e in events):
            self._spotter.reset()
        elif self._spotter.feed(samples, self._expect):
            self._woke_ago = 0
            events.append(Woke(self._expect.token))
        return events, self._listener.patience


class Recognition:
    def __init__(
        self, settings: SpeechSettings, models: Path, fail: Callable[[UserError], None]
    ) -> None:
        self._worker = Worker(f"{__name__}:ListenerService", settings, models)
        self._fail = fail
        self._closed = threading.Event()
        self._sent: Expect | None = None
        self.expect = NOTHING
        self.name = ""
        self.patience = span(0.1)  # Samples that can go by before anything could be decided.
        self.loaded = False
        self.loading = False  # False again after the first attempt, so that nothing waits for ever.

    def load_in_background(self) -> None:
        self.loading = True
        threading.Thread(target=self._load, name="recogniser", daemon=True).start()

    def feed(
        self, samples: Samples, *, after_gap: bool = False, host_speaking: bool = False
    ) -> list[Event]:
        if not self.loaded:
            return []
        expect = self.expect
        news = None if expect is self._sent else expect
        self._sent = expect
        try:
            events, self.patience = self._worker.call(
                "feed", to_pcm(samples), news, after_gap, host_speaking, timeout=FEED_SECONDS
            )
            return list(events)
        except (WorkerFailed, UserError) as error:
            self._worker.stop()
            self._warn(error)
            self.loaded, self._sent = False, None
            self.load_in_background()
            return [Room()]

    def close(self) -> None:
        self._closed.set()
        self._worker.close()

    def _load(self) -> None:
        while not self._closed.is_set():
            try:
                self.name = self._worker.call("name", timeout=FEED_SECONDS)
                self.loaded = True
                return
            except (WorkerFailed, UserError) as error:
                if isinstance(error, UserError) and not self.name:
                    self._fail(error)
                    return
                self._warn(error)
            finally:
                self.loading = False
            self._closed.wait(RELOAD_PAUSE_SECONDS)

    def _warn(self, error: Exception) -> None:
        if not self._closed.is_set():
            log.warning("The recogniser failed (%s). Starting a fresh one.", error)
