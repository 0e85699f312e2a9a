"""What a game declares about itself. Config, decks, the lobby and the pages derive from this."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from host.core.cards import CardType
from host.core.game import GameState, PartyGame
from host.core.lines import Phrasebook
from host.core.prompts import Choice
from host.core.table import Table
from host.core.views import Layout


class NoSettings(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class CardKind(Struct, frozen=True):
    """A type of card, such as a Quirk."""

    name: CardType
    label: str  # Its name, as screens write it.
    words: tuple[str, ...] = ()  # What else a deck may call it, besides its name and that plus "s".
    needed: int = 1  # The fewest that a game can go on with. A ban never leaves fewer.
    pile_size: int = 100  # Every saved state holds the piles, so only this many are dealt.
    shape: str = ""  # A pattern that its text fits. Decks guess a type by it, and warn of misfits.
    advice: str = ""  # What `deck check` says of a card that doesn't fit.


class Spec(Struct, frozen=True, kw_only=True):
    name: str  # As typed on the command line. Its section in config.toml has _ for -.
    title: str
    folder: Path  # Holds lines.toml, phrases.toml, sentences.toml and the decks.
    state_type: type[GameState]
    cards: tuple[CardKind, ...]  # The first is assumed for a deck that names none.
    phrases: tuple[str, ...] = ()  # What guests call the game. If empty, they use its title.
    settings: type[Struct] = NoSettings
    min_players: int = 2
    asks_rating: bool = True
    ways: tuple[Choice, ...] = ()
    in_pairs: bool = False  # The lobby then settles who partners whom.
    lengths: range = range(0)  # The totals that a table may play to.
    layouts: Mapping[str, Layout] = field(default_factory=dict)  # By step. The default is "card".
    version: int = 1  # The saved state's version. See `BaseGame.migrate`.

    @property
    def section(self) -> str:
        return self.name.replace("-", "_")

    @property
    def line(self) -> Phrasebook:
        return Phrasebook(self.folder.name)


def spec_of(game: PartyGame[Any]) -> Spec:
    """A game that satisfies `PartyGame` by hand has no spec, so one is made from its attributes."""
    spec: Spec | None = getattr(game, "spec", None)
    return spec or Spec(
        name=game.name,
        title=game.title,
        folder=game.folder,
        state_type=game.state_type,
        cards=tuple(CardKind(name, name.title()) for name in game.card_types),
        phrases=game.phrases,
        min_players=game.min_players,
        asks_rating=game.asks_rating,
        ways=game.ways(Table()),
    )
