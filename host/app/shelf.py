"""Gathers the games and their cards."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from host.config import Config
from host.core.cards import Card, Cards, CardType
from host.core.errors import UserError
from host.core.game import PartyGame
from host.decks import deck_files, read_deck
from host.games.lobby.game import Lobby
from host.plugins import installed
from host.session.games import Games

log = logging.getLogger(__name__)


def load_games(config: Config) -> Games:
    offered: dict[str, PartyGame[Any]] = {
        game.spec.name: game(getattr(config, game.spec.section)) for game in installed().games
    }
    if not offered:
        raise UserError("No game is installed. With the internet, run scripts/start again.")
    return Games(Lobby(offered, config.party.max_rating), offered)


def built_in_cards(games: Games) -> Cards:
    """A game's broken deck is logged and left out."""
    cards: list[Card] = []
    for game in games.offered.values():
        try:
            cards += _own_cards(game)
        except UserError as error:
            log.warning("The cards of %s are left out. %s", game.name, error)
    return tuple(cards)


def load_cards(
    games: Games, data: Path, decks: Sequence[Path], default_type: CardType | None
) -> tuple[Cards, tuple[str, ...]]:
    """The cards, and a warning for each game or deck that had to be left out."""
    chosen = [card for deck in decks for card in read_deck(deck, default_type)]
    cards: list[Card] = []
    warnings = [f"I've left out the game {name}, which is broken." for name in installed().broken]
    readers = [partial(_own_cards, game) for game in games.offered.values()]
    readers += [
        partial(read_deck, file) for file in (*deck_files(data), *deck_files(data / "decks"))
    ]
    for read in readers:
        try:
            cards += read()
        except UserError as error:  # An appliance must still start.
            cause = str(error).replace(f"{data / 'decks'}/", "").replace(f"{data}/", "")
            warnings.append(f"I've left out a deck. {cause}")
    replaced = {card.type for card in chosen}
    return (*chosen, *(card for card in cards if card.type not in replaced)), tuple(warnings)


def _own_cards(game: PartyGame[Any]) -> Cards:
    files = sorted(game.folder.glob("*.tsv"))
    return tuple(card for file in files for card in read_deck(file, game.card_types[0]))
