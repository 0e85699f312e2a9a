"""How the host's language joins lists and counts things. The rules are data, in grammar.toml."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from host.core.data_files import LANGUAGE, read_record

T = TypeVar("T")


class NumberForms(Struct, frozen=True, forbid_unknown_fields=True):
    negative: str
    nothing: str
    plural: str
    before_plural: tuple[str, str]
    minutes: str
    seconds: str


class StemPatterns(Struct, frozen=True, forbid_unknown_fields=True):
    ending: str
    singular: tuple[tuple[str, str], ...]
    negated: str


class GrammarRules(Struct, frozen=True, forbid_unknown_fields=True):
    alphabet: str
    possessive: str
    lists: dict[str, tuple[str, str]]
    numbers: NumberForms
    stems: StemPatterns
    contractions: dict[str, tuple[str, ...]]
    variants: dict[str, tuple[str, ...]]


GRAMMAR = read_record(LANGUAGE / "kit" / "grammar.toml", GrammarRules)


def listed(items: Sequence[str], style: str = "") -> str:
    """
    >>> listed(["Ann", "Ben", "Cat"]), listed(["tea", "coffee"], "or")
    ('Ann, Ben and Cat', 'tea, or coffee')
    """
    return "".join(joint + item for joint, item in with_joints(items, style))


def with_joints(items: Sequence[T], style: str) -> Iterator[tuple[str, T]]:
    """Each item of a list comes with the words that go before it."""
    between, before_last = GRAMMAR.lists[style]
    for at, item in enumerate(items):
        yield "" if at == 0 else before_last if at == len(items) - 1 else between, item


def plural(noun: str) -> str:
    return re.sub(*GRAMMAR.numbers.before_plural, noun) + GRAMMAR.numbers.plural


def counted(number: int, style: str = "") -> str:
    """A number in one of the styles of a lines.toml.

    >>> [counted(2, style) for style in ("point", "a Trophy|# Trophies", "time")]
    ['2 points', '2 Trophies', '2 seconds']
    """
    forms = GRAMMAR.numbers
    digits = forms.negative.replace("#", str(-number)) if number < 0 else str(number)
    if style == "time":
        minutes, seconds = divmod(number, 60)
        spans = [counted(minutes, forms.minutes)] * bool(minutes)
        return " ".join(spans + [counted(seconds, forms.seconds)] * bool(seconds or not minutes))
    if style == "0":
        return digits if number else forms.nothing
    if "|" in style:
        return style.split("|")[number != 1].replace("#", digits)
    return f"{digits} {style}{'' if abs(number) == 1 else forms.plural}" if style else digits
