"""The OpenAPI description, generated from the operations and the types that validate them."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

import msgspec

from host.remotes.web.messages import Problem
from host.remotes.web.operations import PREFIX, Operation

Json = dict[str, Any]

SCHEMAS = "#/components/schemas/{name}"
SECURITY_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "From POST /seats."},
    "code": {"type": "apiKey", "in": "query", "name": "code", "description": "The room code."},
}
SECURITY: dict[str, list[Json]] = {
    "anyone": [],
    "viewer": [{"token": []}, {"code": []}],
    "seat": [{"token": []}],
}


def describe(operations: Sequence[Operation]) -> Json:
    shapes = [Problem, *(s for each in operations for s in (each.takes, each.returns) if s)]
    _, schemas = msgspec.json.schema_components(shapes, ref_template=SCHEMAS)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Party Host button API", "version": "1"},
        "servers": [{"url": PREFIX}],
        "paths": {each.path: {each.method.lower(): _operation(each)} for each in operations},
        "components": {"schemas": schemas, "securitySchemes": SECURITY_SCHEMES},
    }


def _operation(operation: Operation) -> Json:
    refusals = {403, 413, 429, *operation.refusals}
    described: Json = {
        "operationId": operation.handler.__name__,
        "summary": operation.handler.__doc__,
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
    described["responses"] = {
        "200": {"description": "OK", "content": _content(operation.returns, operation.media_type)},
        **{
            str(status): {"description": HTTPStatus(status).phrase, "content": _content(Problem)}
            for status in sorted(refusals)
        },
    }
    return described


def _content(shape: type, media_type: str = "application/json") -> Json:
    return {media_type: {"schema": {"$ref": SCHEMAS.format(name=shape.__name__)}}}
