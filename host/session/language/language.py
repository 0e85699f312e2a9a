"""Gives each moment its templates and its learned layer, for typing and both recognisers."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from host.core.templates import Automaton, Leeway, Option, Slots, Template, Topic, open_books
from host.session.language.moment import PartyMoment
from host.session.language.topics import GameBooks, topics_at
from host.session.language.understanding import LearnedLayer

LEEWAY = Leeway(reserved="<reserved>", faint="<faint>", spoiling="<spoiling>")


class Language:
    def __init__(self, books: Mapping[str, Path], encoder: Path | None = None) -> None:
        """`books` has the folders of "host", "lobby" and each game."""
        self._folders, self._encoder = tuple(sorted(books.items())), encoder
        self._books = open_books(books)
        self._game_books = {book: GameBooks(self._books, book) for book in books}
        self._latest: dict[bool, tuple[PartyMoment, Automaton]] = {}
        self._understanding: LearnedLayer | None = None

    def sentences(self, moment: PartyMoment, *, woken: bool) -> Automaton:
        """The templates: short forms that are taken exactly, and that a recogniser listens for."""
        if woken not in self._latest or self._latest[woken][0] != moment:
            topics = topics_at(moment, self._game_books[moment.book], woken=woken)
            self._latest[woken] = moment, self._automaton(moment, "<sentence>", topics, LEEWAY)
        return self._latest[woken][1]

    def understanding(self, moment: PartyMoment) -> LearnedLayer:
        """The learned layer reads whatever the templates do not."""
        if self._understanding is None or self._understanding.moment != moment:
            no_answers = self._no_answers(moment)
            self._understanding = LearnedLayer(self._folders, self._encoder, moment, no_answers)
        return self._understanding

    def _no_answers(self, moment: PartyMoment) -> Automaton:
        """The templates that say that a line is "side-talk" or "unclear"."""
        books, kind = self._game_books[moment.book], moment.ask.kind if moment.ask else "any"
        found = {key: books.find(f"any.{key}", f"{kind}.{key}") for key in ("side-talk", "unclear")}
        topics = (Topic(" | ".join(entries), (Option(key),)) for key, entries in found.items())
        return self._automaton(moment, "<lead>* {clause} <tail>*", topics, Leeway())

    def _automaton(
        self, moment: PartyMoment, frame: str, topics: Iterable[Topic], leeway: Leeway
    ) -> Automaton:
        books = self._game_books[moment.book]
        remarks = books.find(f"{moment.ask.kind}.remark") if moment.ask else []
        slots: Slots = (
            ("anyone", moment.table.ways_to_name(moment.table.names)),
            ("remark", tuple(map(Template, remarks))),
        )
        return _shared(Automaton(self._books, frame, tuple(topics), slots, leeway))


@lru_cache(maxsize=16)
def _shared(automaton: Automaton) -> Automaton:
    """An equal automaton that was made earlier, if any, since its states are already built."""
    return automaton
