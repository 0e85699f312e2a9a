"""JSON in and out, and the status that goes with each way of saying no."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from host.core.errors import Refusal
from host.remotes.web.messages import Problem

MAX_BODY_BYTES = 16 * 1024
TOO_LARGE = f"A request's body may be {MAX_BODY_BYTES} bytes at most."

STATUS_OF: dict[Refusal, int] = {
    "first_seat_only": 403,
    "not_your_ask": 403,
    "unknown_card": 404,
    "unknown_seat": 404,
    "game_fault": 409,
    "no_open_ask": 409,
    "paused": 409,
    "seat_taken": 409,
    "stale_ask": 409,
    "table_full": 409,
    "bad_card": 422,
    "bad_name": 422,
    "unknown_choice": 422,
}

Body = TypeVar("Body")


class Rejected(Exception):
    """A request that the server turns away by itself, before it reaches the party."""

    def __init__(
        self, status: int, error: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.response = reply(Problem(error, message), status, headers)


def reply(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(body), status, headers, media_type="application/json")


def check_size(size: int, limit: int = MAX_BODY_BYTES, message: str = TOO_LARGE) -> None:
    if size > limit:
        raise Rejected(413, "too_large", message)


async def read_bytes(
    request: Request, limit: int = MAX_BODY_BYTES, too_large: str = TOO_LARGE
) -> bytes:
    check_size(int(request.headers.get("content-length", 0)), limit, too_large)
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            check_size(len(data), limit, too_large)
    except ClientDisconnect:
        raise Rejected(400, "bad_json", "The body was cut short.") from None
    return bytes(data)


async def read_body(request: Request, shape: type[Body]) -> Body:
    """Whatever the Content-Type, since small boards and `curl -d` get that wrong."""
    try:
        return msgspec.json.decode(await read_bytes(request), type=shape)
    except msgspec.ValidationError as error:
        raise Rejected(422, "bad_request", f"{error}.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Rejected(400, "bad_json", "The body must be a JSON object, in UTF-8.") from None
