"""A microphone or a speaker that may be missing, unplugged, frozen or back again."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from host.core.errors import UserError
from host.speech.devices.streams import STALL_SECONDS, Format, Kind
from host.speech.worker import Worker, WorkerFailed

log = logging.getLogger(__name__)

OPEN_SECONDS = 5.0
RETRY_SECONDS = 1.0


class DeviceLost(Exception):
    pass


class Device:
    def __init__(self, kind: Kind, wanted: str) -> None:
        self._kind, self._wanted = kind, wanted
        stream = "SpeakerStream" if kind == "speaker" else "MicrophoneStream"
        self._stream = Worker(f"host.speech.devices.streams:{stream}")
        self.format: Format | None = None
        self.problem = ""
        self.closed = False

    def open(self) -> Format | None:
        """On None, `problem` has the cause and the cure."""
        try:
            self.format = self._stream.call("open", self._wanted, timeout=OPEN_SECONDS)
        except UserError as error:
            self.problem = str(error)
        except WorkerFailed as error:
            self.problem = f"The {self._kind} won't open ({error}). Plug it in again, or reboot."
        return self.format

    def wait_until_back(self) -> bool:
        """False if it was closed first."""
        while not self.closed:
            time.sleep(RETRY_SECONDS)
            if self.open():
                return True
        return False

    def when_back(self, then: Callable[[], None]) -> None:
        """Waits in a thread, because each try can take seconds if the sound server is frozen."""

        def wait() -> None:
            if self.wait_until_back():
                then()

        threading.Thread(target=wait, name="search", daemon=True).start()

    def call(self, method: str, *args: object) -> Any:
        try:
            return self._stream.call(method, *args, timeout=STALL_SECONDS + 2)
        except WorkerFailed as error:
            self.format = None
            self.problem = f"The {self._kind} stopped. Check its plug."
            raise DeviceLost from error

    def names(self) -> list[str]:
        """Of every device of this kind."""
        try:
            return list(self.call("names"))
        except DeviceLost:
            return []

    def report(self) -> None:
        if not self.closed:
            log.warning("%s", self.problem)

    def close(self) -> None:
        self.closed = True
        self._stream.close()
