"""The examples/ folders: a file of sentences for each meaning, and what each one does."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from host.core.errors import UserError
from host.core.text import decode

FOLDER, INDEX = "examples", "meanings.toml"
SIDE_TALK = "side-talk"


class Kind(NamedTuple):
    """One kind of thing that guests say."""

    file: Path
    targets: tuple[str, ...]  # What it does: the first of these that the moment allows.

    @property
    def sentences(self) -> list[str]:
        lines = (line.strip() for line in decode(self.file.read_bytes()).splitlines())
        return [line for line in lines if line and not line.startswith("#")]


@cache
def kinds_in(folder: Path) -> dict[str, Kind]:
    """A file that the index leaves out answers whatever its name is the key of."""
    index = _index(folder / FOLDER / INDEX)
    files = sorted((folder / FOLDER).glob("[!.]*.txt"))
    return {file.stem: Kind(file, index.get(file.stem, _own_target(file.stem))) for file in files}


def _own_target(name: str) -> tuple[str, ...]:
    return () if name == SIDE_TALK else (name,) if "." in name else (f"any.{name}", f"query.{name}")


def _index(file: Path) -> dict[str, tuple[str, ...]]:
    try:
        listed = tomllib.loads(decode(file.read_bytes())) if file.exists() else {}
        return msgspec.convert(listed, dict[str, tuple[str, ...]])
    except ValueError as error:
        raise UserError(f"{file}: {error}. Give each meaning a list of targets.") from None
