"""A parsed template. Each node knows how it can begin, so that matching skips most of them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce

from host.core.text import fold

ANY_WORD = "_"


class Node:
    first: frozenset[str] = frozenset()  # Folded words, and ANY_WORD.
    first_slots: frozenset[str] = frozenset()
    may_be_empty = True
    has_marks = False
    parts: tuple["Node", ...] = ()


class Mark(Node):
    """A node that matches no word, but changes what the sentence means once it is passed."""

    has_marks = True


NOTHING = Node()
DROP = Mark()  # Takes back the clause before it.


class Word(Node):
    may_be_empty = False

    def __init__(self, written: str) -> None:
        self.written = written
        self.first = frozenset({written if written == ANY_WORD else fold(written)})


class Slot(Node):
    may_be_empty = False

    def __init__(self, token: str) -> None:
        self.token = token  # As written: {name} or {name}'s.
        self.first_slots = frozenset({token})


class Then(Node):
    def __init__(self, head: Node, tail: Node) -> None:
        self.parts = head, tail
        self.first, self.first_slots = head.first, head.first_slots
        if head.may_be_empty:
            self.first |= tail.first
            self.first_slots |= tail.first_slots
        self.has_marks = head.has_marks or tail.has_marks
        self.may_be_empty = head.may_be_empty and tail.may_be_empty


class Either(Node):
    def __init__(self, options: Iterable[Node]) -> None:
        self.parts = tuple(options)
        self.first = frozenset().union(*(part.first for part in self.parts))
        self.first_slots = frozenset().union(*(part.first_slots for part in self.parts))
        self.has_marks = any(part.has_marks for part in self.parts)
        self.may_be_empty = any(part.may_be_empty for part in self.parts)


class Repeat(Node):
    def __init__(self, part: Node) -> None:
        self.parts, self.first, self.first_slots = (part,), part.first, part.first_slots
        self.has_marks = part.has_marks


def in_turn(nodes: Sequence[Node]) -> Node:
    return reduce(lambda tail, head: Then(head, tail), reversed(nodes)) if nodes else NOTHING


def one_of(nodes: Sequence[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Either(nodes)


@lru_cache(maxsize=8192)
def remainder(node: Node, token: str) -> Node:
    """What is left to match after one of the node's first words or slots. It has no marks.

    This is Brzozowski's derivative. It depends on no ask, so every automaton shares the results.
    """
    if isinstance(node, Then):
        head, tail = node.parts
        left = [_joined(remainder(head, token), tail)] if _opens(head, token) else []
        if head.may_be_empty and _opens(tail, token):
            left.append(remainder(tail, token))
    elif isinstance(node, Repeat):
        left = [_joined(remainder(node.parts[0], token), node)]
    else:
        left = [remainder(part, token) for part in node.parts if _opens(part, token)] or [NOTHING]
    return one_of(list(dict.fromkeys(left)))


def _opens(node: Node, token: str) -> bool:
    return token in node.first or token in node.first_slots


def _joined(head: Node, tail: Node) -> Node:
    return tail if head is NOTHING else Then(head, tail)
