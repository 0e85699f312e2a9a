"""Follows every way of being partway through the templates at once, a word at a time."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from host.core.templates.books import Books
from host.core.templates.clauses import Clause, Reading, Slots, Template, Topic
from host.core.templates.nodes import ANY_WORD, DROP, Either, Mark, Node, Repeat, Slot, Then, Word
from host.core.templates.variants import literal
from host.core.text import fold

CLAUSE = "{clause}"
MOST_CLAUSES = 5
OUTSIDE = Clause(-1, -1)  # In the frame, between clauses.
END_OF_CLAUSE = Mark()

Stack = tuple[Node, "Stack"] | None


class Thread(NamedTuple):
    stack: Stack  # What is still to be matched.
    clause: Clause = OUTSIDE
    reading: Reading = Reading()


Threads = frozenset[Thread]


class Narrow(Mark):
    """A mark after a slot's words: only these options have them."""

    def __init__(self, options: int) -> None:
        self.options = options


class Matcher:
    def __init__(
        self, books: Books, frame: str, topics: tuple[Topic, ...], slots: Slots, reserved: str
    ) -> None:
        self._books, self._topics, self._slots = books, topics, dict(slots)
        self._frame = books.parse(frame)
        self._templates = [books.parse(topic.template) for topic in topics]
        self._reserved = books.parse(reserved).first
        self._fillings: dict[tuple[int, str], Node] = {}
        self._openings: dict[tuple[int, Node], frozenset[str]] = {}
        self.start: Threads = frozenset({Thread((self._frame, None))})

    def after(self, threads: Threads, word: str, *, guessing: bool = False) -> Threads:
        guessing = guessing and not self.is_reserved(word)
        found = (t for t, matched in self._walk(threads, word, guessing) if matched)
        if not guessing:
            return frozenset(found)
        # Of threads that differ only in how many words they passed over, the best is enough.
        ordered = sorted(found, key=lambda thread: -thread.reading.unknown)
        return frozenset({(t.stack, t.clause, t.reading.clauses): t for t in ordered}.values())

    def is_reserved(self, word: str) -> bool:
        return word in self._reserved or word in self._slot_words

    def endings(self, threads: Threads) -> Iterator[Reading]:
        return (thread.reading for thread, _ in self._walk(threads, "", False))

    def next_words(self, threads: Threads) -> frozenset[str]:
        ahead = set()
        for stack, (topic, _), _ in threads:
            while stack:
                node, stack = stack
                ahead.add((topic, node))
                topic = OUTSIDE.topic if node is END_OF_CLAUSE else topic
                if not node.may_be_empty:
                    break
        return frozenset().union(*(self._opening(*each) for each in ahead)) - {ANY_WORD}

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        todo = [self._frame, *self._templates]
        todo += [self._filler(text, ending) for text in self._slot_texts for ending in ("", "'s")]
        seen = set(todo)
        while todo:
            fresh = set(todo.pop().parts) - seen
            seen |= fresh
            todo += fresh
        return frozenset(node.written for node in seen if isinstance(node, Word)) - {ANY_WORD}

    def _walk(self, threads: Threads, word: str, guessing: bool) -> Iterator[tuple[Thread, bool]]:
        """The threads that match this word, and those that can end before it."""
        todo: list[tuple[Stack, Clause, Reading]] = list(threads)
        seen = set()
        while todo:
            stack, clause, reading = place = todo.pop()
            if stack is None:
                yield Thread(*place), False
                continue
            node, rest = stack
            opening = self._opening(clause.topic, node)
            if not (word in opening or (guessing and ANY_WORD in opening)):
                if not node.may_be_empty:
                    continue
                if not node.has_marks:
                    todo.append((rest, clause, reading))
                    continue
            if place in seen:
                continue
            seen.add(place)
            if isinstance(node, Word):
                unknown = reading.unknown + (node.written == ANY_WORD)
                yield Thread(rest, clause, Reading(reading.clauses, unknown)), True
            else:
                todo += self._unfolded(node, rest, clause, reading)

    def _unfolded(
        self, node: Node, rest: Stack, clause: Clause, reading: Reading
    ) -> list[tuple[Stack, Clause, Reading]]:
        match node:
            case Then():
                return [((node.parts[0], (node.parts[1], rest)), clause, reading)]
            case Either():
                return [((part, rest), clause, reading) for part in node.parts]
            case Repeat():
                return [((node.parts[0], (node, rest)), clause, reading), (rest, clause, reading)]
            case Slot() if node.token == CLAUSE:
                return [
                    ((template, (END_OF_CLAUSE, rest)), Clause(topic, -1), reading)
                    for topic, template in enumerate(self._templates)
                    if len(reading.clauses) < MOST_CLAUSES
                ]
            case Slot():
                return [((self._filling(clause.topic, node.token), rest), clause, reading)]
            case Narrow():
                left = clause.options & node.options
                return [(rest, Clause(clause.topic, left), reading)] if left else []
        if node is END_OF_CLAUSE:
            said = reading.clauses if clause in reading.clauses[-1:] else (*reading.clauses, clause)
            return [(rest, OUTSIDE, Reading(said, reading.unknown))]
        if node is DROP:
            return [(rest, clause, Reading(reading.clauses[:-1], reading.unknown))]
        return [(rest, clause, reading)]

    def _opening(self, topic: int, node: Node) -> frozenset[str]:
        """The words that a node can begin with, once this topic's slots are filled."""
        if not node.first_slots:
            return node.first
        if (topic, node) not in self._openings:
            fillings = [self._filling(topic, t) for t in node.first_slots if t != CLAUSE]
            filled = [self._opening(topic, filling) for filling in fillings]
            if CLAUSE in node.first_slots:
                filled += [self._opening(*each) for each in enumerate(self._templates)]
            self._openings[topic, node] = node.first.union(*filled)
        return self._openings[topic, node]

    def _filling(self, topic: int, token: str) -> Node:
        if (topic, token) not in self._fillings:
            name, _, ending = token[1:].partition("}")
            owners = dict.fromkeys(self._slots.get(name, ()), -1)
            for number, option in enumerate(self._topics[topic].options if topic >= 0 else ()):
                for text in dict(option.slots).get(name, ()):
                    owners[text] = owners.get(text, 0) | 1 << number
            self._fillings[topic, token] = Either(
                Then(filler, Narrow(options))
                for text, options in owners.items()
                if not (filler := self._filler(text, ending)).may_be_empty
            )
        return self._fillings[topic, token]

    def _filler(self, text: str | Template, ending: str) -> Node:
        return literal(text + ending) if isinstance(text, str) else self._books.parse(text.text)

    @cached_property
    def _slot_texts(self) -> set[str | Template]:
        slots = [slot for t in self._topics for option in t.options for slot in option.slots]
        return {text for _, texts in (*self._slots.items(), *slots) for text in texts}

    @cached_property
    def _slot_words(self) -> set[str]:
        """Passing over one of these could lose a second answer."""
        slots = [s for t in self._topics if not t.rank for o in t.options for s in o.slots]
        return {fold(text) for _, texts in slots for text in texts if isinstance(text, str)}
