"""What a whole breath amounts to, where its parts taken one by one would miss the point."""

from host.core.cards import RATINGS
from host.core.controls import Control
from host.session.dialogue.meanings import Meaning, Sort
from host.session.dialogue.mentions import games_in, mentions, other_games_in
from host.session.language.quantities import seconds_in, total_in
from host.session.state.history import History


def _request(name: str) -> Meaning:
    return Meaning(Sort.STANDING, name, "table")


STOP, LAST_ROUND = (Meaning(Sort.CONTROL, c.value) for c in (Control.STOP, Control.LAST_ROUND))
DEADLINE, TOTAL = _request("deadline"), _request("length")
EXTRA_ROUNDS, ROUNDS_TO_GO = _request("extra-rounds"), _request("rounds-to-go")
LENGTHS = {LAST_ROUND, DEADLINE, TOTAL, EXTRA_ROUNDS, ROUNDS_TO_GO, _request("rounds-in-all")}
RULES, REPEAT = (Meaning(Sort.CONTROL, c.value) for c in (Control.RULES, Control.REPEAT))


def plain_question(said: str, history: History) -> Meaning | None:
    """Whatever else the line was taken for, since a game's name in it can look like a choice."""
    if mentions(said, "who_won") and games_in(said, history.games):
        return _request("champions")
    if mentions(said, "unready") and history.playing:
        return REPEAT
    how_long = mentions(said, "how_long")
    # Every answer comes this way, so games are looked for only in what may be such a question.
    if history.in_lobby or not (how_long or mentions(said, "how_it_goes")):
        return None
    if not other_games_in(said, history.games, history.step.game):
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
    """As in "play to three, we've only got five minutes", whichever half was understood."""
    if not (all(map(_is_length, meanings)) and mentions(said, "total") and seconds_in(said)):
        return meanings
    if not (total := total_in(said)):
        return meanings
    return [Meaning(Sort.STANDING, str(total), "length") if history.in_lobby else TOTAL, DEADLINE]


def _gentler(said: str, meaning: Meaning, history: History) -> Meaning:
    rated = (meaning.sort, meaning.where) == (Sort.STANDING, "rating")
    if not rated or not mentions(said, "gentler") or mentions(said, "mildest"):
        return meaning
    now = RATINGS.index(history.rating)
    return (
        meaning._replace(id=RATINGS[now - 1])
        if now and meaning.id in RATINGS[: now + 1]
        else meaning
    )


def _about_another_game(said: str, meaning: Meaning, history: History) -> Meaning:
    """A game's own queries know nothing of any other."""
    if meaning.where != "query" or history.in_lobby:
        return meaning
    elsewhere = other_games_in(said, history.games, history.step.game)
    return RULES if elsewhere else meaning


def _is_length(meaning: Meaning) -> bool:
    return meaning in LENGTHS or meaning.where == "length"
