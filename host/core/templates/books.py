"""The sentences.toml files. A template's full name is its book, its table and its key."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from host.core.data_files import leaves, read_toml
from host.core.errors import BadFile
from host.core.templates.nodes import DROP, Node, one_of
from host.core.templates.syntax import TemplateError, parse

FILE = "sentences.toml"
SHARED = "host"  # Every book may use this one's templates.

Folders = tuple[tuple[str, Path], ...]


class Books:
    """The templates of several folders, from `open_books`. It pickles as just those folders."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._templates = {
            name: templates
            for book, folder in folders
            for name, templates in _entries(book, folder / FILE)
        }
        self._parsed: dict[str, Node] = {}
        self._trees: dict[tuple[str, str], Node] = {}
        self._begun: set[str] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        return _opened, (self._folders,)

    def __contains__(self, name: str) -> bool:
        return name in self._templates

    def __iter__(self) -> Iterator[str]:
        return iter(self._templates)

    def parse(self, template: str, book: str = SHARED) -> Node:
        if (book, template) not in self._trees:
            self._trees[book, template] = parse(template, lambda name: self._rule(name, book))
        return self._trees[book, template]

    def check(self, book: str) -> None:
        """Raises for any faulty template of that book. Play parses only those that it reaches."""
        for name in (name for name in self if name.startswith(f"{book}.")):
            try:
                self._entry(name)
            except TemplateError as error:
                path, key = dict(self._folders)[book] / FILE, name.partition(".")[2]
                raise TemplateError(f"{path}, at '{key}': {error}") from None

    def _rule(self, name: str, book: str) -> Node:
        if name == "drop":
            return DROP
        for prefix in (f"{book}.rules.", f"{book}.", f"{SHARED}.rules.", f"{SHARED}.", ""):
            if prefix + name in self._templates:
                return self._entry(prefix + name)
        raise TemplateError(f"{book}'s {FILE} has no rule <{name}>")

    def _entry(self, name: str) -> Node:
        if name not in self._parsed:
            if name in self._begun:
                raise TemplateError(f"<{name}> refers to itself")
            self._begun.add(name)
            try:
                book = name.partition(".")[0]
                self._parsed[name] = one_of([self.parse(t, book) for t in self._templates[name]])
            finally:
                self._begun.remove(name)
        return self._parsed[name]


def open_books(folders: Mapping[str, Path]) -> Books:
    """Each process reads the same folders only once. A folder need not have the file."""
    return _opened(tuple(sorted(folders.items())))


@cache
def _opened(folders: Folders) -> Books:
    return Books(folders)


def _entries(book: str, path: Path) -> Iterator[tuple[str, list[str]]]:
    try:
        document = read_toml(path) if path.exists() else {}
    except BadFile as error:
        raise TemplateError(str(error)) from None
    for key, value in leaves(document):
        if not isinstance(value, str):
            raise TemplateError(f"{path}: '{key}' must be text, with one template to a line")
        yield f"{book}.{key}", [line for line in value.splitlines() if line.strip()]
