"""Turns Lines into words: teaches at first, varies after that, and gets briefer as play goes on."""

import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Formatter

from host.core.lines import Line, Who, Word
from host.core.sound import Clip, Cue
from host.core.table import Table
from host.core.wording import read_lines

BRIEF_AFTER = 4  # Times that a line has been said.
CONJUNCTIONS = {"": (", ", " and "), "or": (", ", ", or "), ";": ("; ", "; ")}

Part = str | Clip


class Script:
    def __init__(self, folders: Mapping[str, Path], wake_phrase: str, seed: str) -> None:
        self._wordings = {
            f"{book}.{key}": wording
            for book, folder in folders.items()
            for key, wording in read_lines(folder / "lines.toml").items()
        }
        self._wake_phrase, self._seed = wake_phrase, seed

    def text(self, line: Line) -> str:
        """A fixed wording, for screens."""
        return Cue(0, tuple(self._fixed(line, Table()))).text

    def cues(
        self, line: Line, table: Table, said: dict[str, int], *, brief: bool, seasoned: bool
    ) -> Iterator[Cue]:
        """Counts the line in `said`. A `brief` table isn't taught; a `seasoned` one still is."""
        wording, times = self._wordings[line.key], said.get(line.key, 0)
        said[line.key] = times + 1
        short = brief or seasoned or times >= BRIEF_AFTER
        variants = wording.brief if short and wording.brief is not None else wording.say
        if brief and wording.terse is not None:
            variants = wording.terse
        if wording.first and not times and not brief:
            variants = (wording.first,)
        if variants:
            offset = zlib.crc32(f"{self._seed}:{line.key}".encode())
            template = variants[(offset + times) % len(variants)]
            if wording.chime:
                yield Cue(0, chime=wording.chime)
            yield Cue(0, _joined(self._filled(template, line, table)))

    def _fixed(self, line: Line, table: Table) -> Iterator[Part]:
        return self._filled(self._wordings[line.key].say[0], line, table)

    def _filled(self, template: str, line: Line, table: Table) -> Iterator[Part]:
        # Only the template is parsed, so braces in a name or a card stay braces.
        for literal, field, style, _ in Formatter().parse(template):
            yield literal
            if field and field != "beat":
                word = self._wake_phrase if field == "wake" else line.words[field]
                yield from self._word(word, style or "", table)

    def _word(self, word: Word, style: str, table: Table) -> Iterator[Part]:
        if isinstance(word, int):
            yield _number(word, style)
        elif isinstance(word, str):
            unfinished = style == "." and not word.rstrip("\"'”’)").endswith((".", "?", "!", "…"))
            yield f"{word}." if unfinished else word
        elif isinstance(word, Who):
            yield from _listed([[_name(name, table)] for name in word.names], style)
        else:
            yield from _listed([list(self._fixed(line, table)) for line in word], style)


def _name(name: str, table: Table) -> Part:
    player = table.find(name)
    return Clip(player.clip, name) if player and player.clip else name


def _listed(items: list[list[Part]], style: str) -> Iterator[Part]:
    between, before_last = CONJUNCTIONS[style]
    for at, item in enumerate(items):
        if at:
            yield before_last if at == len(items) - 1 else between
        yield from item


def _number(number: int, style: str) -> str:
    digits = f"minus {-number}" if number < 0 else str(number)
    if style == "time":
        minutes, seconds = divmod(number, 60)
        spans = [_number(minutes, "minute")] * bool(minutes)
        return " ".join(spans + [_number(seconds, "second")] * bool(seconds or not minutes))
    if style == "0":
        return digits if number else "nothing"
    if "|" in style:
        return style.split("|")[number != 1].replace("#", digits)
    return f"{digits} {style}{'' if abs(number) == 1 else 's'}" if style else digits


def _joined(parts: Iterator[Part]) -> tuple[Part, ...]:
    joined: list[Part] = []
    for part in filter(None, parts):
        if joined and isinstance(part, str) and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return tuple(joined)
