"""The format of a lines.toml, which holds all that the host says."""

from functools import cache
from pathlib import Path
from string import Formatter

from msgspec import Struct

from host.core.data_files import LANGUAGE, entry, read_toml
from host.core.errors import BadFile
from host.core.grammar import counted
from host.core.sound import Chime


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    """The ways to say one line. docs/writing-a-game.md tells when each is used."""

    first: str | None = None
    say: tuple[str, ...] = ()
    brief: tuple[str, ...] | None = None
    terse: tuple[str, ...] | None = None
    chime: Chime | None = None
    teaches: bool = False  # Its `first` is left out for a group that has played the game before.
    countdown: bool = False  # Each of its sentences falls on a beat, and a pause follows the last.

    @property
    def templates(self) -> tuple[str, ...]:
        first = (self.first,) if self.first else ()
        return (*self.say, *first, *(self.brief or ()), *(self.terse or ()))


@cache
def read_lines(path: Path) -> dict[str, Wording]:
    document = read_toml(path)
    texts = entry(path, "text", document.pop("text", {}), dict[str, object])
    fixed = {key: Wording(say=(entry(path, key, text, str),)) for key, text in texts.items()}
    spoken = {key: entry(path, key, table, Wording) for key, table in document.items()}
    if doubled := fixed.keys() & spoken.keys():
        raise BadFile(f"{path} has '{doubled.pop()}' both in and outside [text]. Rename one.")
    for key, wording in (fixed | spoken).items():
        try:
            [list(Formatter().parse(template)) for template in wording.templates]
        except ValueError as error:
            raise BadFile(f"{path}, at '{key}': {error}") from None
    return fixed | spoken


class _CountingFormatter(Formatter):
    """Adds the number styles of spoken lines, such as `{n:point}`, to Python's own."""

    def format_field(self, value: object, format_spec: str) -> str:
        try:
            return format(value, format_spec)
        except ValueError:
            if not isinstance(value, int):
                raise
            return counted(value, format_spec)


_FORMATTER = _CountingFormatter()


class Labels:
    """Fills in one lines.toml's [text]: `label = Labels(folder)`, then `label("choice_ready")`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lines.toml"
        self._wordings = read_lines(self._path)

    def __call__(self, key: str, /, **words: str | int | Path | Exception) -> str:
        if key not in self._wordings:
            raise KeyError(f"{self._path} has no '{key}'")
        return _FORMATTER.vformat(self._wordings[key].say[0], (), words)


kit_label = Labels(LANGUAGE / "kit")
