"""Turns Lines into words: teaches at first, varies after that, and gets briefer as play goes on."""

import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter

from msgspec.structs import replace

from host.core.grammar import counted, with_joints
from host.core.lines import Line, Lines, Who, Word
from host.core.sound import Clip, Cue
from host.core.table import Table
from host.core.text import sayable
from host.core.wording import Wording, read_lines

BRIEF_AFTER_TIMES = 4  # A line that has been said this often gets its short variants.

Part = str | Clip


class Script:
    def __init__(self, folders: Mapping[str, Path], wake_phrase: str, seed: str) -> None:
        self._files = {book: folder / "lines.toml" for book, folder in folders.items()}
        self._wordings = {
            f"{book}.{key}": wording
            for book, file in self._files.items()
            for key, wording in read_lines(file).items()
        }
        self._wake_phrase, self.seed = wake_phrase, seed

    def has(self, line: Line) -> bool:
        return line.key in self._wordings

    def known(self, *lines: Line) -> Lines:
        """The lines that have a wording, since a game may leave many out."""
        return tuple(filter(self.has, lines))

    def text(self, line: Line) -> str:
        """The line's first wording, which screens use because it never varies."""
        return _cue(self._fixed(line, Table())).text

    def check(self, lines: Lines) -> None:
        """Raises if any way of saying one of these has no wording, or lacks a word."""
        for line in lines:
            for template in self._wording(line).templates:
                _cue(self._filled(template, line, Table()))

    def cues(
        self,
        line: Line,
        table: Table,
        said: dict[str, int],
        *,
        brief: bool,
        seasoned: bool,
        versed: bool = False,
    ) -> Iterator[Cue]:
        """The cues that say a line now. This also counts the line in `said`.

        A `brief` table is told nothing `first`, and a `versed` one nothing that `teaches`. A
        `seasoned` one gets the short variants, but is still taught.
        """
        wording, times = self._wording(line), said.get(line.key, 0)
        said[line.key] = times + 1
        short = brief or seasoned or times >= BRIEF_AFTER_TIMES
        variants = wording.brief if short and wording.brief is not None else wording.say
        if brief and wording.terse is not None:
            variants = wording.terse
        if wording.first and not times and not brief and not (versed and wording.teaches):
            variants = (wording.first,)
        if variants:
            offset = zlib.crc32(f"{self.seed}:{line.key}".encode())
            template = variants[(offset + times) % len(variants)]
            if wording.chime:
                yield Cue(0, chime=wording.chime)
            if (cue := _cue(self._filled(template, line, table))).parts:
                yield replace(cue, countdown=wording.countdown)

    def stretches(self, book: str) -> tuple[str, ...]:
        """The fixed words of a book's lines, as they come between names, numbers and cards."""
        return _stretches(self._files[book]) if book in self._files else ()

    def _wording(self, line: Line) -> Wording:
        """The kit has a wording for the lines that the framework says on a game's behalf."""
        fallback = self._wordings.get(f"kit.{line.key.partition('.')[2]}")
        if wording := self._wordings.get(line.key, fallback):
            return wording
        book, _, key = line.key.partition(".")
        raise LookupError(f"The lines.toml of {book} has no '{key}'.")

    def _fixed(self, line: Line, table: Table) -> Iterator[Part | None]:
        return self._filled(self._wording(line).templates[0], line, table)

    def _filled(self, template: str, line: Line, table: Table) -> Iterator[Part | None]:
        """The parts of a template with the line's words in it. A None stands for a beat."""
        # Only the template is parsed, so braces in a name or a card stay braces.
        for literal, field, style, _ in Formatter().parse(template):
            yield literal
            if field == "beat":
                yield None
            elif field == "wake":
                yield self._wake_phrase
            elif field and field not in line.words:
                raise LookupError(f"The line {line.key} was given no '{field}'.")
            elif field:
                yield from self._word(line.words[field], style or "", table)

    def _word(self, word: Word, style: str, table: Table) -> Iterator[Part | None]:
        if isinstance(word, int):
            yield counted(word, style)
        elif isinstance(word, str):
            yield word  # The full stop is a separate part, as the words were rendered ahead.
            if style == "." and not word.rstrip("\"'”’)").endswith((".", "?", "!", "…")):
                yield "."
        elif isinstance(word, Who):
            yield from _listed([[name_part(name, table)] for name in word.names], style)
        else:
            yield from _listed([list(self._fixed(line, table)) for line in word], style)


def name_part(name: str, table: Table) -> Part:
    """Captions keep a name as it is written. The voice gets its clip, or a form that it can say."""
    player = table.find(name)
    if player is None:
        return name
    spoken = sayable(name) or player.alias
    if spoken != name:
        return Clip(player.clip, name, spoken)
    return Clip(player.clip, name) if player.clip else name


@cache
def _stretches(file: Path) -> tuple[str, ...]:
    templates = (each for wording in read_lines(file).values() for each in wording.templates)
    literals = (literal for template in templates for literal, *_ in Formatter().parse(template))
    return tuple(dict.fromkeys(words for words in literals if any(map(str.isalnum, words))))


def _listed(items: list[list[Part | None]], style: str) -> Iterator[Part | None]:
    for joint, item in with_joints(items, style):
        yield joint
        yield from item


def _cue(pieces: Iterator[Part | None]) -> Cue:
    """The parts stay apart, so that a slow voice can join what it has rendered before."""
    parts: list[Part] = []
    beats = []
    for piece in pieces:
        if piece is None:
            beats.append(len(parts))
        elif piece:
            parts.append(piece)
    return Cue(0, tuple(parts), beats=tuple(beats))
