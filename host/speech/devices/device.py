"""A microphone or a speaker that may be missing, unplugged, frozen or back again."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from host.core.errors import UserError
from host.speech.audio import Samples
from host.speech.devices.mixer import raise_if_untouched
from host.speech.devices.scout import Scout, times_to_search
from host.speech.devices.streams import STALL_SECONDS, USB, Format, Kind
from host.speech.faults import Faults
from host.speech.findings import finding
from host.speech.worker import Worker, WorkerFailed

log = logging.getLogger(__name__)

OPEN_SECONDS = 5.0
CALL_SECONDS = STALL_SECONDS + 2  # The stream has time to report a stall itself.
SEARCH_EVERY_SECONDS = 4.0  # Even if no card appears, a sound server may have come back.
MOST_DROPOUTS = 3  # After these, a steady stream matters more than a prompt one.


class DeviceLost(Exception):
    """The stream has stopped. The device's `problem` says why."""


class Device:
    def __init__(
        self, kind: Kind, wanted: str, data: Path | None = None, faults: Faults | None = None
    ) -> None:
        """With a data folder to remember cards in, a new card's mixer is turned up."""
        self.kind, self._wanted = kind, wanted
        self._data, self._faults = data, faults
        self._stream = self._new_stream()
        self._scout: Scout | None = None
        self._roomy = False  # Whether to ask for the larger buffer.
        self.dropouts = 0  # The count that the open stream last reported.
        self.format: Format | None = None
        self.problem = ""
        self.passed_over: tuple[str, ...] = ()  # Cards that did worse in a sound check.
        self.due_to_reopen = False
        self.tap: Callable[[Samples], None] | None = None  # Gets a copy of a microphone's audio.
        self._closed = threading.Event()

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    @property
    def choices(self) -> tuple[str, ...]:
        """The name of the device in use, and then the cards that it may be swapped for."""
        form = self.format
        return (form.name, *(() if self._wanted else form.others)) if form else ()

    def pass_over(self, cards: tuple[str, ...]) -> None:
        """Has the device reopened, with these cards as a last resort. Any thread may call this."""
        self.passed_over, self.due_to_reopen = cards, not self._wanted

    def open(self) -> Format | None:
        """Returns None if nothing opens, and `problem` then has the cause and the cure."""
        self._call_off_scout()
        form = self._try(self._wanted)
        if not form and self._wanted and self._faults and self._faults.makes_do:
            problem = self.problem
            if form := self._try(""):
                form = form._replace(stopgap=True)
                self._faults.tell(problem, f"not_the_{self.kind}")
        if form:
            self._use(form)
        return form

    def improve(self) -> bool:
        """Leaves a stopgap for the right device, or a buffer that is too small for a larger one.

        Returns True if the stream is a new one, whose time starts afresh. Raises DeviceLost.
        """
        if self.dropouts >= MOST_DROPOUTS and not self._roomy:
            self._roomy = self.due_to_reopen = True
        if self.due_to_reopen:
            self.format = self.open()
            self.due_to_reopen = False
            if not self.format:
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
        """Searches until the device opens. Returns False if it was closed first."""
        return any(self.open() for _ in times_to_search(self._closed, SEARCH_EVERY_SECONDS))

    def when_back(self, then: Callable[[], None]) -> None:
        """Waits in a thread, because each try can take seconds if the sound server is frozen."""

        def wait() -> None:
            if self.wait_until_back():
                then()

        threading.Thread(target=wait, name="search", daemon=True).start()

    def call(self, method: str, *args: object) -> Any:
        try:
            return self._stream.call(method, *args, timeout=CALL_SECONDS)
        except WorkerFailed as error:
            self.format = None
            self.problem = finding("device_stopped", kind=finding(self.kind))
            raise DeviceLost from error

    def names(self) -> list[str]:
        """The name of every device of this kind."""
        try:
            return list(self.call("names"))
        except DeviceLost:
            return []

    def log_problem(self) -> None:
        if not self.closed:
            log.warning("%s", self.problem)

    def close(self) -> None:
        self._closed.set()
        self._call_off_scout()
        self._stream.close()

    def _new_stream(self) -> Worker:
        stream = "SpeakerStream" if self.kind == "speaker" else "MicrophoneStream"
        return Worker(f"host.speech.devices.streams:{stream}")

    def _try(self, wanted: str) -> Format | None:
        self._stream.stop()
        try:
            return self._open_on(self._stream, wanted)
        except UserError as error:
            self.problem = str(error)
        except WorkerFailed as error:
            self.problem = finding("device_fails", kind=finding(self.kind), cause=error)
        return None

    def _open_on(self, stream: Worker, wanted: str) -> Format:
        passed_over = () if self._wanted else self.passed_over
        form = stream.call("open", wanted, self._roomy, passed_over, timeout=OPEN_SECONDS)
        return cast(Format, form)

    def _use(self, form: Format) -> None:
        if self._data and form.mixer is not None:
            raise_if_untouched(form.mixer, form.name, self.kind, self._data)
        if form.stopgap and not self.closed:
            self._scout = Scout(
                self._new_stream(), lambda stream: self._open_on(stream, self._wanted or USB)
            )
        self.format, self.dropouts = form, 0

    def _call_off_scout(self) -> None:
        scout, self._scout = self._scout, None
        if scout:
            scout.close()
