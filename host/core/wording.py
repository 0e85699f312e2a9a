"""The format of a lines.toml, which holds all that the host says."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from host.core.sound import Chime


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    first: str | None = None
    say: tuple[str, ...] = ()
    brief: tuple[str, ...] | None = None
    terse: tuple[str, ...] | None = None
    chime: Chime | None = None
    teaches: bool = False  # Its `first` is left out for a group that has played the game before.


@cache
def read_lines(path: Path) -> dict[str, Wording]:
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    fixed = {key: Wording(say=(text,)) for key, text in document.pop("text", {}).items()}
    spoken = msgspec.convert(document, dict[str, Wording])
    if doubled := fixed.keys() & spoken.keys():
        raise ValueError(f"{path} has '{doubled.pop()}' both in and outside [text]")
    return fixed | spoken


class Labels:
    """Fills in one lines.toml's [text]: `label = Labels(folder)`, then `label("choice_ready")`."""

    def __init__(self, folder: Path) -> None:
        self._wordings = read_lines(folder / "lines.toml")

    def __call__(self, key: str, /, **words: str | int) -> str:
        return self._wordings[key].say[0].format(**words)
