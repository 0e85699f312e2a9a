"""What a game wants said. The wording lives in each game's lines.toml, apart from the rules."""

from collections.abc import Iterable

from msgspec import Struct

from host.core.views import Reveal


class Who(Struct, frozen=True):
    """Players in a line. They stay apart from its words so that name clips can be played."""

    names: tuple[str, ...]


class Line(Struct, frozen=True, omit_defaults=True):
    key: str
    words: dict[str, "str | int | Who | tuple[Line, ...]"] = {}
    reveal: Reveal | None = None  # Screens turn it over as this line starts.

    def showing(self, reveal: Reveal) -> "Line":
        return Line(self.key, self.words, reveal)


Lines = tuple[Line, ...]
Word = str | int | Who | Lines  # Nested lines are read as a list: "a, b and c".


class Phrasebook:
    """Makes the lines of one lines.toml: `line = Phrasebook("lobby")`, then `line("hello")`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, key: str, /, who: Iterable[str] | None = None, **words: Word) -> Line:
        if who is not None:
            words["who"] = Who(tuple(who))
        return Line(f"{self._name}.{key}", words)
