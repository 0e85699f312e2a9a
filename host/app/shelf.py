"""Gathers the games and their cards."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from host.app.deck_worker import read_apart
from host.app.fault_log import log_quietly
from host.app.wording import label
from host.config import Config
from host.core.cards import Card, Cards, CardType
from host.core.errors import UserError
from host.core.game import PartyGame
from host.decks import deck_files, read_deck
from host.decks.reader import log_held_back
from host.games.lobby.game import Lobby
from host.plugins import installed
from host.session.games import Games
from host.speech.settings import KEPT_FILES

log = logging.getLogger(__name__)

QUICK_BYTES = 128 * 1024  # Read before the greeting. It is two or three thousand cards.


def load_games(config: Config) -> Games:
    offered: dict[str, PartyGame[Any]] = {
        game.spec.name: game(getattr(config, game.spec.section)) for game in installed().games
    }
    if not offered:
        raise UserError(label("no_games"))
    return Games(Lobby(offered, config.party.max_rating), offered)


def built_in_cards(games: Games) -> Cards:
    """The cards that come with the games. A broken deck is logged and left out."""
    cards: list[Card] = []
    for game in games.offered.values():
        try:
            cards += _built_in(game)
        except UserError as error:
            log.warning("The cards of %s are left out. %s", game.name, error)
    return tuple(cards)


class CardShelf:
    """Every card that the host has: the built-in ones, the owner's decks, and those of `--deck`."""

    def __init__(
        self, games: Games, data: Path, chosen: Sequence[Path], default_type: CardType | None
    ) -> None:
        """A bad `chosen` deck raises UserError. Any other is left out, so an appliance starts."""
        self._data = data
        self._fixed = _owned(card for deck in chosen for card in read_deck(deck, default_type))
        self._replaced = {card.type for card in self._fixed}
        self._decks: dict[Path, Cards] = {}
        self.borrowed: dict[Path, str] = {}  # Decks on a drive, with its name.
        self._unread: list[Path] = []
        self._changed: Callable[[Cards], None] = lambda cards: None
        self.warnings = [label("game_left_out", name=name) for name in installed().broken]
        for game in games.offered.values():
            with self._leaving_out(self.warnings.append):
                self._fixed += self._unreplaced(_built_in(game))
        spare = QUICK_BYTES
        for path in self.files:
            if (size := path.stat().st_size) > spare:
                self._unread.append(path)
                continue
            spare -= size
            with self._leaving_out(self.warnings.append):
                self._decks[path] = _owned(self._unreplaced(read_deck(path)))

    @property
    def cards(self) -> Cards:
        return (*self._fixed, *chain(*self._decks.values()))

    @property
    def files(self) -> list[Path]:
        """The owner's decks. One may lie in the data folder itself, beside the sound's files."""
        loose = (file for file in deck_files(self._data) if file.name not in KEPT_FILES.values())
        return [*loose, *deck_files(self._data / "decks")]

    def watch(self, changed: Callable[[Cards], None]) -> None:
        self._changed = changed

    async def read_the_rest(self, warn: Callable[[str], None]) -> None:
        """Reads the decks that were too large to keep the greeting waiting for."""
        for path in self._unread:
            with self._leaving_out(warn):
                await self._read_apart(path)

    async def borrow(self, path: Path, drive: str) -> int:
        """Deals from a deck on a drive, and returns how many cards it has. Raises UserError."""
        await self._read_apart(path)
        self.borrowed[path] = drive
        return len(self._decks.get(path, ()))

    async def give_back(self, paths: Iterable[Path]) -> None:
        if gone := [path for path in paths if self.borrowed.pop(path, None)]:
            await self.change(dict.fromkeys(gone, ()))

    async def change(self, decks: Mapping[Path, Cards]) -> None:
        """Replaces the cards of these decks. A deck that has gone is given none."""
        self._decks |= await asyncio.to_thread(lambda: {p: _owned(decks[p]) for p in decks})
        self._changed(self.cards)

    async def _read_apart(self, path: Path) -> None:
        deck = await read_apart(path)
        if path.exists():  # The owner may have removed it meanwhile.
            log_held_back(path, deck.notes)
            await self.change({path: self._unreplaced(deck.cards)})

    def _unreplaced(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if card.type not in self._replaced)

    @contextmanager
    def _leaving_out(self, warn: Callable[[str], None]) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            cause = str(error).replace(f"{self._data / 'decks'}/", "").replace(f"{self._data}/", "")
            log_quietly.warning("A deck is left out. %s", cause)
            warn(label("deck_left_out", cause=cause))


def _owned(cards: Iterable[Card]) -> Cards:
    """Asking for each id has it worked out and cached here, rather than in mid-game."""
    return tuple(replace(card, own=True) for card in cards if card.id)


def _built_in(game: PartyGame[Any]) -> Cards:
    files = sorted(game.folder.glob("*.tsv"))
    return tuple(card for file in files for card in read_deck(file, game.card_types[0]))
