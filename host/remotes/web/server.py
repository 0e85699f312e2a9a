"""The web server, which runs on the host's own event loop."""

import asyncio
import json
from collections.abc import Iterator
from functools import partial
from html import escape
from http import HTTPStatus
from inspect import isawaitable
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from host.core.errors import Refused, UserError
from host.core.requests import Hub
from host.core.wording import read_lines
from host.remotes.presence import Attendance
from host.remotes.settings import WebSettings
from host.remotes.web.api import PartyApi
from host.remotes.web.connections import MAX_CONNECTIONS, Connection, Connections, allow_time
from host.remotes.web.door import Caller, Door
from host.remotes.web.guard import Guard
from host.remotes.web.invitation import address_of
from host.remotes.web.messages import Done
from host.remotes.web.operations import PREFIX, ApiCall, Operation, describe, operations_of
from host.remotes.web.replies import WORDING, Rejected, read_body, reply

DESCRIPTION = f"{PREFIX}/openapi.json"
OWNERS_SECONDS = 900  # For a large deck to arrive over a hotspot, and to be checked on a Pi.
PAGES = {"phone.html": "/", "board.html": "/board"}
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class WebServer:
    def __init__(
        self, hub: Hub, attendance: Attendance, settings: WebSettings, code: str, *more: object
    ) -> None:
        """The `route` methods of each object in `more` are served beside the party's own."""
        self._hub, self._attendance, self._settings = hub, attendance, settings
        self._port = settings.port
        self._listener: asyncio.Server | None = None
        self._door = Door(hub, code, lambda: self.address, attendance.has_phone)
        routes = [Route(DESCRIPTION, self._describe), *_page_routes()]
        self._operations: list[Operation] = []
        for handlers in (PartyApi(hub, attendance, self._door), *more):
            for each in operations_of(type(handlers)):
                self._operations.append(each)
                serve = partial(self._serve, handlers, each)
                routes.append(Route(PREFIX + each.path, serve, methods=[each.method]))
        refusals = dict.fromkeys((Rejected, HTTPException), _problem)
        app = Starlette(routes=routes, exception_handlers=refusals)
        uploads = (PREFIX + each.path for each in self._operations if each.takes_a_file)
        self._connections = Connections(Guard(app, settings.extra_hosts, uploads))

    @property
    def address(self) -> str:
        """The address is worked out afresh, since the Wi-Fi may come up after the host does."""
        return address_of(self._settings.bind, self._port)

    async def start(self) -> None:
        """Raises OSError if the port can't be had."""
        accept = partial(Connection, self._connections)
        self._listener = await asyncio.get_running_loop().create_server(
            accept, self._settings.bind, self._port, backlog=MAX_CONNECTIONS
        )
        self._port = self._listener.sockets[0].getsockname()[1]

    async def stop(self) -> None:
        if self._listener:
            self._listener.close()
        await self._connections.close()
        self._attendance.close()

    async def _serve(self, handlers: object, operation: Operation, request: Request) -> ASGIApp:
        admit = self._door.viewer if operation.access == "viewer" else self._door.seat
        caller = Caller() if operation.access == "anyone" else admit(request)
        shape = operation.takes
        bodies: list[object] = [await read_body(request, shape)] if shape else []
        if caller.token:
            self._door.holder(caller.token)  # The seat may have gone while the body arrived.
        if operation.access == "owner":
            self._check_owner(caller)
            allow_time(request.scope, OWNERS_SECONDS)
        try:
            result = operation.handler(handlers, ApiCall(request, caller), *bodies)
            result = await result if isawaitable(result) else result
        except UserError as error:
            code = error.code if isinstance(error, Refused) else operation.fault
            raise Rejected(code, str(error)) from None
        response: ASGIApp = result if operation.is_stream else reply(result or Done())
        return response

    def _check_owner(self, caller: Caller) -> None:
        if not self._settings.owner_panel:
            raise Rejected("panel_locked")
        if caller.name != (first := self._hub.view(None).first_seat):
            raise Rejected("first_seat_only", name=str(first))

    async def _describe(self, request: Request) -> Response:
        return reply(describe(self._operations))


def _page_routes() -> Iterator[Route]:
    """The pages hold nothing about the party, so they need no room code."""
    for file in (Path(__file__).parent / "pages").iterdir():
        if file.suffix in MEDIA_TYPES:
            yield Route(PAGES.get(file.name, f"/static/{file.name}"), partial(_page, file))


async def _page(file: Path, request: Request) -> Response:
    content = file.read_text("utf-8")
    if file.name in PAGES:
        content = _with_its_words(content)
    return Response(content, media_type=MEDIA_TYPES[file.suffix])


def _with_its_words(html: str) -> str:
    """Fills each {key} of a page. Its scripts take their own lines from {all_lines}."""
    lines = {key: wording.say[0] for key, wording in read_lines(WORDING / "lines.toml").items()}
    lines["all_lines"] = json.dumps(lines, ensure_ascii=False)
    return html.format_map({key: escape(text) for key, text in lines.items()})


async def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):  # The router has no such path, or no such method there.
        code = HTTPStatus(error.status_code).name.lower()
        error = Rejected(code, headers=error.headers, description=DESCRIPTION)
    assert isinstance(error, Rejected)
    return error.response
