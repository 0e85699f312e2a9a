"""Tries all of a game that the host touches while nobody is playing it.

The config, the decks, the lobby and the voice draw on every game at once, so a fault in any of
this would stop the others too. A fault in the rules costs only a move of that game.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

from host.core import examples
from host.core.base_game import BaseGame
from host.core.data_files import LANGUAGE
from host.core.dealt import DealtState
from host.core.phrases import Keywords
from host.core.prompts import Choice
from host.core.spec import Spec
from host.core.table import MAX_PLAYERS, Table
from host.core.templates import open_books
from host.core.text import fold
from host.core.wording import read_lines

PACKAGE = Path(__file__).parent
SHARED_BOOKS = {"host": LANGUAGE / "party", "lobby": PACKAGE / "games" / "lobby"}
# A game can't be named after a section or property of the config, or a book of lines.
RESERVED = {"party", "speech", "web", "buttons", "folders", "data_folder", "models_folder"}
RESERVED |= {"kit", *SHARED_BOOKS}
PLAIN_FIELDS = ("name", "title", "cards", "phrases", "min_players", "ways", "version")


def vet(game: Any, others: Sequence[Spec]) -> None:
    """Raises, with the cause, unless the game can be offered beside the others."""
    if not (isinstance(game, type) and issubclass(game, BaseGame)):
        raise TypeError("its entry point must name a subclass of BaseGame")
    spec = game.spec
    _vet_names(spec, others)
    read_lines(spec.folder / "lines.toml")
    if spec.folder.is_relative_to(PACKAGE):
        return  # The tests try the rest of ours, and every start would pay for it.
    _vet_spec(spec)
    _vet_sentences(spec, others)
    offered = game(spec.settings())
    for count in range(MAX_PLAYERS + 1):
        table = Table.of(f"Guest {number}" for number in range(count))
        _vet_type("what ways() returns", offered.ways(table), tuple[Choice, ...])


def _vet_names(spec: Spec, others: Sequence[Spec]) -> None:
    if not spec.section.isidentifier():
        raise ValueError(f"its name, '{spec.name}', must be like most-likely: no spaces or dots")
    if re.search(r"[.\s]", spec.folder.name):
        raise ValueError(f"its folder, '{spec.folder.name}', has a space or a dot in its name")
    taken = {name for other in others for name in (other.section, other.folder.name)}
    if clash := {spec.section, spec.folder.name} & (taken | RESERVED):
        raise ValueError(f"the name {clash.pop()} is taken")


def _vet_spec(spec: Spec) -> None:
    types = get_type_hints(Spec)
    for field in PLAIN_FIELDS:
        _vet_type(f"its spec's {field}", getattr(spec, field), types[field])
    if not spec.cards:
        raise ValueError("its spec names no type of card")
    for kind in spec.cards:
        re.compile(kind.shape)
    names = [word for kind in spec.cards for word in (kind.name, kind.label, *kind.words)]
    if not all(map(fold, (spec.title, *spec.phrases, *names))):
        raise ValueError("its spec has a blank title, phrase or name for a card")
    if spec.min_players > MAX_PLAYERS:
        raise ValueError(f"its min_players is more than the {MAX_PLAYERS} that a table seats")
    if not issubclass(spec.state_type, DealtState):
        raise TypeError("its state_type must be a subclass of DealtState")
    if not (issubclass(spec.settings, msgspec.Struct) and spec.settings.__struct_config__.frozen):
        raise TypeError("its settings must be a msgspec Struct with frozen=True")
    msgspec.convert({}, spec.settings)  # As the config does.


def _vet_sentences(spec: Spec, others: Sequence[Spec]) -> None:
    folder = spec.folder
    if (folder / "phrases.toml").exists():
        Keywords(folder)
    games = {each.folder.name: each.folder for each in (*others, spec)}
    open_books(SHARED_BOOKS | games).check(folder.name)
    examples.check(folder)


def _vet_type(what: str, value: object, wanted: Any) -> None:
    """Checks a value's type. A Struct doesn't, so a forgotten comma would go unnoticed."""
    try:
        msgspec.convert(msgspec.to_builtins(value), wanted)
    except msgspec.ValidationError as error:
        raise TypeError(f"{what}: {error}") from None
