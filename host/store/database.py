"""A SQLite file that may be damaged, too new or unwritable, and never stops the party for it."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from host.core.storage import Trouble

log = logging.getLogger(__name__)

T = TypeVar("T")
Statement = tuple[str, Sequence[object]]
LOCKED_SECONDS = 0.2  # A write waits no longer than this for another program's lock.
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# SQLite lets any column hold any type, so one flipped bit can make a NULL or a number of a value.
BAD_VALUES = (msgspec.MsgspecError, ValueError, LookupError, TypeError)


class Database:
    def __init__(self, path: Path, schema: str, version: int) -> None:
        self.troubles: list[Trouble] = []
        self._path, self._schema, self._version = path, schema, version
        self._writer: sqlite3.Connection | None = None

    def read(self, reader: Callable[[sqlite3.Connection], T | None]) -> T | None:
        """Read before the first write, so that a newer file is never opened for writing."""
        try:
            if not self._path.is_file():
                return None
            with closing(self._open_read_only()) as connection:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > self._version:
                    self._report("newer", "is from a newer version, so it is left alone")
                    return None
                if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise ValueError("it fails SQLite's own check")
                return reader(connection) if version else None
        except (sqlite3.Error, OSError, *BAD_VALUES) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in DAMAGE and not isinstance(error, OSError):
                self._set_aside(error)
            else:
                self._report("unwritable", f"can't be read ({error})")
            return None

    def write(self, statements: Iterable[Statement]) -> bool:
        if "newer" in self.troubles:
            return False
        try:
            with self._open_for_writing() as connection:
                for sql, values in statements:
                    connection.execute(sql, values)
        except (sqlite3.Error, OSError, UnicodeError) as error:  # SQLite may quote a bad byte.
            self._report("unwritable", f"can't be written ({error}). Playing on without saving")
            self.close()
            return False
        return True

    def copy_as(self, name: str) -> Path | None:
        """Makes a copy, in place of the last of that name. Returns None if the disk refuses."""
        copy, partial = self.named(name), self.named("copying")
        try:
            _remove(partial)
            with closing(self._open_read_only()) as source, closing(sqlite3.connect(partial)) as to:
                source.backup(to)
                to.execute("PRAGMA journal_mode=DELETE")  # One whole file, which can be renamed.
            _remove(copy, keep_file=True)
            partial.replace(copy)
        except (sqlite3.Error, OSError, UnicodeError):
            return None
        return copy

    def replace_with(self, copy: Path) -> None:
        """The copy becomes this database. Its old write-ahead log must not be replayed over it."""
        self.close()
        _remove(self._path, keep_file=True)
        copy.replace(self._path)

    def named(self, name: str) -> Path:
        return self._path.with_suffix(f".{name}.db")

    def erase(self) -> None:
        self.close()
        self.erase_copies()
        with suppress(OSError):
            _remove(self._path)

    def erase_copies(self) -> None:
        for file in self._path.parent.glob(f"{self._path.stem}.*.db*"):
            with suppress(OSError):
                file.unlink()

    def keep_damaged(self) -> None:
        """Sets a copy aside, for a file that stays in use because part of it is still good."""
        self.copy_as(self._damaged_name)
        self._report("mended", "is partly damaged. The newest state that is whole is used")

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None

    def _open_read_only(self) -> sqlite3.Connection:
        uri = self._path.resolve().as_uri()
        connection = sqlite3.connect(f"{uri}?mode=ro", uri=True)
        try:
            connection.execute("PRAGMA user_version")
        except sqlite3.OperationalError:
            # A read-only disk has no room for the index of the write-ahead log.
            connection.close()
            return sqlite3.connect(f"{uri}?immutable=1", uri=True)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _open_for_writing(self) -> sqlite3.Connection:
        if self._writer is None:
            self._writer = sqlite3.connect(self._path, timeout=LOCKED_SECONDS)
            self._writer.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                f"BEGIN; {self._schema}; PRAGMA user_version={self._version}; COMMIT;"
            )
        return self._writer

    @property
    def _damaged_name(self) -> str:
        """Damaged files are numbered, since a Pi's clock can't make a name unique."""
        names = (f"damaged-{number}" for number in count(1))
        return next(name for name in names if not self.named(name).exists())

    def _set_aside(self, error: Exception) -> None:
        aside = self.named(self._damaged_name)
        for suffix in ("-wal", "-shm", ""):
            with suppress(OSError):
                Path(f"{self._path}{suffix}").rename(f"{aside}{suffix}")
        self._report("damaged", f"is damaged ({error}). It is set aside as {aside.name}")

    def _report(self, trouble: Trouble, message: str) -> None:
        if trouble not in self.troubles:
            self.troubles.append(trouble)
            log.warning("%s %s.", self._path, message)


def _remove(database: Path, *, keep_file: bool = False) -> None:
    for suffix in ("-wal", "-shm", "-journal", *([] if keep_file else [""])):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
