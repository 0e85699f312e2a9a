"""One description of everyday sentences, for typing and for both recognisers."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from host.core.controls import CONTROL_PHRASES, Control
from host.core.templates import Automaton, Leeway, Option, Slots, Template, Topic, open_books
from host.session.language.moment import Moment
from host.session.language.near_misses import nearest
from host.session.language.topics import CARD_SKIP, Shelf, topics_at

LEEWAY = Leeway(reserved="<reserved>", faint="<faint>", spoiling="<spoiling>")


class Language:
    def __init__(self, books: Mapping[str, Path]) -> None:
        """The folders of "host", "lobby" and each game. Only the host's needs a sentences.toml."""
        self._books = open_books(books)
        self._shelves = {book: Shelf(self._books, book) for book in books}
        self._latest: dict[bool, tuple[Moment, Automaton]] = {}

    def sentences(self, moment: Moment, *, woken: bool) -> Automaton:
        if woken not in self._latest or self._latest[woken][0] != moment:
            topics = tuple(topics_at(moment, self._shelves[moment.book], woken=woken))
            self._latest[woken] = moment, self._automaton(moment, "<sentence>", topics, LEEWAY)
        return self._latest[woken][1]

    def read(self, moment: Moment, text: str, *, woken: bool) -> str | None:
        return self.sentences(moment, woken=woken).read(text)

    def guess(self, moment: Moment, text: str) -> tuple[str, str] | None:
        """A near miss that is worth "six, was that?": its meaning, and a keyword for it."""
        meaning = nearest(self.sentences(moment, woken=False), text)
        keyword = meaning and _keywords(moment).get(meaning)
        return (meaning, keyword) if meaning and keyword else None

    def is_for_the_host(self, moment: Moment, text: str) -> bool:
        """Whether a line that wasn't understood is plainly no side talk, such as "sort of"."""
        keys = ["any.unclear", *([f"{moment.ask.kind}.unclear"] if moment.ask else [])]
        option = Option("unclear", (("phrase", tuple(_keywords(moment).values())),))
        topic = Topic(" | ".join(self._shelves[moment.book].find(*keys)), (option,))
        return bool(
            self._automaton(moment, "<lead>* {clause} <tail>*", (topic,), Leeway()).read(text)
        )

    def _automaton(
        self, moment: Moment, frame: str, topics: tuple[Topic, ...], leeway: Leeway
    ) -> Automaton:
        shelf = self._shelves[moment.book]
        remarks = shelf.find(f"{moment.ask.kind}.remark") if moment.ask else []
        slots: Slots = (
            ("anyone", moment.table.ways_to_name(moment.table.names)),
            ("remark", tuple(map(Template, remarks))),
        )
        return _shared(Automaton(self._books, frame, topics, slots, leeway))


@lru_cache(maxsize=16)
def _shared(automaton: Automaton) -> Automaton:
    """The first of its equals, which has the states that were built before."""
    return automaton


def _keywords(moment: Moment) -> dict[str, str]:
    keywords = {control.value: phrases[0] for control, phrases in CONTROL_PHRASES.items()}
    keywords[CARD_SKIP] = keywords[Control.SKIP_CARD]
    choices = moment.ask.choices if moment.ask else ()
    return keywords | {f"choice:{c.id}": c.phrases[0] for c in choices if c.phrases}
