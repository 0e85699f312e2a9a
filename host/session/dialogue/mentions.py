"""What a sentence mentions in passing: a game, or one of the cues in phrases.toml."""

from typing import Any

from host.core.data_files import LANGUAGE
from host.core.game import PartyGame
from host.core.phrases import Keywords
from host.core.templates import Automaton, Leeway, Option, Topic, open_books
from host.session.games import Games
from host.session.language.sentence import words_of

CUES = Keywords(LANGUAGE / "party")
LONGEST_NAME = 4  # In words.


def mentions(said: str, cue: str) -> bool:
    return not _runs(said).isdisjoint(CUES[f"cues.{cue}"])


def games_in(said: str, games: Games) -> list[PartyGame[Any]]:
    """By a keyword, or by whatever a game's sentences.toml says that it is called."""
    runs = _runs(said)
    books = open_books({name: folder for name, folder in games.books.items() if name != "kit"})

    def is_named(game: PartyGame[Any]) -> bool:
        if not runs.isdisjoint(" ".join(words_of(phrase)) for phrase in game.phrases):
            return True
        entry = f"{game.folder.name}.called.{game.name}"
        if entry not in books:
            return False
        topic = Topic(f"<{entry}>", (Option(game.name),))
        return any(map(Automaton(books, "{clause}", (topic,), (), Leeway()).read, runs))

    return list(filter(is_named, games.offered.values()))


def other_games_in(said: str, games: Games, playing: str) -> list[PartyGame[Any]]:
    named = games.offered.values() if mentions(said, "other_game") else games_in(said, games)
    return [game for game in named if game.name != playing]


def _runs(said: str) -> set[str]:
    words = words_of(said)
    lengths = range(1, LONGEST_NAME + 1)
    return {" ".join(words[at : at + n]) for at in range(len(words)) for n in lengths}
