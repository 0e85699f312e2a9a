"""What a sentence mentions in passing: a game, a term, or one of the cues in phrases.toml."""

from itertools import pairwise
from typing import Any

from host.core.game import PartyGame
from host.core.lines import Line, Lines
from host.core.subjects import singular
from host.core.templates import Automaton, Leeway, Option, Topic, open_books
from host.session.games import Games
from host.session.language.sentence import words_of
from host.session.output.script import Script
from host.session.state import History
from host.session.wording import keywords

LONGEST_MENTION_WORDS = 4
MOST_TERMS_TOLD = 2


def mentions(said: str, cue: str) -> bool:
    return not _runs(said).isdisjoint(keywords[f"cues.{cue}"])


def games_in(said: str, games: Games) -> list[PartyGame[Any]]:
    """A game is named by a keyword, or by whatever its sentences.toml says that it is called."""
    runs = _runs(said)
    books = open_books(games.sentence_books)

    def is_named(game: PartyGame[Any]) -> bool:
        if not runs.isdisjoint(" ".join(words_of(phrase)) for phrase in game.phrases):
            return True
        entry = f"{game.folder.name}.called.{game.name}"
        if entry not in books:
            return False
        topic = Topic(f"<{entry}>", (Option(game.name),))
        return any(map(Automaton(books, "{clause}", (topic,), (), Leeway()).read, runs))

    return list(filter(is_named, games.offered.values()))


def other_games_in(said: str, history: History) -> list[PartyGame[Any]]:
    games = history.games
    named = games.offered.values() if mentions(said, "other_game") else games_in(said, games)
    return [game for game in named if game.name != history.step.game]


def terms_in(said: str, history: History, script: Script) -> Lines:
    """Finds the `term_WORD` lines that explain what a guest has asked about.

    Two words come before one, this game's terms before another's, and the host's own last.
    """
    games = [book for book in (history.game.folder.name, *history.games.books) if book != "host"]
    words = [singular(word) for word in words_of(said)]
    for terms in (list(map("_".join, pairwise(words))), words):
        for books in (games, ["host"]):
            lines = ([Line(f"{book}.term_{t}") for book in books] for t in dict.fromkeys(terms))
            if found := tuple(known[0] for each in lines if (known := script.known(*each))):
                return found[:MOST_TERMS_TOLD]
    return ()


def _runs(said: str) -> set[str]:
    words = words_of(said)
    lengths = range(1, LONGEST_MENTION_WORDS + 1)
    return {" ".join(words[at : at + n]) for at in range(len(words)) for n in lengths}
