"""Who and what a sentence is about, and whether that fits a choice's slots."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from host.core.resemblance import resemblance
from host.core.table import Table
from host.session.language.lexicon import LEXICON
from host.session.language.quantities import VALUES, number_in
from host.session.language.sentence import Sentence, words_of

NAMED_CHANCE = 0.5  # The chance from which a word is taken for someone who is meant.
LEAST_RESEMBLANCE = 0.66  # A name that sounds this much like a player's is theirs, misheard.
PEOPLE = {"name", "by", "target", "one", "other"}  # The slots that players fill.
EXCEPTING = {"failed", "all-but"}  # "We all managed, just not Ben" is about Ben.

Slots = Mapping[str, tuple[str, ...]]


class Details:
    def __init__(
        self, sentence: Sentence, kind: str, roles: list[dict[str, float]], table: Table
    ) -> None:
        self._sentence, self._kind, self._roles, self._table = sentence, kind, roles, table
        self._text = " ".join(sentence.words)

    def fit(self, slots: Slots) -> bool:
        return all(self._fills(slot, values) for slot, values in slots.items())

    @property
    def names_anyone(self) -> bool:
        return bool(self._players or self.stranger)

    def is_about(self, names: Sequence[str]) -> bool:
        return any(name in names for name in self._meant)

    def lacks_a_player(self, slots: Slots) -> bool:
        return len(self._meant) < len(slots.keys() & PEOPLE)

    @cached_property
    def newcomers(self) -> tuple[str, ...]:
        """The names that are meant, and are not yet a player's."""
        taken = {" ".join(words_of(name)) for name in self._table.names}
        said = zip(self._sentence.said, self._roles, strict=True)
        names = (word for word, role in said if role["NAME"] >= NAMED_CHANCE)
        return tuple(dict.fromkeys(name.title() for name in names if name not in taken))

    @cached_property
    def stranger(self) -> str | None:
        """Someone who is meant, by a name that no player goes by."""
        unknown = (at for at in self._meant_places if at not in self._players)
        return next((self._sentence.said[at].title() for at in unknown), None)

    @cached_property
    def _meant_places(self) -> list[int]:
        return [
            at
            for at, role in enumerate(self._roles)
            if role["NAME"] + role["TARGET"] > max(role["OTHER"], role[""])
            and not self._is_ruled_out(at)
        ]

    def _is_ruled_out(self, at: int) -> bool:
        before = " ".join(self._sentence.said[:at])
        denied = re.search(rf"\b(?:{LEXICON.ruling_out})$", before)
        return bool(denied) and self._kind not in EXCEPTING

    @cached_property
    def _players(self) -> dict[int, str]:
        players = dict(self._sentence.players)
        for at in self._meant_places:
            word = self._sentence.said[at]
            if at not in players and word not in LEXICON.kin and (name := self._sounds_like(word)):
                players[at] = name
        return dict(sorted(players.items()))

    @cached_property
    def _meant(self) -> list[str]:
        named = (self._players[at] for at in self._meant_places if at in self._players)
        return list(dict.fromkeys(named))

    @cached_property
    def _ends(self) -> tuple[str | None, str | None]:
        """The player who acts, and the player who is aimed at."""
        aimed = {
            self._players[at]: self._roles[at]["TARGET"] - self._roles[at]["NAME"]
            for at in self._meant_places
            if at in self._players
        }
        ranked = sorted(aimed, key=lambda name: aimed[name])
        if len(ranked) == 1:
            return (None, ranked[0]) if aimed[ranked[0]] > 0 else (ranked[0], None)
        return (ranked[0], ranked[-1]) if ranked else (None, None)

    def _sounds_like(self, word: str) -> str | None:
        alike = [name for name in self._table.names if resemblance(word, name) >= LEAST_RESEMBLANCE]
        return alike[0] if len(alike) == 1 else None

    def _fills(self, slot: str, values: Sequence[str]) -> bool:
        match slot:
            case "name":
                return any(name in values for name in self._meant[:1])
            case "one" | "other":
                return len(self._meant) > 1 and any(name in values for name in self._meant[:2])
            case "by" | "target":
                return self._ends[slot == "target"] in values
            case "old":
                return any(name in values for name in self._players.values())
            case "team":
                return set(self._meant) <= set(values)
            case "affirmed":
                return not LEXICON.negations & set(self._text.replace("'", "").split())
            case "newcomer":
                return bool(self.newcomers)
            case "number":
                return number_in(self._text) in (VALUES.get(word) for word in values)
            case "thing":
                said = f" {' '.join(self._sentence.said)} "
                return any(f" {' '.join(words_of(value))} " in said for value in values)
        return True
