"""Templates as a deterministic automaton over folded words, built only where it is walked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from host.core.templates.books import Books
from host.core.templates.clauses import Slots, Topic, settle
from host.core.templates.leeway import Leeway, among_remarks
from host.core.templates.matcher import Matcher, Threads
from host.core.text import fold

LONGEST_SENTENCE = 40  # In words.


@dataclass(frozen=True)
class Automaton:
    """A `sound.Sentences`. Its states are endless, so follow words through it: never search it."""

    books: Books
    frame: str  # A template for the whole sentence, in which {clause} is any one of the topics.
    topics: tuple[Topic, ...]
    slots: Slots  # These fill every template, and choose between no options.
    leeway: Leeway

    @property
    def start(self) -> int:
        return 0

    def following(self, state: int) -> Mapping[str, int]:
        """The words that the templates spell out here. Each state is made when it is looked up."""
        return self._states[state]

    def meaning(self, state: int) -> str | None:
        return self._states[state].meaning

    def read(self, text: str) -> str | None:
        """What a whole transcript means. Unlike `following`, it allows words that aren't listed."""
        if len(fold(text).split()) > LONGEST_SENTENCE:
            return None
        return self._whole(text) or among_remarks(
            text, self.leeway, self._whole, self._fits, self._matcher.slot_words
        )

    def vocabulary(self) -> frozenset[str]:
        """Every word, with its apostrophe, for a recogniser that has a lexicon."""
        return self._matcher.vocabulary

    def is_reserved(self, word: str) -> bool:
        return self._matcher.is_reserved(word)

    def after(self, state: int, word: str) -> int:
        threads = self._matcher.after(self._states[state].threads, word)
        if threads not in self._numbers:
            self._numbers[threads] = len(self._states)
            self._states.append(_State(self, len(self._states), threads))
        return self._numbers[threads]

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Automaton, (self.books, self.frame, self.topics, self.slots, self.leeway)

    def _whole(self, text: str) -> str | None:
        return self._settled(self._matcher.through(text))

    def _fits(self, template: str, text: str) -> bool:
        return any(self._matcher.endings(self._matcher.through(text, template)))

    def _settled(self, threads: Threads) -> str | None:
        return settle(self._matcher.endings(threads), self.topics)

    @cached_property
    def _hash(self) -> int:
        return hash((self.frame, self.topics, self.slots))

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.books, self.frame, self.topics, self.slots, self.leeway.reserved)

    @cached_property
    def _states(self) -> "list[_State]":
        return [_State(self, self.start, self._matcher.start)]

    @cached_property
    def _numbers(self) -> dict[Threads, int]:
        return {self._matcher.start: self.start}


class _State(Mapping[str, int]):
    """Maps each word that may come next to its state. All is worked out when first asked for."""

    def __init__(self, automaton: Automaton, number: int, threads: Threads) -> None:
        self._automaton, self._number, self.threads = automaton, number, threads
        self._targets: dict[str, int] = {}

    @cached_property
    def meaning(self) -> str | None:
        return self._automaton._settled(self.threads)

    @cached_property
    def _words(self) -> frozenset[str]:
        return self._automaton._matcher.next_words(self.threads)

    def __getitem__(self, word: str) -> int:
        if word not in self._words:
            raise KeyError(word)
        if word not in self._targets:
            self._targets[word] = self._automaton.after(self._number, word)
        return self._targets[word]

    def __contains__(self, word: object) -> bool:
        return word in self._words

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)
