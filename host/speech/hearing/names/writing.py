"""Decides from a recogniser's guesses whether a name was given, and how to write it."""

from collections.abc import Iterable, Sequence

import numpy as np

from host.core.names import first_name_like, is_first_name, name_in, names_in
from host.core.resemblance import resemblance
from host.core.text import fold
from host.speech.hearing.recognisers.guesses import Guess


class Score:
    """In nats, added to a guess's log-probability."""

    LISTED = 2.5  # For a real first name.
    RESPELT = 1.5  # For one that only sounds like the guess: Priya for "Pria".
    EACH_FURTHER_WORD = -1.0  # Two unknown words are more often talk than a name.
    WEAKEST = -5.0  # With nothing better, the guest is asked again.
    KEPT_BEHIND = 5.0


MOST_SPELLINGS = 5
LEAST_RESEMBLANCE = 0.5  # Of any other spelling to the first.


def spellings_in(guesses: Sequence[Guess]) -> tuple[str, ...]:
    """Likeliest first. There are none if it was more likely other talk, or too unclear."""
    scores: dict[str, float] = {}
    talk = []
    for text, score in guesses:
        if name := name_in(text):
            for spelling, bonus in _ways_to_write(name):
                scores[spelling] = _sum([scores.get(spelling, -np.inf), score + bonus])
        else:
            talk.append(score)
    ranked = sorted(scores, key=lambda spelling: -scores[spelling])
    if not ranked or _sum(scores.values()) < max(Score.WEAKEST, _sum(talk)):
        return ()
    kept: dict[str, str] = {}
    for spelling in ranked:
        near = scores[spelling] >= scores[ranked[0]] - Score.KEPT_BEHIND
        if near and resemblance(spelling, ranked[0]) >= LEAST_RESEMBLANCE:
            kept.setdefault(fold(spelling).replace(" ", ""), spelling)
    return tuple(kept.values())[:MOST_SPELLINGS]


def list_in(guesses: Sequence[Guess]) -> tuple[str, ...]:
    """The names in "Ann, Ben and Cat". There are none unless the likeliest guess is a list."""
    if not (guesses and names_in(guesses[0].text)):
        return ()
    lists = ((names_in(text), score) for text, score in guesses)
    written = [(tuple(map(_as_listed, names)), score) for names, score in lists if names]
    return max(written, key=lambda each: each[1] - Score.LISTED * _unlisted(each[0]))[0]


def _as_listed(name: str) -> str:
    return name if is_first_name(name) else first_name_like(name) or name


def _unlisted(names: Iterable[str]) -> int:
    return sum(not is_first_name(name) for name in names)


def _ways_to_write(name: str) -> list[tuple[str, float]]:
    words = name.split()
    unknown = _unlisted(words[1:])
    if is_first_name(name):
        return [(name, Score.LISTED * (not unknown) + Score.EACH_FURTHER_WORD * unknown)]
    ways = [(name, Score.EACH_FURTHER_WORD * (len(words) - 1))]
    listed = first_name_like(name)
    return [*ways, (listed, Score.RESPELT)] if listed else ways


def _sum(scores: Iterable[float]) -> float:
    return float(np.logaddexp.reduce([-np.inf, *scores]))
