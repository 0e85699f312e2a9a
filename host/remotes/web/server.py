"""The web server, which runs on the host's own event loop."""

import asyncio
from functools import partial
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from host.core.errors import Refused
from host.core.requests import Hub
from host.remotes.presence import Attendance
from host.remotes.settings import WebSettings
from host.remotes.web.api import OPERATIONS, Api
from host.remotes.web.connections import MAX_CONNECTIONS, Connections
from host.remotes.web.guard import Guard
from host.remotes.web.invitation import address_of, invitation_text
from host.remotes.web.messages import Problem
from host.remotes.web.openapi import describe
from host.remotes.web.operations import PREFIX
from host.remotes.web.panel import Panel
from host.remotes.web.replies import STATUS_OF, Rejected, reply

PAGES = {"phone.html": "/", "board.html": "/board"}
MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


class WebServer:
    def __init__(
        self,
        hub: Hub,
        attendance: Attendance,
        settings: WebSettings,
        code: str,
        panel: Panel | None = None,
    ) -> None:
        """With no `panel`, the owner's panel is locked."""
        self._attendance = attendance
        self._bind = settings.bind
        self._port = settings.port
        self._code = code
        self._listener: asyncio.Server | None = None
        api = Api(hub, attendance, code, lambda: self.address, panel)
        app = Starlette(
            routes=[*api.routes(), Route(f"{PREFIX}/openapi.json", _openapi), *_page_routes()],
            exception_handlers=dict.fromkeys((Rejected, Refused, HTTPException), _problem),
        )
        uploads = (PREFIX + each.path for each in OPERATIONS if each.takes_a_file)
        self._connections = Connections(Guard(app, settings.extra_hosts, uploads))

    @property
    def address(self) -> str:
        """Worked out afresh, since the Wi-Fi may come up after the host does."""
        return address_of(self._bind, self._port)

    def invitation(self) -> str:
        return invitation_text(self.address, self._code)

    async def start(self) -> None:
        """Raises OSError if the port can't be had."""
        self._listener = await asyncio.get_running_loop().create_server(
            self._connections.accept, self._bind, self._port, backlog=MAX_CONNECTIONS
        )
        self._port = self._listener.sockets[0].getsockname()[1]

    async def stop(self) -> None:
        if self._listener:
            self._listener.close()
        await self._connections.close()
        self._attendance.close()


def _page_routes() -> list[Route]:
    """The pages hold nothing about the party, so they need no code."""
    return [
        Route(PAGES.get(file.name, f"/static/{file.name}"), partial(_page, file, media_type))
        for file in (files(__package__) / "pages").iterdir()
        if (media_type := MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    ]


async def _page(file: Traversable, media_type: str, request: Request) -> Response:
    return Response(file.read_bytes(), media_type=media_type)


async def _openapi(request: Request) -> Response:
    return reply(describe(OPERATIONS))


async def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, Rejected):
        return error.response
    if isinstance(error, Refused):
        return reply(Problem(error.code, str(error)), STATUS_OF[error.code])
    assert isinstance(error, HTTPException)
    status = HTTPStatus(error.status_code)
    message = f"{status.phrase}. The routes are described at {PREFIX}/openapi.json."
    return reply(Problem(status.name.lower(), message), status, error.headers)
