"""What is on offer tonight: the games, their ways and the ratings, and a sentence on each."""

from collections.abc import Mapping
from typing import Any

from host.core.cards import RATINGS, Rating, within
from host.core.game import PartyGame
from host.core.lines import Line, Lines
from host.core.prompts import Choice
from host.core.spec import Spec, spec_of
from host.core.table import Table
from host.core.views import BoardItem
from host.core.wording import read_lines
from host.games.lobby.state import label, line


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
        pitch = (count == 2 and self._text(game, "pitch_couple")) or self._text(game, "pitch")
        return pitch or label("no_pitch", title=self.specs[game].title)

    def way_pitch(self, game: str, way: Choice) -> str:
        return self._text(game, f"way_{way.id}") or f"{way.label}."

    def way_name(self, game: str, way: str) -> str:
        """As it is said within a sentence."""
        return self._text(game, f"called_{way}") or way

    def game_cards(self, count: int | None) -> tuple[BoardItem, ...]:
        specs = self.specs.values()
        return tuple(
            BoardItem(spec.name, self.pitch(spec.name, count), spec.title) for spec in specs
        )

    def way_cards(self, game: str, table: Table) -> tuple[BoardItem, ...]:
        ways = (way for way in self.ways(game, table) if way.taught)
        return tuple(
            BoardItem(way.id, self.way_pitch(game, way), self.way_name(game, way.id).capitalize())
            for way in ways
        )

    def rating_pitches(self) -> Lines:
        return tuple(line(f"pitch_{rating}") for rating in self.ratings)

    def _text(self, game: str, key: str) -> str:
        wording = read_lines(self.specs[game].folder / "lines.toml").get(key)
        return wording.say[0] if wording and wording.say else ""


def sentence(text: str) -> Line:
    return line("sentence", text=text)


def read_out(cards: tuple[BoardItem, ...]) -> Lines:
    return tuple(sentence(card.text) for card in cards)
