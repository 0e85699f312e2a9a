"""Who played last, and each group's champions. Names and results only."""

import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from host.core.people import People, first_id
from host.core.table import Table
from host.store.database import Database
from host.store.journal import SqliteJournal

FORMAT_VERSION = 2
SCHEMA = "CREATE TABLE IF NOT EXISTS regulars (id INTEGER PRIMARY KEY CHECK (id = 1), json BLOB)"
TITLES_KEPT = 200


class Title(Struct, frozen=True):
    game: str
    group: tuple[str, ...]
    holders: tuple[str, ...]

    def is_for(self, game: str, group: Iterable[str]) -> bool:
        same_people = set(map(str.casefold, group)) == set(map(str.casefold, self.group))
        return game == self.game and same_people

    def relabelled(self, label: Callable[[str], str]) -> "Title":
        return Title(self.game, tuple(map(label, self.group)), tuple(map(label, self.holders)))


class Remembered(Struct, frozen=True):
    """The file's one row. Its table and titles hold ids in place of names, except in format 1."""

    last_table: Table | None = None
    titles: tuple[Title, ...] = ()  # The newest last.
    people: People | None = None  # None only in format 1.

    @property
    def mentioned(self) -> list[str]:
        titled = [each for title in self.titles for each in (*title.group, *title.holders)]
        return [*titled, *(self.last_table.names if self.last_table else ())]


class SqliteRegulars(Database):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "regulars.db", SCHEMA, FORMAT_VERSION)
        self._saves = SqliteJournal(folder)
        self._record = self.read(_read) or Remembered(people=People())
        self.people = self._record.people or People()

    @property
    def last_table(self) -> Table | None:
        table = self._record.last_table
        return table and table.relabelled(self._name_of)

    @property
    def titles(self) -> tuple[Title, ...]:
        return tuple(title.relabelled(self._name_of) for title in self._record.titles)

    def know(self, people: People) -> None:
        if people is not self.people:
            self.people = people
            self._keep(self._record)

    def remember(self, table: Table) -> None:
        self.people = self.people.meeting(table.names)
        self._keep(replace(self._record, last_table=table.relabelled(self.people.id_of)))

    def champions(self, game: str, group: Iterable[str]) -> tuple[str, ...]:
        names = tuple(group)
        holders = next((t.holders for t in reversed(self.titles) if t.is_for(game, names)), ())
        as_written = {name.casefold(): name for name in names}
        return tuple(as_written.get(name.casefold(), name) for name in holders)

    def latest_winners(self) -> dict[str, tuple[str, ...]]:
        winners: dict[str, tuple[str, ...]] = {}
        for title in reversed(self.titles):
            winners.setdefault(title.game, title.holders)
        return winners

    def crown(self, game: str, group: Iterable[str], winners: tuple[str, ...]) -> None:
        won = Title(game, tuple(group), winners)
        self.people = self.people.meeting((*won.group, *winners))
        kept = zip(self._record.titles, self.titles, strict=True)
        titles = [title for title, named in kept if not named.is_for(game, won.group)]
        titles += [won.relabelled(self.people.id_of)] if winners else []
        self._keep(replace(self._record, titles=tuple(titles[-TITLES_KEPT:])))

    def erase(self) -> None:
        self.people = People()
        self._record = Remembered(people=self.people)
        super().erase()
        self._saves.erase_copies()  # Games that were passed over or set aside hold names too.

    def _name_of(self, person: str) -> str:
        return self.people.names[person]

    def _keep(self, record: Remembered) -> None:
        """Someone with no title and no place at the last table is kept only if renamed, since
        their cards could not otherwise find them."""
        mentioned, names = set(record.mentioned), self.people.names
        worth_keeping = {id: n for id, n in names.items() if id in mentioned or id != first_id(n)}
        record = replace(record, people=People(worth_keeping))
        if record != self._record:
            self._record = record
            sql = "REPLACE INTO regulars VALUES (1, ?)"
            self.write([(sql, [msgspec.json.encode(record)])])


def _read(connection: sqlite3.Connection) -> Remembered | None:
    row = connection.execute("SELECT CAST(json AS BLOB) FROM regulars").fetchone()
    if row is None:
        return None
    record = msgspec.json.decode(row[0], type=Remembered)
    if record.people is None:
        record = _from_format_1(record)
    names = (record.people or People()).names
    if not names.keys() >= set(record.mentioned):
        raise ValueError("someone in it has no name")
    if record.last_table and not record.last_table.relabelled(names.__getitem__).adds_up:
        raise ValueError("the last table's seats and teams don't agree")
    return record


def _from_format_1(record: Remembered) -> Remembered:
    people = People({first_id(name): name for name in record.mentioned})
    table = record.last_table and record.last_table.relabelled(first_id)
    return Remembered(table, tuple(title.relabelled(first_id) for title in record.titles), people)
