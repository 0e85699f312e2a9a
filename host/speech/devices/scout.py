"""Watches for the right device while a stopgap is in use.

A Pi's headphone jack opens with nothing in it, and a USB speaker can appear after the host has
started. PortAudio sees new devices only when it starts, so the looking is done by a second process,
whose stream takes over once it has opened.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from host.core.errors import UserError
from host.speech.devices.streams import Format
from host.speech.worker import Worker, WorkerFailed

CARD_LIST = Path("/proc/asound/cards")
WATCH_EVERY_SECONDS = 1.0  # Reading the kernel's list of cards costs next to nothing.
SETTLING_SECONDS = 6.0  # A card is listed a little before it can be opened.
SCOUT_EVERY_SECONDS = 60.0  # Even if the list stays the same, a device may have been busy.

_looking = threading.Lock()  # A search opens every device, so two at once would find them busy.


class Scout:
    def __init__(self, stream: Worker, open_better: Callable[[Worker], Format]) -> None:
        self.stream, self._open_better = stream, open_better
        self.found: Format | None = None
        self._called_off = threading.Event()
        threading.Thread(target=self._watch, name="scout", daemon=True).start()

    def close(self) -> None:
        self._called_off.set()
        self.stream.close()

    def _watch(self) -> None:
        for _ in times_to_search(self._called_off, SCOUT_EVERY_SECONDS):
            with _looking, suppress(UserError, WorkerFailed):
                self.found = self._open_better(self.stream)
                return
            self.stream.stop()


def times_to_search(called_off: threading.Event, anyway_seconds: float) -> Iterator[None]:
    """A search starts a process, so it is made often only just after the cards have changed."""
    cards, changed, searched = _cards(), time.monotonic(), time.monotonic()
    while not called_off.wait(WATCH_EVERY_SECONDS):
        now, before, cards = time.monotonic(), cards, _cards()
        if cards is None or cards != before:
            changed = now
        if now < changed + SETTLING_SECONDS or now > searched + anyway_seconds:
            searched = now
            yield


def _cards() -> bytes | None:
    try:
        return CARD_LIST.read_bytes()
    except OSError:
        return None
