"""Server-sent events. A stream holds no queue: it sends the newest view whenever it is able to."""

import asyncio
import math
import time
from contextlib import suppress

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
            raise Rejected("too_many_watchers")
        return Stream(self, caller, sends_heartbeats)

    def frame(self, viewer: str | None) -> bytes:
        """The viewer's view as an event, which is encoded once for all who share it."""
        made, frame = self._frames.get(viewer, (0, b""))
        if not frame or time.monotonic() - made > FRESH_SECONDS:
            frame = b"data: %b\n\n" % msgspec.json.encode(self.hub.view(viewer))
            self._frames[viewer] = time.monotonic(), frame
        return frame

    def _changed(self) -> None:
        self._frames.clear()
        for stream in self.open:
            stream.changed.set()


class Stream:
    """One client's response, as an ASGI application."""

    def __init__(self, streams: Streams, caller: Caller, sends_heartbeats: bool) -> None:
        self.caller = caller
        self.changed = asyncio.Event()
        self._streams = streams
        self._sends_heartbeats = sends_heartbeats

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({**START, "headers": HEADERS})
        if scope["method"] != "HEAD":
            await self._follow(receive, send)
        await send({"type": "http.response.body"})

    async def _follow(self, receive: Receive, send: Send) -> None:
        hung_up = asyncio.create_task(_hang_up(receive))
        hung_up.add_done_callback(lambda _: self.changed.set())
        self._streams.open.add(self)
        try:
            await self._send_views(send, hung_up)
        finally:
            hung_up.cancel()
            self._streams.open.discard(self)
            if self.caller.name:
                self._streams.attendance.phone_fading(self.caller.name, DROPPED_LEASE_SECONDS)

    async def _send_views(self, send: Send, hung_up: asyncio.Task[None]) -> None:
        name, clock = self.caller.name, asyncio.get_running_loop().time
        last_frame, beat_at, chaser_at = b"", clock() + BEAT_SECONDS, math.inf
        self.changed.set()
        while not hung_up.done() and self._still_seated():
            chunk, now = b"", clock()
            if now >= chaser_at:
                chunk, chaser_at = BEAT, math.inf
            if self.changed.is_set():
                self.changed.clear()
                if (frame := self._streams.frame(name)) != last_frame:
                    chunk, last_frame, chaser_at = frame, frame, now + CHASER_SECONDS
            if now >= beat_at:
                chunk, beat_at = chunk or BEAT, now + BEAT_SECONDS
                if name and not self._sends_heartbeats:
                    self._streams.attendance.phone_seen(name, BEAT_LEASE_SECONDS)
            if chunk:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout_at(min(beat_at, chaser_at)):
                    await self.changed.wait()

    def _still_seated(self) -> bool:
        token = self.caller.token
        return token is None or self._streams.hub.seat_of(token) == self.caller.name


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
