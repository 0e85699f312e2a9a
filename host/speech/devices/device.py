"""A microphone or a speaker that may be missing, unplugged, frozen or back again."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from host.core.errors import UserError
from host.speech.devices.mixer import raise_if_untouched
from host.speech.devices.scout import Scout
from host.speech.devices.streams import STALL_SECONDS, USB, Format, Kind
from host.speech.faults import Faults
from host.speech.worker import Worker, WorkerFailed

log = logging.getLogger(__name__)

OPEN_SECONDS = 5.0
RETRY_SECONDS = 1.0
MOST_DROPOUTS = 3  # After these, a steady stream matters more than a prompt one.
NOT_THE_ONE = "I can't use the {} that is named in my settings, so I'm using another."


class DeviceLost(Exception):
    pass


class Device:
    def __init__(
        self, kind: Kind, wanted: str, data: Path | None = None, faults: Faults | None = None
    ) -> None:
        """With a data folder to remember cards in, a new card's mixer is turned up."""
        self.kind, self._wanted = kind, wanted
        self._data, self._faults = data, faults
        self._stream = self._new_stream()
        self._scout: Scout | None = None
        self._roomy = False
        self.dropouts = 0  # As the open stream last reported.
        self.format: Format | None = None
        self.problem = ""
        self.closed = False

    def open(self) -> Format | None:
        """On None, `problem` has the cause and the cure."""
        self._call_off_scout()
        form = self._try(self._wanted)
        if not form and self._wanted and self._faults and self._faults.makes_do:
            problem = self.problem
            if form := self._try(""):
                form = form._replace(stopgap=True)
                self._faults.tell(problem, NOT_THE_ONE.format(self.kind))
        if form:
            self._use(form)
        return form

    def improve(self) -> bool:
        """Leaves a stopgap for the right device, or a buffer that is too small for a larger one.

        True if the stream is a new one, whose time starts afresh. Raises DeviceLost.
        """
        if self.dropouts >= MOST_DROPOUTS and not self._roomy:
            self._roomy = True
            self._stream.stop()
            if not self.open():
                self.format = None
                raise DeviceLost
            return True
        scout = self._scout
        if not (scout and scout.found):
            return False
        self._stream.close()
        self._stream, self._scout = scout.stream, None
        log.info("The %s is now '%s'.", self.kind, scout.found.name)
        self._use(scout.found)
        return True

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
            self.problem = f"The {self.kind} stopped. Check its plug."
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
        self._call_off_scout()
        self._stream.close()

    def _new_stream(self) -> Worker:
        stream = "SpeakerStream" if self.kind == "speaker" else "MicrophoneStream"
        return Worker(f"host.speech.devices.streams:{stream}")

    def _try(self, wanted: str) -> Format | None:
        try:
            return cast(
                Format, self._stream.call("open", wanted, self._roomy, timeout=OPEN_SECONDS)
            )
        except UserError as error:
            self.problem = str(error)
        except WorkerFailed as error:
            self.problem = f"The {self.kind} won't open ({error}). Plug it in again, or reboot."
        return None

    def _use(self, form: Format) -> None:
        if self._data and form.card is not None:
            raise_if_untouched(form.card, form.name, self.kind, self._data)
        if form.stopgap and not self.closed:
            self._scout = Scout(
                self._new_stream(),
                lambda stream: stream.call("open", self._wanted or USB, timeout=OPEN_SECONDS),
            )
        self.format, self.dropouts = form, 0

    def _call_off_scout(self) -> None:
        scout, self._scout = self._scout, None
        if scout:
            scout.close()
