"""The few words that the details in a sentence are found by. They are data, in lexicon.toml."""

import tomllib

import msgspec
from msgspec import Struct

from host.core.data_files import LANGUAGE


class Lexicon(Struct, frozen=True, forbid_unknown_fields=True):
    articles: frozenset[str]
    negations: frozenset[str]
    others: frozenset[str]
    joiners: frozenset[str]
    either: str
    asking: str
    asking_loosely: str
    kin: frozenset[str]
    tens: tuple[str, ...]
    ordinals: dict[str, str]
    homophones: dict[str, str]
    counted: frozenset[str]
    groups: dict[str, int]
    units: dict[str, int]
    couples: frozenset[str]
    one_more: frozenset[str]
    not_players: frozenset[str]
    second_thought: str
    ruling_out: str
    afresh: str
    aside: str
    in_all: str
    rounds: str
    idioms: dict[str, str]


LEXICON = msgspec.convert(
    tomllib.loads((LANGUAGE / "party" / "lexicon.toml").read_text(encoding="utf-8")), Lexicon
)
