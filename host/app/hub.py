"""Runs the session on the event loop: gives it the time, wakes it, and tells the watchers."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from host.core.errors import Refused
from host.core.requests import Request
from host.core.sound import Devices
from host.core.views import View
from host.session.ports import Notice, Tick
from host.session.session import Input, Session

LATE_SECONDS = 0.001  # An alarm rings this late, so that the deadline has surely passed.


class LoopHub:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._loop = asyncio.get_running_loop()
        self._watchers: list[Callable[[], None]] = []
        self._alarm: asyncio.TimerHandle | None = None
        self._held_at: float | None = None
        self._seconds_held = 0.0
        self._started = False
        self.ended: asyncio.Future[None] = self._loop.create_future()

    def start(self, devices: Devices) -> None:
        self._session.start(devices, self._now())
        self._started = True
        self._changed()

    def submit(self, request: Request) -> None:
        try:
            self._session.handle(request, self._now())
        except Refused as refusal:
            if refusal.code == "game_fault":  # The host has an apology to make.
                self._changed()
            raise
        self._changed()

    def post(self, event: Input) -> None:
        """Gives the session an input. Any thread may call it."""
        self.soon(lambda: self._handle(event))

    def notice(self, text: str) -> None:
        """Has the host say what is wrong. Any thread may call it."""
        self.post(Notice(text))

    def soon(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(action)

    def view(self, viewer: str | None) -> View:
        return self._session.view(viewer, self._now())

    def seat_of(self, token: str) -> str | None:
        return self._session.seat_of(token)

    def watch(self, changed: Callable[[], None]) -> None:
        self._watchers.append(changed)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Stops the session's clock for the length of the block. Taps still count."""
        self._held_at = held_at = self._loop.time()
        try:
            yield
        finally:
            self._seconds_held += self._loop.time() - held_at
            self._held_at = None
            self.post(Tick())

    def end(self, error: Exception | None = None) -> None:
        if self.ended.done():
            return
        if error:
            self.ended.set_exception(error)
        else:
            self.ended.set_result(None)

    def close(self) -> None:
        self._session.close(self._now())

    def _now(self) -> float:
        return (self._held_at or self._loop.time()) - self._seconds_held

    def _handle(self, event: Input) -> None:
        if self.ended.done():
            return
        if not self._started:
            self.post(event)
            return
        try:
            self._session.handle(event, self._now())
        except Exception as error:  # The session could not recover, so restart from the save.
            self.end(error)
        else:
            self._changed()

    def _changed(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        deadline = self._session.next_deadline
        if deadline is not None and self._held_at is None:
            delay = deadline - self._now() + LATE_SECONDS
            self._alarm = self._loop.call_later(delay, self._handle, Tick())
        for changed in self._watchers:
            changed()
        if self._session.finished:
            self.end()
