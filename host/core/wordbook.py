"""A game's way in to its lines.toml and phrases.toml, and the choices and asks made from them."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from host.core.lines import Line, Phrasebook
from host.core.phrases import NUMBERS_TO_TWENTY, Keywords
from host.core.prompts import Ask, Choice
from host.core.table import Table
from host.core.wording import Labels


class Wordbook:
    """All that one game says, shows and hears.

    `line` names something for the host to say, and `label` fills in a string from [text].

    >>> from host.games import two_some
    >>> book = Wordbook(Path(two_some.__file__).parent)
    >>> book.line("teach", points=10).key
    'two_some.teach'
    >>> book.label("vote_blue", quirk="parking")
    'Blue: parking'
    >>> book.phrases("length", number="five")
    ('play to five',)
    >>> ready = book.choice("ready")
    >>> ready.label, ready.phrases
    ('Ready', ('ready', "we're ready"))
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.line, self.label = folder, Phrasebook(folder.name), Labels(folder)

    def phrases(self, key: str, /, **slots: str) -> tuple[str, ...]:
        """A list of keywords from phrases.toml, with its slots filled in."""
        listed = self._keywords[key]
        return tuple(phrase.format(**slots) for phrase in listed) if slots else listed

    def choice(self, id: str, *, taught: bool = True, confirm: bool = False) -> Choice:
        """A choice whose label is `choice_ID` in [text], and whose keywords are listed as `ID`."""
        return Choice(id, self.label(f"choice_{id}"), self.phrases(id), taught, confirm=confirm)

    def spoken(self, id: str, *reply: Line) -> Choice:
        """A choice that is understood but never offered. With a `reply`, it changes nothing."""
        return Choice(id, "", self.phrases(id), taught=False, reply=reply)

    def naming(self, table: Table, id: str, key: str, like: str = "", **names: str) -> Choice:
        """A spoken choice such as "Ann is back", whose keywords and sentences are under `key`.

        Each name fills the slot that it is passed as. `like` is another key for the sentences.
        """
        ways = {slot: table.ways_to_name([name]) for slot, name in names.items()}
        return Choice(id, "", self.phrases(key, **names), taught=False).filling(like or key, **ways)

    def numbered(self, id: str, label: str, key: str, number: int, like: str = "") -> Choice:
        """A choice such as "play to five", whose keywords and sentences have a `number` slot."""
        word = NUMBERS_TO_TWENTY[number]
        return Choice(id, label, self.phrases(key, number=word)).filling(like or key, number=[word])

    def joined(self, names: Iterable[str]) -> str:
        """Names as a screen shows a team, with `names_joiner` from [text] between them."""
        return self.label("names_joiner").join(names)

    @cached_property
    def _keywords(self) -> Keywords:
        """A game need not have a phrases.toml, so it is read only when it is first used."""
        return Keywords(self.folder)


def replying(choice: Choice, *lines: Line) -> Choice:
    """The same choice, but the host only says these lines. With none, it is played as usual."""
    return replace(choice, reply=lines)


def quiet_ask(
    key: str,
    kind: str,
    who: tuple[str, ...],
    text: Line,
    choices: Iterable[Choice],
    chosen: str | None = None,
) -> Ask:
    """An ask that the host listens for, but neither puts aloud nor waits for."""
    return Ask(key, kind, who, text, tuple(choices), optional=True, call=(), chosen=chosen)
