"""Heard, banned and guests' cards. They have their own file, so a lost save can't cost them."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from host.core.cards import Card
from host.core.storage import GuestCard
from host.store.database import Database

Shelf = Literal["heard", "banned", "guests"]

FORMAT_VERSION = 1
# A replaced row gets a new turn, which orders the cards without the help of a clock.
SCHEMA = """
    CREATE TABLE IF NOT EXISTS cards (
        turn INTEGER PRIMARY KEY AUTOINCREMENT,
        shelf TEXT NOT NULL, id TEXT NOT NULL, json BLOB NOT NULL, UNIQUE (shelf, id)
    )
"""


class SqliteMemory(Database):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "cards.db", SCHEMA, FORMAT_VERSION)
        self._shelves = self.read(_read) or {shelf: {} for shelf in get_args(Shelf)}
        self.heard: dict[str, Card] = self._shelves["heard"]
        self.banned: dict[str, Card] = self._shelves["banned"]
        self.guests: dict[str, GuestCard] = self._shelves["guests"]

    def hear(self, cards: Iterable[Card]) -> None:
        self._put("heard", {card.id: card for card in cards})

    def ban(self, card: Card) -> None:
        self._put("banned", {card.id: card})

    def keep(self, guest: GuestCard) -> None:
        self._put("guests", {guest.card.id: guest})

    def forget(self, shelf: Shelf, ids: Iterable[str]) -> None:
        gone = [card_id for card_id in list(ids) if self._shelves[shelf].pop(card_id, None)]
        sql = "DELETE FROM cards WHERE shelf = ? AND id = ?"
        self.write((sql, [shelf, card_id]) for card_id in gone)

    def _put(self, shelf: Shelf, items: dict[str, Any]) -> None:
        for card_id, item in items.items():
            self._shelves[shelf].pop(card_id, None)
            self._shelves[shelf][card_id] = item
        sql = "REPLACE INTO cards (shelf, id, json) VALUES (?, ?, ?)"
        self.write(
            (sql, [shelf, card_id, msgspec.json.encode(item)]) for card_id, item in items.items()
        )


def _read(connection: sqlite3.Connection) -> dict[str, dict[str, Any]]:
    shelves: dict[str, dict[str, Any]] = {shelf: {} for shelf in get_args(Shelf)}
    sql = "SELECT shelf, id, json FROM cards ORDER BY turn"
    for shelf, card_id, json in connection.execute(sql):
        kind = GuestCard if shelf == "guests" else Card
        if not isinstance(card_id, str):
            raise TypeError("a card's id isn't text")
        shelves[shelf][card_id] = msgspec.json.decode(json, type=kind)
    return shelves
