"""How a recogniser may write what a guest says. Costs are in nats."""

import itertools
from collections.abc import Iterator
from functools import lru_cache

from host.core.phrases import NUMBERS
from host.core.text import fold

MAX_SPELLINGS = 64

# What people put before and after an answer.
OPENERS = (
    *("um", "umm", "uh", "er", "erm", "hmm", "oh", "ah", "well", "okay", "ok", "so"),
    *("i think", "it's", "that's", "we're", "we are", "we got", "number", "let's say"),
)
CLOSERS = ("please", "thanks", "thank you", "i think", "i guess", "of us", "players")
REQUESTS = ("please", "can you", "could you", "can we", "um", "uh")
FILLER_COST = 1.0

HOMOPHONES = {
    "one": ("won",),
    "two": ("too", "to"),
    "four": ("for", "fore"),
    "eight": ("ate",),
    "no": ("know",),
    "blue": ("blew",),
    "some": ("sum",),
    "done": ("dun",),
    "pause": ("paws", "pores", "pours"),
    "hey": ("hay",),
    "new": ("knew",),
    "scores": ("score",),
    "whats": ("what is",),
    "lets": ("let us",),
    "and": ("n",),
    "veto": ("vito",),
}

# Not the same sound, but what is often written for it.
SLIPS = {
    "hey": ("a",),
    "host": ("hosts", "hoast", "oast", "oust", "ost", "post", "hose", "hosed"),
    "excuse": ("xcuse", "scuse", "cuse"),
    "yellow": ("yello",),  # Not "hello", which is written for "blue" too.
    "pause": ("pose", "poors", "pors"),
}
SLIP_COST = 2.0


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """Recognisers disagree about case, spaces and punctuation, so only the letters count."""
    return "".join(filter(str.isalnum, fold(text)))


def spellings(phrase: str) -> dict[str, float]:
    """The letters of each way to write a phrase, and the cost of trusting it."""
    choices = [list(_ways(word)) for word in fold(phrase).split()]
    found: dict[str, float] = {}
    for ways in itertools.islice(itertools.product(*choices), MAX_SPELLINGS):
        if spelling := letters("".join(word for word, _ in ways)):
            found.setdefault(spelling, sum(cost for _, cost in ways))
    return found


def _ways(word: str) -> Iterator[tuple[str, float]]:
    yield word, 0.0
    if word in NUMBERS:
        yield str(NUMBERS.index(word)), 0.0
    yield from ((other, 0.0) for other in HOMOPHONES.get(word, ()))
    yield from ((other, SLIP_COST) for other in SLIPS.get(word, ()))
