"""What every request passes through, so that another site can't use a guest's browser."""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from host.remotes.web.replies import Rejected, check_size

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Guard:
    def __init__(self, app: ASGIApp, extra_hosts: Iterable[str], uploads: Iterable[str]) -> None:
        """`uploads` are the paths that set their own limit on a body."""
        self._app, self._uploads = app, set(uploads)
        machine = socket.gethostname()
        short = machine.partition(".")[0]
        names = ("localhost", machine, short, f"{short}.local", *extra_hosts)
        self._names = {_host_name(name) for name in names} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._check(headers)
            if scope["path"] not in self._uploads:
                check_size(int(headers.get("content-length", 0)))
        except Rejected as rejected:
            await rejected.response(scope, receive, send_guarded)
        else:
            await self._app(scope, receive, send_guarded)

    def _check(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        name = _host_name(host)
        # A hostile site can point its own name at this machine, but it can't be an IP address.
        if name not in self._names and not _is_address(name):
            raise Rejected("foreign_host")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Rejected("foreign_origin")


def _host_name(host: str) -> str:
    try:
        return (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
