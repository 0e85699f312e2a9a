"""The saved party: one whole state for each step that can be undone."""

import sqlite3
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from host.core.errors import UserError
from host.store.database import Database, Statement

T = TypeVar("T")

FORMAT_VERSION = 3
# SQLite doesn't notice a changed byte in a row, so each has a checksum. Format 1 had none.
SCHEMA = """
    CREATE TABLE IF NOT EXISTS party (id INTEGER PRIMARY KEY CHECK (id = 1), json BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS states (depth INTEGER PRIMARY KEY, json BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS checksums (depth INTEGER PRIMARY KEY, crc INTEGER NOT NULL)
"""
PARTY = -1  # The depth of the party's own checksum.


class SqliteJournal(Database):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "party.db", SCHEMA, FORMAT_VERSION)

    def load(self, decode: Callable[[bytes, list[bytes]], T]) -> T | None:
        def read(connection: sqlite3.Connection) -> T | None:
            party = connection.execute("SELECT CAST(json AS BLOB) FROM party").fetchone()
            if party is None:
                return None
            sql = "SELECT depth, CAST(json AS BLOB) FROM states ORDER BY depth"
            rows = dict([(PARTY, party[0]), *connection.execute(sql)])
            damaged = _damaged(connection, rows)
            if PARTY in damaged:
                raise ValueError("the party fails its checksum")
            decoded = decode(party[0], [rows[at] for at in rows if at not in (PARTY, *damaged)])
            if max(rows) in damaged:
                self.keep_damaged()
            return decoded

        return self.read(read)

    def save(self, party: bytes, changed: Mapping[int, bytes], kept: range) -> bool:
        bounds = [kept.start, kept.stop]
        statements: list[Statement] = [
            ("REPLACE INTO party VALUES (1, ?)", [party]),
            ("DELETE FROM states WHERE depth < ? OR depth >= ?", bounds),
            ("DELETE FROM checksums WHERE depth < ? OR depth >= ?", bounds),
            *(("REPLACE INTO states VALUES (?, ?)", row) for row in changed.items()),
            *(
                ("REPLACE INTO checksums VALUES (?, ?)", [depth, zlib.crc32(json)])
                for depth, json in {PARTY: party, **changed}.items()
            ),
        ]
        return self.write(statements)

    def keep_copy(self) -> Path | None:
        return self.copy_as("previous")

    def bring_back(self) -> None:
        """Swaps the party with the one that was last passed over, so that neither is lost."""
        previous = self.named("previous")
        if not previous.is_file():
            raise UserError(f"No game has been passed over in {previous.parent}. Try --resume.")
        try:
            current = self.copy_as("swapped")
            self.replace_with(previous)
            if current:
                current.replace(previous)
        except OSError as error:
            raise UserError(f"Can't bring back {previous}: {error.strerror}.") from None


def _damaged(connection: sqlite3.Connection, rows: Mapping[int, bytes]) -> list[int]:
    if connection.execute("PRAGMA user_version").fetchone() == (1,):
        return []
    sums = dict(connection.execute("SELECT depth, crc FROM checksums").fetchall())
    return [depth for depth, json in rows.items() if sums.get(depth) != zlib.crc32(json)]
