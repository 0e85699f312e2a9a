"""What a sentence mentions in passing, and how that changes what it was taken to mean.

`plain_question`, `asks_for_a_term` and `intended` overrule the templates and the learned layer.
Their words are data: the `[cues]` in phrases.toml, and the `asking` patterns in lexicon.toml.
"""

import re
from functools import partial
from itertools import pairwise
from typing import Any

from host.core.cards import RATINGS
from host.core.controls import Control
from host.core.game import PartyGame
from host.core.lines import Line, Lines
from host.core.subjects import singular
from host.core.templates import Automaton, Leeway, Option, Topic, open_books
from host.session.dialogue.meanings import Meaning, Sort
from host.session.games import Games
from host.session.language.lexicon import LEXICON
from host.session.language.quantities import seconds_in, total_in
from host.session.language.sentence import words_of
from host.session.output.script import Script
from host.session.state import History
from host.session.wording import keywords

LONGEST_MENTION_WORDS = 4
MOST_TERMS_TOLD = 2

STOP = Meaning(Sort.CONTROL, Control.STOP.value)
LAST_ROUND = Meaning(Sort.CONTROL, Control.LAST_ROUND.value)
REPEAT = Meaning(Sort.CONTROL, Control.REPEAT.value)
RULES = Meaning(Sort.CONTROL, Control.RULES.value)
EXPLAIN = RULES._replace(where="term")
_request = partial(Meaning, Sort.STANDING, where="table")
DEADLINE, TOTAL = _request("deadline"), _request("length")
EXTRA_ROUNDS, ROUNDS_TO_GO = _request("extra-rounds"), _request("rounds-to-go")
LENGTHS = {LAST_ROUND, DEADLINE, TOTAL, EXTRA_ROUNDS, ROUNDS_TO_GO, _request("rounds-in-all")}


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


def asks_for_a_term(said: str, history: History, script: Script, *, missed: bool = False) -> bool:
    """The learned layer can't know a plug-in's words, and may take "what's a ban?" for a ban."""
    pattern = LEXICON.asking_loosely if missed else LEXICON.asking
    return bool(re.fullmatch(pattern, " ".join(words_of(said))) and terms_in(said, history, script))


def plain_question(said: str, history: History) -> Meaning | None:
    """Finds a question that may be taken for a choice, say because it has a game's name in it."""
    if mentions(said, "who_won") and games_in(said, history.games):
        return _request("champions")
    if mentions(said, "unready") and history.playing:
        return REPEAT
    how_long = mentions(said, "how_long")
    # Every answer comes this way, so games are looked for only in what may be such a question.
    if history.in_lobby or not (how_long or mentions(said, "how_it_goes")):
        return None
    if not other_games_in(said, history):
        return None
    return _request("duration") if how_long else RULES


def intended(said: str, meanings: list[Meaning], history: History) -> list[Meaning]:
    meanings = [_about_another_game(said, _gentler(said, m, history), history) for m in meanings]
    return _total_and_time(said, _stopping_later(meanings), history)


def _stopping_later(meanings: list[Meaning]) -> list[Meaning]:
    """In "two more rounds, then we'll stop", the stopping is only when the game is to end."""
    if STOP not in meanings or not any(map(_is_length, meanings)):
        return meanings
    return [ROUNDS_TO_GO if each == EXTRA_ROUNDS else each for each in meanings if each != STOP]


def _total_and_time(said: str, meanings: list[Meaning], history: History) -> list[Meaning]:
    """Takes both halves of "play to three, we've got five minutes", whichever was understood."""
    if not (all(map(_is_length, meanings)) and mentions(said, "total") and seconds_in(said)):
        return meanings
    if not (total := total_in(said)):
        return meanings
    return [Meaning(Sort.STANDING, str(total), "length") if history.in_lobby else TOTAL, DEADLINE]


def _gentler(said: str, meaning: Meaning, history: History) -> Meaning:
    """Asking for gentler cards goes one rating down, and not straight to the mildest."""
    rated = (meaning.sort, meaning.where) == (Sort.STANDING, "rating")
    if not rated or not mentions(said, "gentler") or mentions(said, "mildest"):
        return meaning
    now = RATINGS.index(history.rating)
    can_step_down = now and meaning.id in RATINGS[: now + 1]
    return meaning._replace(id=RATINGS[now - 1]) if can_step_down else meaning


def _about_another_game(said: str, meaning: Meaning, history: History) -> Meaning:
    """A game's own queries know nothing of any other."""
    is_query = meaning.where == "query" and not history.in_lobby
    return RULES if is_query and other_games_in(said, history) else meaning


def _is_length(meaning: Meaning) -> bool:
    return meaning in LENGTHS or meaning.where == "length"
