"""JSON in and out, and the status and words that go with each way of saying no."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from host.core.data_files import LANGUAGE
from host.core.wording import Labels
from host.remotes.web.messages import Problem

Body = TypeVar("Body")

WORDING = LANGUAGE / "pages"
label = Labels(WORDING)

MAX_BODY_BYTES = 16 * 1024
ERRORS = {
    400: ("bad_json",),
    401: ("no_token", "unknown_token", "dismissed"),
    403: (
        *("wrong_code", "not_your_ask", "first_seat_only", "panel_locked"),
        *("foreign_host", "foreign_origin"),
    ),
    404: ("unknown_seat", "unknown_card", "unknown_deck", "not_found"),
    405: ("method_not_allowed",),
    409: (
        *("seat_taken", "table_full", "stale_ask", "no_open_ask", "paused", "game_fault"),
        *("no_speaker", "disk_fault", "on_a_drive"),
        *("no_appliance", "machine_busy", "machine_fault"),
    ),
    413: ("too_large",),
    422: ("bad_request", "bad_name", "bad_card", "bad_deck", "unknown_choice", "unknown_voice"),
    429: ("too_many_guesses", "too_many_watchers", "too_many_connections"),
}
STATUS_OF = {error: status for status, errors in ERRORS.items() for error in errors}


class Rejected(Exception):
    """A refusal, ready to send. With no `message`, `words` fill in the line for that error."""

    def __init__(
        self,
        error: str,
        message: str | None = None,
        headers: Mapping[str, str] | None = None,
        **words: str | int,
    ) -> None:
        super().__init__(error)
        message = label(f"refused_{error}", **words) if message is None else message
        self.response = reply(Problem(error, message), STATUS_OF[error], headers)
        if self.response.status_code == 401:
            self.response.headers["WWW-Authenticate"] = "Bearer"


def reply(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(body), status, headers, media_type="application/json")


def check_size(size: int, limit: int = MAX_BODY_BYTES, message: str | None = None) -> None:
    if size > limit:
        raise Rejected("too_large", message, most=limit)


async def read_bytes(
    request: Request, limit: int = MAX_BODY_BYTES, too_large: str | None = None
) -> bytes:
    check_size(int(request.headers.get("content-length", 0)), limit, too_large)
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            check_size(len(data), limit, too_large)
    except ClientDisconnect:
        raise Rejected("bad_json", label("refused_cut_short")) from None
    return bytes(data)


async def read_body(request: Request, shape: type[Body]) -> Body:
    """Reads JSON whatever the Content-Type, since small boards and `curl -d` get that wrong."""
    try:
        return msgspec.json.decode(await read_bytes(request), type=shape)
    except msgspec.ValidationError as error:
        raise Rejected("bad_request", f"{error}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Rejected("bad_json") from None
