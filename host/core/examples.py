"""The examples/ folders: a file of sentences for each meaning, and what each one does."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from host.core.data_files import entry, leaves, read_toml
from host.core.errors import BadFile
from host.core.text import decode

FOLDER, INDEX = "examples", "meanings.toml"
SIDE_TALK = "side-talk"


class Kind(NamedTuple):
    """One kind of thing that guests say."""

    file: Path
    targets: tuple[str, ...]  # A sentence does the first of these that the moment allows.

    @property
    def sentences(self) -> list[str]:
        text = decode(self.file.read_bytes())
        if "\0" in text:
            raise BadFile(f"{self.file}: it isn't plain text. Write one sentence to a line.")
        lines = (line.strip() for line in text.splitlines())
        return [line for line in lines if line and not line.startswith("#")]


@cache
def kinds_in(folder: Path) -> dict[str, Kind]:
    """The kinds by name. A file that the index leaves out picks the choice of the same name."""
    index = _index(folder / FOLDER / INDEX)
    files = sorted((folder / FOLDER).glob("[!.]*.txt"))
    return {file.stem: Kind(file, index.get(file.stem, _own_target(file.stem))) for file in files}


def check(folder: Path) -> None:
    """Raises for a faulty file. Play reads the examples only when it first needs them."""
    kinds, index = kinds_in(folder), folder / FOLDER / INDEX
    if strays := sorted(_index(index).keys() - kinds.keys()):
        raise BadFile(f"{index} lists '{strays[0]}', but there is no {strays[0]}.txt beside it")
    for name, kind in kinds.items():
        _ = kind.sentences
        if vague := [target for target in kind.targets if "." not in target]:
            raise BadFile(f"{index}, at '{name}': write '{vague[0]}' as KIND.{vague[0]}")


def _own_target(name: str) -> tuple[str, ...]:
    return () if name == SIDE_TALK else (name,) if "." in name else (f"any.{name}", f"query.{name}")


def _index(file: Path) -> dict[str, tuple[str, ...]]:
    listed = read_toml(file) if file.exists() else {}
    return {name: entry(file, name, targets, tuple[str, ...]) for name, targets in leaves(listed)}
