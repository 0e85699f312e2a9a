"""The words by which the details of a sentence are found. lexicon.toml explains each field."""

from msgspec import Struct

from host.core.data_files import LANGUAGE, read_record


class Lexicon(Struct, frozen=True, forbid_unknown_fields=True):
    player: str
    thing: str
    places: tuple[str, ...]
    last: str
    around_a_subject: tuple[str, str]
    articles: frozenset[str]
    negations: frozenset[str]
    others: frozenset[str]
    joiners: frozenset[str]
    either: str
    asking: str
    asking_loosely: str
    kin: frozenset[str]
    tens: tuple[str, ...]
    half: tuple[str, ...]
    ordinals: dict[str, str]
    homophones: dict[str, str]
    counted: frozenset[str]
    speaker: str
    couples: frozenset[str]
    one_more: frozenset[str]
    not_players: frozenset[str]
    adding: str
    afresh: str
    aside: str
    in_all: str
    second_thought: str
    ruling_out: str
    time: str
    between_times: str
    bare_minutes: str
    rounds: str
    idioms: dict[str, str]
    groups: dict[str, int]
    units: dict[str, int]


LEXICON = read_record(LANGUAGE / "party" / "lexicon.toml", Lexicon)
