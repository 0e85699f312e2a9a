"""Decides from a recogniser's guesses whether a name was given, and how to write it."""

from collections.abc import Iterable, Sequence

import numpy as np

from host.core.names import first_name_like, is_first_name, name_in, names_in
from host.core.resemblance import resemblance
from host.core.text import fold
from host.speech.hearing.names.rules import NameRules
from host.speech.hearing.recognisers.guesses import Guess


def spellings_in(guesses: Sequence[Guess], rules: NameRules) -> tuple[str, ...]:
    """Gives the likeliest first, or none if the clip was more likely talk or was too unclear."""
    scores: dict[str, float] = {}
    talk = []
    for text, score in guesses:
        if name := name_in(text):
            for spelling, bonus in _ways_to_write(name, rules):
                scores[spelling] = _sum([scores.get(spelling, -np.inf), score + bonus])
        else:
            talk.append(score)
    ranked = sorted(scores, key=lambda spelling: -scores[spelling])
    if not ranked or _sum(scores.values()) < max(rules.weakest_nats, _sum(talk)):
        return ()
    kept: dict[str, str] = {}
    for spelling in ranked:
        if resemblance(spelling, ranked[0]) >= rules.spelling_resemblance:
            kept.setdefault(fold(spelling).replace(" ", ""), spelling)
    return tuple(kept.values())[: rules.most_spellings]


def list_in(guesses: Sequence[Guess], rules: NameRules) -> tuple[str, ...]:
    """Gives the names in "Ann, Ben and Cat", or none unless the likeliest guess is a list."""
    if not (guesses and names_in(guesses[0].text)):
        return ()
    lists = ((names_in(text), score) for text, score in guesses)
    written = [(tuple(map(_as_listed, names)), score) for names, score in lists if names]
    return max(written, key=lambda each: each[1] - rules.listed_nats * _unlisted(each[0]))[0]


def _as_listed(name: str) -> str:
    return name if is_first_name(name) else first_name_like(name) or name


def _unlisted(names: Iterable[str]) -> int:
    return sum(not is_first_name(name) for name in names)


def _ways_to_write(name: str, rules: NameRules) -> list[tuple[str, float]]:
    if is_first_name(name):
        return [(name, 0.0 if _unlisted(name.split()[1:]) else rules.listed_nats)]
    listed = first_name_like(name)
    return [(name, 0.0), (listed, rules.respelt_nats)] if listed else [(name, 0.0)]


def _sum(scores: Iterable[float]) -> float:
    return float(np.logaddexp.reduce([-np.inf, *scores]))
