"""Finds the `term_WORD` lines that explain what a guest has asked about."""

import re
from itertools import pairwise

from host.core.lines import Line, Lines
from host.core.subjects import singular
from host.session.language.lexicon import LEXICON
from host.session.language.sentence import words_of
from host.session.parts import Parts

MOST_TERMS = 2  # In one reply.


def terms_in(said: str, parts: Parts) -> Lines:
    """Two words come before one, this game's terms before another's, and the host's own last."""
    history, has = parts.history, parts.announcer.script.has
    games = [book for book in (history.game.folder.name, *history.games.books) if book != "host"]
    words = [singular(word) for word in words_of(said)]
    for terms in (list(map("_".join, pairwise(words))), words):
        for books in (games, ["host"]):
            lines = ([Line(f"{book}.term_{t}") for book in books] for t in dict.fromkeys(terms))
            if known := tuple(filter(None, (next(filter(has, each), None) for each in lines))):
                return known[:MOST_TERMS]
    return ()


def asks_for_a_term(said: str, parts: Parts, *, missed: bool = False) -> bool:
    """The learned layer can't know a plug-in's words, and may take "what's a ban?" for a ban."""
    pattern = LEXICON.asking_loosely if missed else LEXICON.asking
    return bool(re.fullmatch(pattern, " ".join(words_of(said))) and terms_in(said, parts))
