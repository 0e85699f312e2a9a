"""Follows every way of being partway through the templates at once, a word at a time."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from host.core.grammar import GRAMMAR
from host.core.templates.books import Books
from host.core.templates.clauses import Clause, Reading, Slots, Template, Topic
from host.core.templates.nodes import (
    ANY_WORD,
    DROP,
    Either,
    Mark,
    Node,
    Repeat,
    Then,
    Word,
    remainder,
)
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
    """A mark after a slot's words, which keeps only the options that have those words."""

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
        self._opened: dict[frozenset[str], list[int]] = {}
        self.start: Threads = frozenset({Thread((self._frame, None))})

    def after(self, threads: Threads, word: str, *, guessing: bool = False) -> Threads:
        guessing = guessing and not self.is_reserved(word)
        found = self._walk(threads, frozenset({word, ANY_WORD} if guessing else {word}))
        if not guessing:
            return frozenset(found)
        # Of threads that differ only in how many words they passed over, the best is enough.
        ordered = sorted(found, key=lambda thread: -thread.reading.unknown)
        return frozenset({(t.stack, t.clause, t.reading.clauses): t for t in ordered}.values())

    def through(self, text: str, template: str | None = None) -> Threads:
        """Where the text leads in the frame, or else in this template, with `_` matching."""
        frame = self._frame if template is None else self._books.parse(template)
        threads = frozenset({Thread((frame, None))})
        for word in fold(text).split():
            threads = self.after(threads, word, guessing=True)
        return threads

    def is_reserved(self, word: str) -> bool:
        return word in self._reserved or word in self.slot_words

    def endings(self, threads: Threads) -> Iterator[Reading]:
        return (thread.reading for thread in self._walk(threads, frozenset()))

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
        for ending in ("", GRAMMAR.possessive):
            todo += [self._filler(text, ending) for text in self._slot_texts]
        seen = set(todo)
        while todo:
            fresh = set(todo.pop().parts) - seen
            seen |= fresh
            todo += fresh
        return frozenset(node.written for node in seen if isinstance(node, Word)) - {ANY_WORD}

    def _walk(self, threads: Threads, tokens: frozenset[str]) -> Iterator[Thread]:
        """The threads that match one of these. With no tokens, those that can end here."""
        todo, seen = list(threads), set(threads)
        while todo:
            stack, clause, reading = thread = todo.pop()
            if stack is None:
                yield from () if tokens else (thread,)
                continue
            node, rest = stack
            if node.has_marks:
                further = self._unfolded(thread, node, rest, tokens)
            else:
                for token in tokens & node.first:
                    read = Reading(reading.clauses, reading.unknown + (token == ANY_WORD))
                    yield Thread((remainder(node, token), rest), clause, read)
                further = self._into_slots(thread, node, rest, tokens)
                further += [Thread(rest, clause, reading)] if node.may_be_empty else []
            todo += (each for each in further if each not in seen)
            seen.update(further)

    def _into_slots(
        self, thread: Thread, node: Node, rest: Stack, tokens: frozenset[str]
    ) -> list[Thread]:
        _, clause, reading = thread
        entered = []
        for slot in node.first_slots if tokens else ():
            if slot != CLAUSE:
                filling = self._filling(clause.topic, slot)
                if self._opens(clause.topic, filling, tokens):
                    stack = filling, (remainder(node, slot), rest)
                    entered.append(Thread(stack, clause, reading))
            elif len(reading.clauses) < MOST_CLAUSES:
                after = END_OF_CLAUSE, (remainder(node, slot), rest)
                entered += [
                    Thread((self._templates[topic], after), Clause(topic, -1), reading)
                    for topic in self._topics_opened_by(tokens)
                ]
        return entered

    def _unfolded(
        self, thread: Thread, node: Node, rest: Stack, tokens: frozenset[str]
    ) -> list[Thread]:
        """One step through a node that is a mark, or has one inside."""
        _, clause, reading = thread
        stacks = [rest]
        match node:
            case Then():
                stacks = [(node.parts[0], (node.parts[1], rest))]
            case Either():
                fitting = (
                    p for p in node.parts if p.may_be_empty or self._opens(clause.topic, p, tokens)
                )
                stacks = [(part, rest) for part in fitting]
            case Repeat() if self._opens(clause.topic, node, tokens):
                stacks.append((node.parts[0], (node, rest)))
            case Narrow():
                clause = Clause(clause.topic, clause.options & node.options)
        if node is END_OF_CLAUSE:
            clause, reading = OUTSIDE, Reading((*reading.clauses, clause), reading.unknown)
        elif node is DROP:
            reading = Reading(reading.clauses[:-1], reading.unknown)
        return [Thread(stack, clause, reading) for stack in stacks if clause.options]

    def _topics_opened_by(self, tokens: frozenset[str]) -> list[int]:
        if tokens not in self._opened:
            templates = enumerate(self._templates)
            self._opened[tokens] = [n for n, node in templates if self._opens(n, node, tokens)]
        return self._opened[tokens]

    def _opens(self, topic: int, node: Node, tokens: frozenset[str]) -> bool:
        return bool(tokens) and not tokens.isdisjoint(self._opening(topic, node))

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
    def slot_words(self) -> set[str]:
        """The answers' own words. `_` never passes over one, as that could lose a second answer."""
        slots = [s for t in self._topics if not t.rank for o in t.options for s in o.slots]
        return {fold(text) for _, texts in slots for text in texts if isinstance(text, str)}
