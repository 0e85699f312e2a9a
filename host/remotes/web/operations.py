"""The shape of a route. One table of these yields both the router and the OpenAPI description."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct, field
from starlette.requests import Request

from host.remotes.web.door import Caller
from host.remotes.web.messages import Done

PREFIX = "/api/v1"


class Call(Struct, frozen=True):
    request: Request
    caller: Caller

    @property
    def who(self) -> str:
        assert self.caller.name is not None, "only operations for seats ask who is calling"
        return self.caller.name


class Operation(Struct, frozen=True):
    """A POST if it takes a body, and otherwise a GET. The handler's docstring describes it."""

    path: str
    handler: Callable[..., Any]
    takes: type[Struct] | None = None
    returns: type[Struct] = Done
    access: Literal["anyone", "viewer", "seat"] = "seat"
    refusals: tuple[int, ...] = ()
    media_type: str = "application/json"
    flags: dict[str, str] = field(default_factory=dict)  # Query parameters, and what they mean.
    takes_a_file: bool = False  # The handler reads the body, and sets its own limit.

    @property
    def method(self) -> str:
        return "POST" if self.takes or self.takes_a_file else "GET"
