"""The types of card, as the installed games declare them."""

import re
from collections.abc import Sequence
from functools import cache

from host import plugins
from host.core import grammar
from host.core.cards import Card, CardType
from host.core.spec import CardKind
from host.core.text import fold
from host.decks.entries import BadDeck, mostly


@cache
def _kinds() -> dict[CardType, CardKind]:
    return {kind.name: kind for kind in plugins.card_kinds()}


@cache
def by_word() -> dict[str, CardType]:
    """The type for each word. One game's other word never hides another game's name for one."""
    kinds = _kinds().values()
    others = {fold(word): kind.name for kind in kinds for word in (kind.label, *kind.words)}
    return others | {fold(kind.name) + end: kind.name for end in ("s", "") for kind in kinds}


@cache
def _any_type() -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(by_word(), key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![^\W\d])({names})(?![^\W\d])")


def split_off(words: str) -> tuple[list[CardType], list[str]]:
    """The types that some folded words name, and the words that are left."""
    pieces = _any_type().split(words)
    return [by_word()[name] for name in pieces[1::2]], " ".join(pieces[::2]).split()


def likeliest(texts: Sequence[str]) -> CardKind:
    """The first type whose shape the cards have, or else the first of all."""
    kinds = list(_kinds().values())
    if not kinds:
        raise BadDeck("no_games")
    fitting = (k for k in kinds if k.shape and mostly(re.compile(k.shape).fullmatch, texts))
    return next(fitting, kinds[0])


def misfit(card: Card) -> str:
    """The game's advice, if the card lacks the shape of its type."""
    kind = _kinds()[card.type]
    return kind.advice if kind.shape and not re.fullmatch(kind.shape, card.text) else ""


def listed() -> str:
    return grammar.listed(list(_kinds()), "either")
