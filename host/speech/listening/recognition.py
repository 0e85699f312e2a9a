"""The Listener in a process of its own. A crash or a hang loses one utterance, and it reloads."""

import logging
import os
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Expect, Heard, Missed, Room, Woke
from host.speech.audio import Samples, from_pcm, span, to_pcm
from host.speech.faults import Faults
from host.speech.hearing import Listener, Utterance, check_models
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.recognisers.grammar import grammar_for
from host.speech.hearing.wake import Spotters
from host.speech.settings import SpeechSettings
from host.speech.worker import Worker, WorkerFailed

log = logging.getLogger(__name__)

Event = Heard | Woke | Missed | Room | Utterance

FEED_SECONDS = 6.0
BUSY_FEED_SECONDS = 30.0  # Writing down a name takes up to a second on a PC, and longer on a Pi.
RELOAD_PAUSE_SECONDS = 5.0
WAKE_REPEAT_SAMPLES = span(1.5)  # The Listener may report an interruption's wake phrase again.
WARM_UP_SAMPLES = span(0.5)
FIRST_PATIENCE_SAMPLES = span(0.1)
WARM_UP = grammar_for({"yes": "yes"}, {}, ())
NOTHING = Expect(0, {}, {}, ())
LOAD_TRIES = 2  # After this many crashes while loading, a service tries another recogniser.


class ListenerService:
    """Runs in the worker. One call for each chunk of audio carries everything that has changed."""

    def __init__(self, settings: SpeechSettings, models: Path) -> None:
        recogniser = open_recogniser(settings, models)
        # The first run is the slowest by far, so it is not left for the first guest.
        recogniser.match(np.zeros(WARM_UP_SAMPLES, np.float32), WARM_UP, amid_talk=False)
        self._listener = Listener(recogniser, Spotters(models))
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
            if expect.understanding:
                expect.understanding.prepare()
        events: list[Event] = [*self._listener.feed(samples)]
        if host_speaking:
            self._listener.host_spoke()
        self._woke_ago += len(samples)
        if self._woke_ago < WAKE_REPEAT_SAMPLES:
            events = [event for event in events if not isinstance(event, Woke)]
        elif host_speaking and self._listener.called and not events:
            # The host stops talking at once, without waiting for the rest of the request.
            self._woke_ago = 0
            events.append(Woke(self._expect.token))
        return events, self._listener.patience


class Recognition:
    """The host's side of the worker. A service falls back on each recogniser in turn."""

    def __init__(
        self,
        settings: SpeechSettings,
        models: Path,
        faults: Faults,
        on_deaf: Callable[[], None] = lambda: None,
    ) -> None:
        """Unless the host makes do, a missing model is refused here, and a damaged one later."""
        choices = [(settings, models)]
        if faults.makes_do:
            # With no models folder, Moonshine's model is the one in its own package.
            choices += [(replace(settings, recogniser="moonshine"), Path(os.devnull, "none"))]
            choices += [(replace(settings, recogniser="vosk"), models)]
        else:
            check_models(settings, models)
        self._worker, *self._spares = (Worker(f"{__name__}:ListenerService", *c) for c in choices)
        self._faults, self._on_deaf = faults, on_deaf
        self._closed = threading.Event()
        self._sent: Expect | None = None
        self.expect = NOTHING
        self.name = ""
        self.problem: Exception | None = None  # Why the first choice of recogniser was given up.
        self.patience = FIRST_PATIENCE_SAMPLES  # This many can go by before anything is decided.
        self.loaded = self._stale = False
        self.loading = False  # Only the first attempt counts, so that nothing waits for ever.

    def load_in_background(self, wait: Callable[[], object] = lambda: None) -> None:
        """Loads the recogniser in a thread, which calls `wait` first."""
        self.loading = True
        threading.Thread(target=self.load, args=(wait,), name="recogniser", daemon=True).start()

    def reload(self) -> None:
        """Has the recogniser chosen afresh. Any thread may call it."""
        self._stale = True

    def feed(
        self, samples: Samples, *, after_gap: bool = False, host_speaking: bool = False
    ) -> list[Event]:
        if not self.loaded:
            return []
        if self._stale:
            return self._start_afresh()
        expect = self.expect
        news = None if expect == self._sent else expect
        self._sent = expect
        chunk = (to_pcm(samples), news, after_gap, host_speaking)
        try:
            events, self.patience = self._worker.call(
                "feed", *chunk, timeout=FEED_SECONDS, if_busy=BUSY_FEED_SECONDS
            )
            return list(events)
        except (WorkerFailed, UserError) as error:
            self._warn(error)
            return self._start_afresh()

    def _start_afresh(self) -> list[Event]:
        self._worker.stop()
        self._stale, self.loaded, self._sent = False, False, None
        self.load_in_background()
        return [Room()]

    def close(self) -> None:
        self._closed.set()
        self._worker.close()

    def load(self, wait: Callable[[], object] = lambda: None) -> None:
        wait()
        crashes = 0
        while not self._closed.is_set():
            try:
                self.name = self._worker.call("name", timeout=FEED_SECONDS)
            except (WorkerFailed, UserError) as error:
                crashes += 1
                hopeless = isinstance(error, UserError) and not self.name
                if self._faults.makes_do and (hopeless or crashes >= LOAD_TRIES):
                    crashes, self.problem = 0, self.problem or error
                    if self._spares:
                        self._worker = self._spares.pop(0)
                        continue
                    self._faults.tell(self.problem, "no_recogniser")
                    self._on_deaf()
                    break
                if hopeless and isinstance(error, UserError):
                    self._faults.fail(error)
                    break
                self._warn(error)
                self.loading = False
                self._closed.wait(RELOAD_PAUSE_SECONDS)
            else:
                self.loaded = True
                if self.problem:
                    self._faults.tell(self.problem, "recogniser_broken")
                break
        self.loading = False

    def _warn(self, error: Exception) -> None:
        if not self._closed.is_set():
            log.warning("The recogniser failed (%s). Starting a fresh one.", error)
