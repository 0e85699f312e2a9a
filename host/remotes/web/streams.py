"""Server-sent events. A stream holds no queue: it sends the newest view whenever it is able to."""

import asyncio
import time

import msgspec
from starlette.types import Receive, Scope, Send

from host.core.requests import Hub
from host.remotes.presence import Attendance
from host.remotes.web.door import Caller
from host.remotes.web.replies import Rejected

MAX_WATCHERS = 128
BEAT_SECONDS = 3
BEAT_LEASE_SECONDS = 8  # One lost beat is forgiven.
DROPPED_LEASE_SECONDS = 4  # Long enough for a reload.
CHASER_SECONDS = 0.1  # WebKit may hold a chunk until the next comes, so one follows each view.
FRESH_SECONDS = 0.05  # A view holds a running clock, so its encoding can't be kept for long.

START = {"type": "http.response.start", "status": 200}
HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8")]
BEAT = b": alive\n\n"


class Streams:
    def __init__(self, hub: Hub, attendance: Attendance) -> None:
        self.hub = hub
        self.attendance = attendance
        self.open: set[Stream] = set()
        self._frames: dict[str | None, tuple[float, bytes]] = {}
        hub.watch(self._changed)

    def stream(self, caller: Caller, sends_heartbeats: bool) -> "Stream":
        # Seats are not counted, so watchers can't crowd a player out.
        watchers = sum(stream.caller.name is None for stream in self.open)
        if caller.name is None and watchers >= MAX_WATCHERS:
            raise Rejected(429, "too_many_watchers", "Too many screens are watching already.")
        return Stream(self, caller, sends_heartbeats)

    def frame(self, viewer: str | None) -> bytes:
        """Encoded once for all who share the view."""
        made, frame = self._frames.get(viewer, (0, b""))
        if not frame or time.monotonic() - made > FRESH_SECONDS:
            frame = b"data: %b\n\n" % msgspec.json.encode(self.hub.view(viewer))
            self._frames[viewer] = time.monotonic(), frame
        return frame

    def _changed(self) -> None:
        self._frames.clear()
        for stream in self.open:
            stream.stale = True
            stream.wake.set()


class Stream:
    """One client's response, as an ASGI application."""

    def __init__(self, streams: Streams, caller: Caller, sends_heartbeats: bool) -> None:
        self.caller = caller
        self.stale = True
        self.wake = asyncio.Event()
        self._beat_due = self._chaser_due = False
        self._chaser: asyncio.TimerHandle | None = None
        self._last_frame = b""
        self._streams = streams
        self._sends_heartbeats = sends_heartbeats

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({**START, "headers": HEADERS})
        if scope["method"] != "HEAD":
            await self._follow(receive, send)
        await send({"type": "http.response.body"})

    async def _follow(self, receive: Receive, send: Send) -> None:
        hung_up = asyncio.create_task(_hang_up(receive))
        hung_up.add_done_callback(lambda _: self.wake.set())
        beating = asyncio.create_task(self._keep_beat())
        self._streams.open.add(self)
        try:
            while not hung_up.done() and self._still_seated():
                self.wake.clear()
                if chunk := self._next_chunk():
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                await self.wake.wait()
        finally:
            hung_up.cancel()
            beating.cancel()
            self._streams.open.discard(self)
            if self.caller.name:
                self._streams.attendance.phone_fading(self.caller.name, DROPPED_LEASE_SECONDS)

    def _next_chunk(self) -> bytes:
        chunk = b""
        if self.stale:
            frame = self._streams.frame(self.caller.name)
            chunk = b"" if frame == self._last_frame else frame
            self._last_frame, self.stale = frame, False
        if chunk:
            if self._chaser:
                self._chaser.cancel()
            self._chaser = asyncio.get_running_loop().call_later(CHASER_SECONDS, self._chase)
        if self._chaser_due:
            chunk, self._chaser_due = chunk or BEAT, False
        if self._beat_due:
            chunk, self._beat_due = chunk or BEAT, False
            if self.caller.name and not self._sends_heartbeats:
                self._streams.attendance.phone_seen(self.caller.name, BEAT_LEASE_SECONDS)
        return chunk

    def _chase(self) -> None:
        self._chaser_due = True
        self.wake.set()

    async def _keep_beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._beat_due = True
            self.wake.set()

    def _still_seated(self) -> bool:
        token = self.caller.token
        return token is None or self._streams.hub.seat_of(token) == self.caller.name


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
