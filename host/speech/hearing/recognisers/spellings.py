"""How a recogniser may write what a guest says. Costs are in nats."""

import itertools
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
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
HESITATIONS = ("um", "umm", "uh", "er", "erm", "ah")  # These may come between any two words.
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
    "and": ("n",),
    "veto": ("vito",),
    "okay": ("ok",),
    "ok": ("okay",),
    "theyre": ("their", "there"),
    "youre": ("your",),
    "whos": ("whose",),
    "right": ("write",),
    "hear": ("here",),
    "here": ("hear",),
    "wait": ("weight",),
    "colour": ("color",),
    "colours": ("colors",),
    "first": ("1st",),
    "second": ("2nd",),
    "third": ("3rd",),
}

# A recogniser may write a contraction out in full, or contract what was listed in full.
CONTRACTIONS = {
    **{f"{word}s": f"{word} is" for word in ("it", "that", "there", "what", "who", "he", "she")},
    **{f"{word}re": f"{word} are" for word in ("we", "they", "you")},
    **{f"{word}ve": f"{word} have" for word in ("i", "we", "they", "you")},
    **{f"{word}nt": f"{word} not" for word in ("do", "did", "does", "is", "was", "have", "are")},
    **{"im": "i am", "lets": "let us", "cant": "cannot", "gonna": "going to", "wanna": "want to"},
}
CONTRACTED = {"is": "s", "are": "re", "am": "m", "have": "ve", "will": "ll", "not": "nt"}
CONTRACTED_COST = 1.0  # Such a short spelling also fits where no word was said.

# Not the same sound, but what is often written for it.
SLIPS = {
    "hey": ("a",),
    "host": ("hosts", "hoast", "oast", "oust", "ost", "post", "hose", "hosed"),
    "excuse": ("xcuse", "scuse", "cuse"),
    "yellow": ("yello",),  # Not "hello", which is written for "blue" too.
    "pause": ("pose", "poors", "pors"),
    "plays": ("please", "place", "blaze"),
}
SLIP_COST = 2.0


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """Recognisers disagree about case, spaces and punctuation, so only the letters count."""
    return "".join(filter(str.isalnum, fold(text)))


def likeness(one: str, other: str) -> float:
    """The share of their letters that two texts have in common, in order."""
    return SequenceMatcher(None, letters(one), letters(other), autojunk=False).ratio()


@lru_cache(maxsize=4096)
def spellings(phrase: str) -> dict[str, float]:
    """The letters of each way to write a phrase, and the cost of trusting it."""
    choices = [list(_ways(word)) for word in fold(phrase).split()]
    found: dict[str, float] = {}
    for ways in itertools.islice(itertools.product(*choices), MAX_SPELLINGS):
        if spelling := letters("".join(word for word, _ in ways)):
            found.setdefault(spelling, sum(cost for _, cost in ways))
    return found


class Lexicon:
    """Some words or phrases, looked up by the letters of their spellings."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases: dict[str, list[tuple[str, float]]] = {}
        for phrase in phrases:
            for spelling, cost in spellings(phrase).items():
                self._phrases.setdefault(spelling, []).append((phrase, cost))
        self._sorted = sorted(self._phrases)

    def spelt(self, spelling: str) -> Sequence[tuple[str, float]]:
        """The phrases that are written so, each with its cost."""
        return self._phrases.get(spelling, ())

    def goes_on(self, begun: str) -> bool:
        """Whether a longer spelling starts with these letters."""
        at = bisect_right(self._sorted, begun)
        return at < len(self._sorted) and self._sorted[at].startswith(begun)


@lru_cache(maxsize=512)
def lexicon_of(phrases: tuple[str, ...]) -> Lexicon:
    return Lexicon(phrases)


def _ways(word: str) -> Iterator[tuple[str, float]]:
    yield word, 0.0
    if word in NUMBERS:
        yield str(NUMBERS.index(word)), 0.0
    yield from ((other, 0.0) for other in HOMOPHONES.get(word, ()))
    if word in CONTRACTIONS:
        yield CONTRACTIONS[word], 0.0
    if word in CONTRACTED:
        yield CONTRACTED[word], CONTRACTED_COST
    yield from ((other, SLIP_COST) for other in SLIPS.get(word, ()))
