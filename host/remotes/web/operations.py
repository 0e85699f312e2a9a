"""Declares the API's routes. Each declaration yields both the route and its OpenAPI description."""

from collections.abc import Callable, Sequence
from functools import partial
from http import HTTPStatus
from typing import Any, Literal

import msgspec
from msgspec import Struct
from starlette.requests import Request

from host.core.views import View
from host.remotes.web.door import Caller
from host.remotes.web.messages import Done, Problem
from host.remotes.web.streams import Stream

Json = dict[str, Any]

PREFIX = "/api/v1"
SCHEMAS = "#/components/schemas/{name}"
SECURITY_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "From POST /seats."},
    "code": {"type": "apiKey", "in": "query", "name": "code", "description": "The room code."},
}
SECURITY: dict[str, list[Json]] = {
    "anyone": [],
    "viewer": [{"token": []}, {"code": []}],
    "seat": [{"token": []}],
    "owner": [{"token": []}],
}


class ApiCall(Struct, frozen=True):
    request: Request
    caller: Caller

    @property
    def who(self) -> str:
        assert self.caller.name is not None, "only operations for seats ask who is calling"
        return self.caller.name


class Operation(Struct, frozen=True):
    """One route. Its handler's docstring describes it, and its annotations give the JSON."""

    path: str
    refusals: tuple[int, ...]  # Statuses besides those that its access and its body imply.
    handler: Callable[..., Any]
    access: Literal["anyone", "viewer", "seat", "owner"] = "seat"
    flags: dict[str, str] = {}  # Query parameters, and what they mean.
    takes_a_file: bool = False  # The handler reads the body, and sets its own limit.
    fault: str = "bad_request"  # The error for a UserError that has no code of its own.

    @property
    def takes(self) -> type | None:
        return self.handler.__annotations__.get("body")

    @property
    def is_stream(self) -> bool:
        return self.handler.__annotations__["return"] is Stream

    @property
    def returns(self) -> type:
        return View if self.is_stream else self.handler.__annotations__["return"] or Done

    @property
    def method(self) -> str:
        return "POST" if self.takes or self.takes_a_file else "GET"


def route(path: str, *refusals: int, **options: Any) -> Callable[[Callable[..., Any]], Operation]:
    """Turns a method into an `Operation`. It takes an `ApiCall`, and for a POST a `body`."""
    return partial(Operation, path, refusals, **options)


def operations_of(handlers: type) -> list[Operation]:
    return [member for member in vars(handlers).values() if isinstance(member, Operation)]


def describe(operations: Sequence[Operation]) -> Json:
    shapes = [Problem, *(s for each in operations for s in (each.takes, each.returns) if s)]
    _, schemas = msgspec.json.schema_components(shapes, ref_template=SCHEMAS)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Party Host button API", "version": "1"},
        "servers": [{"url": PREFIX}],
        "paths": {each.path: {each.method.lower(): _described(each)} for each in operations},
        "components": {"schemas": schemas, "securitySchemes": SECURITY_SCHEMES},
    }


def _described(operation: Operation) -> Json:
    refusals = {403, 413, 429, *operation.refusals}
    for_whom = " For the first seat only." if operation.access == "owner" else ""
    described: Json = {
        "operationId": operation.handler.__name__,
        "summary": f"{operation.handler.__doc__}{for_whom}",
        "security": SECURITY[operation.access],
        "parameters": [
            {"name": name, "in": "query", "description": meaning, "schema": {"type": "string"}}
            for name, meaning in operation.flags.items()
        ],
    }
    if operation.access != "anyone":
        refusals.add(401)
    if operation.takes:
        refusals |= {400, 422}
        described["requestBody"] = {"required": True, "content": _content(operation.takes)}
    if operation.takes_a_file:
        file = {"schema": {"type": "string", "format": "binary"}}
        described["requestBody"] = {"required": True, "content": {"application/octet-stream": file}}
    media_type = "text/event-stream" if operation.is_stream else "application/json"
    described["responses"] = {
        "200": {"description": "OK", "content": _content(operation.returns, media_type)},
        **{
            str(status): {"description": HTTPStatus(status).phrase, "content": _content(Problem)}
            for status in sorted(refusals)
        },
    }
    return described


def _content(shape: type, media_type: str = "application/json") -> Json:
    return {media_type: {"schema": {"$ref": SCHEMAS.format(name=shape.__name__)}}}
