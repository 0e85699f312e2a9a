"""What a whole sentence amounts to, where its parts taken one by one would miss the point.

These rules overrule the templates and the learned layer. The words that they look for are data:
the `[cues]` in phrases.toml, and the `asking` patterns in lexicon.toml.
"""

import re

from host.core.cards import RATINGS
from host.core.controls import Control
from host.session.dialogue.meanings import Meaning, Sort
from host.session.dialogue.mentions import games_in, mentions, other_games_in, terms_in
from host.session.language.lexicon import LEXICON
from host.session.language.quantities import seconds_in, total_in
from host.session.language.sentence import words_of
from host.session.output.script import Script
from host.session.state import History


def _request(name: str) -> Meaning:
    return Meaning(Sort.STANDING, name, "table")


STOP, LAST_ROUND = (Meaning(Sort.CONTROL, c.value) for c in (Control.STOP, Control.LAST_ROUND))
DEADLINE, TOTAL = _request("deadline"), _request("length")
EXTRA_ROUNDS, ROUNDS_TO_GO = _request("extra-rounds"), _request("rounds-to-go")
LENGTHS = {LAST_ROUND, DEADLINE, TOTAL, EXTRA_ROUNDS, ROUNDS_TO_GO, _request("rounds-in-all")}
RULES, REPEAT = (Meaning(Sort.CONTROL, c.value) for c in (Control.RULES, Control.REPEAT))
EXPLAIN = RULES._replace(where="term")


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
