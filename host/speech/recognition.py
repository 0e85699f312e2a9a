"""The Listener, at arm's length: if it crashes or hangs, one utterance is lost and it reloads."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

from host.core.errors import UserError
from host.core.sound import Expect, Heard, Room, Woke
from host.speech.audio import Samples, from_pcm, to_pcm
from host.speech.hearing import Utterance, open_listener
from host.speech.settings import SpeechSettings
from host.speech.worker import Worker, WorkerFailed

log = logging.getLogger(__name__)

Event = Heard | Woke | Room | Utterance

FEED_SECONDS = 6.0
RELOAD_PAUSE_SECONDS = 5.0


class ListenerService:
    """The child's side. One call for each chunk of audio carries everything."""

    def __init__(self, settings: SpeechSettings, models: Path) -> None:
        self._listener = open_listener(settings, models)

    def name(self) -> str:
        return self._listener.name

    def feed(self, pcm: bytes, expect: Expect | None, after_gap: bool) -> list[Event]:
        if after_gap:
            self._listener.reset()
        if expect:
            self._listener.expect(expect)
        return self._listener.feed(from_pcm(pcm))


class Recognition:
    def __init__(
        self, settings: SpeechSettings, models: Path, fail: Callable[[UserError], None]
    ) -> None:
        self._worker = Worker(f"{__name__}:ListenerService", settings, models)
        self._fail = fail
        self._closed = threading.Event()
        self._sent: Expect | None = None
        self.expect = Expect(0, {}, {}, ())
        self.name = ""
        self.loaded = False
        self.loading = False  # False again after the first attempt, so that nothing waits for ever.

    def load_in_background(self) -> None:
        self.loading = True
        threading.Thread(target=self._load, name="recogniser", daemon=True).start()

    def feed(self, samples: Samples, *, after_gap: bool) -> list[Event]:
        if not self.loaded:
            return []
        expect = self.expect
        news = None if expect is self._sent else expect
        self._sent = expect
        try:
            pcm = to_pcm(samples)
            return list(self._worker.call("feed", pcm, news, after_gap, timeout=FEED_SECONDS))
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
