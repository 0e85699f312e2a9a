"""HTTP connections, with a limit on how many there are and on how long one may stall."""

import asyncio
import socket
from collections import Counter
from typing import Any

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from host.remotes.web.replies import Rejected

MAX_CONNECTIONS = 400
MAX_CONNECTIONS_PER_ADDRESS = 160
STALL_SECONDS = 10
UNACKNOWLEDGED_SECONDS = 6
CLOSING_SECONDS = 0.2

_BUSY_BODY = bytes(Rejected("too_many_connections").response.body)
BUSY = (
    b"HTTP/1.1 429 Too Many Requests\r\ncontent-type: application/json\r\nretry-after: 5\r\n"
    b"connection: close\r\ncontent-length: %d\r\n\r\n%b" % (len(_BUSY_BODY), _BUSY_BODY)
)


class Connections:
    """The open connections. Uvicorn's own server is not used: it polls, and takes the signals."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self.config = uvicorn.Config(
            self._serve,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,  # Or a client could pick the address that its guesses count for.
            log_config=None,
            log_level="error",
            access_log=False,
        )
        self.config.load()
        self.state = ServerState()
        self.open_from: Counter[str] = Counter()

    async def close(self) -> None:
        for connection in list(self.state.connections):
            connection.transport.abort()
        if self.state.tasks:
            await asyncio.wait(self.state.tasks, timeout=CLOSING_SECONDS)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection: Connection = scope["state"]["connection"]

        async def send_noted(message: Message) -> None:
            await send(message)
            connection.last_sent = connection.loop.time()

        await self._app(scope, receive, send_noted)


def allow_time(scope: Scope, seconds: float) -> None:
    """Spares a request that is known to be slow from being cut off as stalled."""
    connection: Connection = scope["state"]["connection"]
    connection.last_sent = connection.loop.time() + seconds


class Connection(H11Protocol):
    """One client, who is cut off once nothing has been sent to it for a while."""

    def __init__(self, pool: Connections) -> None:
        super().__init__(pool.config, pool.state, {"connection": self})
        self._open_from = pool.open_from
        self._address = ""
        self.last_sent = self.loop.time()
        self._watchdog = self.loop.call_later(STALL_SECONDS, self._check_progress)

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._address = self.client[0] if self.client else ""
        self._open_from[self._address] += 1
        if (
            self._open_from[self._address] > MAX_CONNECTIONS_PER_ADDRESS
            or len(self.connections) > MAX_CONNECTIONS
        ):
            transport.write(BUSY)
            transport.close()
        else:
            # A device that walks out of range says no goodbye, and TCP would retry for minutes.
            transport.get_extra_info("socket").setsockopt(
                socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_SECONDS * 1000
            )

    def connection_lost(self, exc: Exception | None) -> None:
        self._watchdog.cancel()
        self._open_from -= Counter([self._address])
        super().connection_lost(exc)

    def _check_progress(self) -> None:
        left = self.last_sent + STALL_SECONDS - self.loop.time()
        if left > 0:
            self._watchdog = self.loop.call_later(min(left, STALL_SECONDS), self._check_progress)
        else:
            self.transport.abort()
