"""The saved party: one whole state for each step that can be undone."""

import sqlite3
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from host.store.database import Database, Statement

T = TypeVar("T")

FORMAT_VERSION = 1
SCHEMA = """
    CREATE TABLE IF NOT EXISTS party (id INTEGER PRIMARY KEY CHECK (id = 1), json BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS states (depth INTEGER PRIMARY KEY, json BLOB NOT NULL)
"""


class SqliteJournal:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / "party.db", SCHEMA, FORMAT_VERSION)
        self.troubles = self._database.troubles

    def load(self, decode: Callable[[bytes, list[bytes]], T]) -> T | None:
        def read(connection: sqlite3.Connection) -> T | None:
            party = connection.execute("SELECT json FROM party").fetchone()
            states = connection.execute("SELECT json FROM states ORDER BY depth").fetchall()
            return decode(party[0], [state for (state,) in states]) if party else None

        return self._database.read(read)

    def save(self, party: bytes, changed: Mapping[int, bytes], kept: range) -> bool:
        statements: list[Statement] = [
            ("REPLACE INTO party VALUES (1, ?)", [party]),
            ("DELETE FROM states WHERE depth < ? OR depth >= ?", [kept.start, kept.stop]),
            *(("REPLACE INTO states VALUES (?, ?)", row) for row in changed.items()),
        ]
        return self._database.write(statements)

    def keep_copy(self) -> Path | None:
        return self._database.copy_as("previous")

    def close(self) -> None:
        self._database.close()
