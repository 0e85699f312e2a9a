"""Who played last, and each group's champions. Names and results only."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from host.core.table import Table
from host.store.database import Database
from host.store.journal import SqliteJournal

FORMAT_VERSION = 1
SCHEMA = "CREATE TABLE IF NOT EXISTS regulars (id INTEGER PRIMARY KEY CHECK (id = 1), json BLOB)"
TITLES_KEPT = 200


class Title(Struct, frozen=True):
    game: str
    group: tuple[str, ...]
    holders: tuple[str, ...]

    def is_for(self, game: str, group: Iterable[str]) -> bool:
        same_people = set(map(str.casefold, group)) == set(map(str.casefold, self.group))
        return game == self.game and same_people


class Record(Struct, frozen=True):
    last_table: Table | None = None
    titles: tuple[Title, ...] = ()  # The newest last.


class SqliteRegulars:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / "regulars.db", SCHEMA, FORMAT_VERSION)
        self._saves = SqliteJournal(folder)
        self.troubles = self._database.troubles
        self._record = self._database.read(_read) or Record()

    @property
    def last_table(self) -> Table | None:
        return self._record.last_table

    @property
    def titles(self) -> tuple[Title, ...]:
        return self._record.titles

    def remember(self, table: Table) -> None:
        self._keep(replace(self._record, last_table=table))

    def champions(self, game: str, group: Iterable[str]) -> tuple[str, ...]:
        names = tuple(group)
        holders = next((title.holders for title in self.titles if title.is_for(game, names)), ())
        as_written = {name.casefold(): name for name in names}
        return tuple(as_written.get(name.casefold(), name) for name in holders)

    def crown(self, game: str, group: Iterable[str], winners: tuple[str, ...]) -> None:
        won = Title(game, tuple(group), winners)
        others = [title for title in self.titles if not title.is_for(game, won.group)]
        titles = (*others, won) if winners else tuple(others)
        self._keep(replace(self._record, titles=titles[-TITLES_KEPT:]))

    def erase(self) -> None:
        self._record = Record()
        self._database.erase()
        self._saves.erase_copies()  # Games that were passed over or set aside hold names too.

    def close(self) -> None:
        self._database.close()

    def _keep(self, record: Record) -> None:
        if record != self._record:
            self._record = record
            sql = "REPLACE INTO regulars VALUES (1, ?)"
            self._database.write([(sql, [msgspec.json.encode(record)])])


def _read(connection: sqlite3.Connection) -> Record | None:
    row = connection.execute("SELECT CAST(json AS BLOB) FROM regulars").fetchone()
    record = msgspec.json.decode(row[0], type=Record) if row else None
    if record and record.last_table and not record.last_table.adds_up:
        raise ValueError("the last table's seats and teams don't agree")
    return record
