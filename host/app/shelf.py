"""Gathers the games and their cards."""

from collections.abc import Sequence
from pathlib import Path

from host.config import Config
from host.core.cards import Card, Cards, CardType
from host.core.errors import UserError
from host.decks import deck_files, read_deck
from host.games.lobby.game import Lobby
from host.games.registry import party_games
from host.session.evening import Games


def load_games(config: Config) -> Games:
    offered = party_games(config.two_some, config.mixed_company)
    return Games(Lobby(offered, config.party.max_rating), offered)


def built_in_cards(games: Games) -> Cards:
    files = (file for game in games.offered.values() for file in sorted(game.folder.glob("*.tsv")))
    return tuple(card for file in files for card in read_deck(file))


def load_cards(
    games: Games, data: Path, decks: Sequence[Path], default_type: CardType | None
) -> tuple[Cards, tuple[str, ...]]:
    """The cards, and a warning for each deck in the data folder that had to be left out."""
    chosen = [card for deck in decks for card in read_deck(deck, default_type)]
    cards: list[Card] = list(built_in_cards(games))
    warnings = []
    for file in (*deck_files(data), *deck_files(data / "decks")):
        try:
            cards += read_deck(file)
        except UserError as error:  # An appliance must still start.
            warnings.append(f"I've left out a deck. {str(error).replace(f'{file.parent}/', '')}")
    replaced = {card.type for card in chosen}
    return (*chosen, *(card for card in cards if card.type not in replaced)), tuple(warnings)
