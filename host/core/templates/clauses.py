"""What a sentence means, given the clauses that it was made of."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct


class Template(Struct, frozen=True, array_like=True):
    """Fills a slot as a template. A plain string fills it word for word."""

    text: str


Slots = tuple[tuple[str, tuple[str | Template, ...]], ...]


class Option(Struct, frozen=True, array_like=True):
    meaning: str  # Empty: nothing, even if a topic of a later rank would take the sentence.
    slots: Slots = ()


class Topic(Struct, frozen=True, array_like=True):
    """One template, and the meanings that its slots choose between."""

    template: str
    options: tuple[Option, ...]
    rank: int = 0  # The lowest wins a sentence that can be read in several ways.
    question: str = ""  # Answers to different questions may come in one breath. Empty: never.
    alone: bool = True  # False: too slight to count, unless it comes with another answer.


class Clause(NamedTuple):
    topic: int
    options: int  # A bit for each of the topic's options that fits the words so far.


class Reading(NamedTuple):
    clauses: tuple[Clause, ...] = ()
    unknown: int = 0  # The words that only `_` matched.


def settle(readings: Iterable[Reading], topics: Sequence[Topic]) -> str | None:
    """The reading that explains most words, in the fewest clauses, wins. A tie means nothing."""
    ranked: dict[tuple[int, bool, int, int], set[str | None]] = {}
    for clauses, unknown in readings:
        if any(topics[clause.topic].alone for clause in clauses):
            meaning = _meaning(clauses, topics)
            rank = max(topics[clause.topic].rank for clause in clauses)
            ranked.setdefault((unknown, meaning is None, len(clauses), rank), set()).add(meaning)
    best = ranked[min(ranked)] if ranked else set()
    return (best.pop() or None) if len(best) == 1 else None


def _meaning(clauses: tuple[Clause, ...], topics: Sequence[Topic]) -> str | None:
    """Saying a thing twice is fine. Giving two answers to one question is not."""
    questions: dict[str, str] = {}
    for clause in clauses:
        topic = topics[clause.topic]
        meanings = {o.meaning for n, o in enumerate(topic.options) if clause.options >> n & 1}
        if len(meanings) != 1:
            return None
        questions[meanings.pop()] = topic.question
    asked = list(questions.values())
    if len(asked) > 1 and (not all(asked) or len(set(asked)) < len(asked)):
        return None
    return "\n".join(questions)
