"""What is on offer tonight: the games, their ways, the ratings and the sizes of table."""

from collections.abc import Mapping
from typing import Any

from host.core.cards import RATINGS, Rating, within
from host.core.game import PartyGame
from host.core.kit import BoardItem, Choice, Line, Spec, Table
from host.core.phrases import NUMBERS
from host.core.spec import spec_of
from host.core.table import MAX_PLAYERS
from host.core.wording import read_lines
from host.games.lobby import book, label, line

CHILDREN, NO_CHILDREN = book.choice("children"), book.choice("no-children")
COUPLE = 2  # The smallest table.


class Menu:
    def __init__(self, games: Mapping[str, PartyGame[Any]], max_rating: Rating) -> None:
        self.games = games
        self.specs = {name: spec_of(game) for name, game in games.items()}
        self.ratings = [rating for rating in RATINGS if within(rating, max_rating)]

    def spec(self, game: str | None) -> Spec | None:
        return None if game is None else self.specs[game]

    def in_pairs(self, game: str | None) -> bool:
        return game is not None and self.specs[game].in_pairs

    def seating(self, count: int) -> list[Spec]:
        """The games that so many can play."""
        return [spec for spec in self.specs.values() if spec.min_players <= count]

    def game_choices(self) -> tuple[Choice, ...]:
        return tuple(
            Choice(name, game.title, game.phrases).filling(game=game.phrases)
            for name, game in self.games.items()
        )

    def ways(self, game: str | None, table: Table) -> tuple[Choice, ...]:
        """One game's ways, or every game's while none is chosen."""
        games = self.games.values() if game is None else [self.games[game]]
        ways = {way.id: way for each in games for way in each.ways(table)}
        return tuple(way.filling(way=way.phrases) for way in ways.values())

    def game_with(self, way: str, table: Table) -> str:
        return next(name for name in self.games if way in [w.id for w in self.ways(name, table)])

    def pitch(self, game: str, count: int | None = None) -> str:
        pitch = (count == COUPLE and self._text(game, "pitch_couple")) or self._text(game, "pitch")
        return pitch or label("no_pitch", title=self.specs[game].title)

    def way_pitch(self, game: str, way: Choice) -> str:
        return self._text(game, f"way_{way.id}") or label("no_way_pitch", way=way.label)

    def way_name(self, game: str, way: str) -> str:
        """The way's name, as the host says it within a sentence."""
        return self._text(game, f"called_{way}") or way

    def way_keyword(self, way: str) -> str:
        """The word for the way in "switch to quick"."""
        return next(filter(None, (self._text(game, f"keyword_{way}") for game in self.games)), way)

    def game_cards(self, count: int | None) -> tuple[BoardItem, ...]:
        specs = self.specs.values()
        return tuple(BoardItem(s.name, self.pitch(s.name, count), s.title) for s in specs)

    def way_cards(self, game: str, table: Table) -> tuple[BoardItem, ...]:
        ways = (way for way in self.ways(game, table) if way.taught)
        return tuple(
            BoardItem(way.id, self.way_pitch(game, way), self.way_name(game, way.id).capitalize())
            for way in ways
        )

    def _text(self, game: str, key: str) -> str:
        """A line that a game may give the lobby. It is empty if the game has none."""
        wording = read_lines(self.specs[game].folder / "lines.toml").get(key)
        return wording.say[0] if wording and wording.say else ""


def sentence(text: str) -> Line:
    """A line that says a game's own text as it is."""
    return line("sentence", text=text)


def count_choices(seated: int, least: int) -> tuple[Choice, ...]:
    """The numbers that work come first. The rest are understood, so that they can be refused."""
    fitting = range(max(seated, least), MAX_PLAYERS + 1)
    others = [count for count in range(max(seated, 1), len(NUMBERS)) if count not in fitting]

    def choice(count: int, text: str) -> Choice:
        word = NUMBERS[count]
        couples = {} if count % 2 else {"couples": [NUMBERS[count // 2]]}
        plain = Choice(str(count), text, (word, *book.phrases("count", number=word)))
        return plain.filling("count", number=[word], **couples)

    listed = (choice(n, label("count_here", count=n) if n == seated else str(n)) for n in fitting)
    return (*listed, *(choice(n, "") for n in others))
