"""Reads the TOML files that hold what is said and heard."""

import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from host.core.errors import BadFile

# All that the host itself says and hears, a folder for each subject. Its README lists them.
LANGUAGE = Path(__file__).parents[1] / "english"

T = TypeVar("T")


def read_toml(path: Path) -> dict[str, Any]:
    """Editors may add a BOM, no-break spaces or split accents, so those make no difference."""
    try:
        text = path.read_text(encoding="utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")
        return tomllib.loads(unicodedata.normalize("NFC", text))
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadFile(f"{path}: it isn't UTF-8. Save it again in that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadFile(f"{path}: {error}") from None


def read_record(path: Path, shape: type[T]) -> T:
    """The whole file, if it has the fields of that struct."""
    try:
        return msgspec.convert(read_toml(path), shape)
    except msgspec.ValidationError as error:
        raise BadFile(f"{path}: {error}") from None


def leaves(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Every value that is not itself a table, under its dotted key."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def entry(path: Path, key: str, value: object, shape: type[T]) -> T:
    """The value of one key, if it has the right shape."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise BadFile(f"{path}, at '{key}': {error}") from None
