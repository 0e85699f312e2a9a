"""The sentences that count now, as an automaton over letters.

    sentence = opener* (bare+ | wake request* woken*) closer*

Repeats must share a meaning, so "yes, yeah" is a sentence and "yes, no" is not.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from host.core.text import fold
from host.speech.hearing.spellings import (
    CLOSERS,
    FILLER_COST,
    OPENERS,
    REQUESTS,
    letters,
    spellings,
)

UNMISTAKABLE_LETTERS = 11


class Part(Enum):
    OPENER = auto()
    BARE = auto()
    WAKE = auto()
    REQUEST = auto()
    WOKEN = auto()
    CLOSER = auto()


FOLLOWERS = {
    Part.OPENER: (Part.OPENER, Part.BARE, Part.WAKE),
    Part.BARE: (Part.BARE, Part.CLOSER),
    Part.WAKE: (Part.REQUEST, Part.WOKEN),
    Part.REQUEST: (Part.REQUEST, Part.WOKEN),
    Part.WOKEN: (Part.WOKEN, Part.CLOSER),
    Part.CLOSER: (Part.CLOSER,),
}


class Reading(NamedTuple):
    """What a sentence has said so far. A wake phrase alone has no phrase and no meaning."""

    wake: str = ""
    phrase: str = ""
    meaning: str = ""
    amid_talk: bool = False

    @property
    def unmistakable(self) -> bool:
        """Nobody says "excuse me, host" by accident, but "a host" is in any story."""
        return len(letters(self.wake)) >= UNMISTAKABLE_LETTERS


class Place(NamedTuple):
    """One way to be partway through a sentence."""

    part: Part
    begun: str = ""  # The letters of this part so far.
    reading: Reading = Reading()
    cost: float = 0.0


Places = frozenset[Place]
Lexicon = dict[str, list[tuple[str, float]]]

START: Places = frozenset(Place(part) for part in FOLLOWERS[Part.OPENER])
AMID_TALK: Places = frozenset({Place(Part.WAKE, reading=Reading(amid_talk=True))})


class Grammar:
    def __init__(
        self, bare: Mapping[str, str], woken: Mapping[str, str], wake: tuple[str, ...]
    ) -> None:
        self.bare, self.woken, self.wake = bare, woken, wake if woken else ()
        self.phrases: dict[Part, tuple[str, ...]] = {
            Part.OPENER: OPENERS if bare else (),
            Part.BARE: tuple(bare),
            Part.WAKE: self.wake,
            Part.REQUEST: REQUESTS,
            Part.WOKEN: tuple(woken),
            Part.CLOSER: CLOSERS,
        }

    def advance(self, places: Places, more: str) -> Places:
        """Where these further letters lead. Empty if they leave the grammar."""
        for letter in more:
            places = frozenset(after for place in places for after in self._step(place, letter))
            if not places:
                break
        return places

    def finished(self, places: Places) -> dict[Reading, float]:
        """The sentences that could end here, each with its lowest cost."""
        ends = [p for p in places if not p.begun and (p.reading.phrase or p.reading.wake)]
        return {p.reading: p.cost for p in sorted(ends, key=lambda p: -p.cost)}

    def read(self, text: str, *, amid_talk: bool = False) -> dict[Reading, float]:
        """The sentences that a transcript is, or with `amid_talk` holds."""
        words = [letters(word) for word in fold(text).split()]
        places = START
        found: dict[Reading, float] = {}
        for word in words:
            places = self.advance(places, word)
            found |= {
                r: c for r, c in self.finished(places).items() if amid_talk and r.unmistakable
            }
            places |= AMID_TALK if amid_talk else frozenset()
        return found | self.finished(places)

    def may_go_on(self, reading: Reading) -> bool:
        """Whether more words could change the meaning, as "and yellow" does after "blue"."""
        if not reading.phrase:
            return True
        start = letters(reading.phrase)
        return any(
            meaning != reading.meaning and letters(phrase).startswith(start)
            for phrase, meaning in (self.woken if reading.wake else self.bare).items()
        )

    @cached_property
    def _lexicons(self) -> dict[Part, Lexicon]:
        return {part: _lexicon(phrases) for part, phrases in self.phrases.items()}

    def _step(self, place: Place, letter: str) -> Iterator[Place]:
        begun = place.begun + letter
        completed = self._lexicons[place.part].get(begun)
        if completed is None:
            return
        yield place._replace(begun=begun)
        for phrase, cost in completed:
            reading = place.reading
            if place.part is Part.WAKE:
                reading = reading._replace(wake=phrase)
            elif place.part in (Part.BARE, Part.WOKEN):
                meaning = (self.bare if place.part is Part.BARE else self.woken)[phrase]
                if not reading.phrase:
                    reading = reading._replace(phrase=phrase, meaning=meaning)
                elif meaning != reading.meaning:
                    continue
            else:
                cost += FILLER_COST
            for part in FOLLOWERS[place.part]:
                yield Place(part, "", reading, place.cost + cost)


def grammar_for(bare: Mapping[str, str], woken: Mapping[str, str], wake: Iterable[str]) -> Grammar:
    """The same object for the same phrases, so that a recogniser can keep what it built."""
    return _shared(tuple(bare.items()), tuple(woken.items()), tuple(wake))


@lru_cache(maxsize=16)
def _shared(
    bare: tuple[tuple[str, str], ...], woken: tuple[tuple[str, str], ...], wake: tuple[str, ...]
) -> Grammar:
    return Grammar(dict(bare), dict(woken), wake)


@lru_cache(maxsize=32)
def _lexicon(phrases: tuple[str, ...]) -> Lexicon:
    """Every beginning of a spelling, with the phrases that it completes."""
    lexicon: Lexicon = {}
    for phrase in phrases:
        for spelling, cost in spellings(phrase).items():
            for length in range(1, len(spelling) + 1):
                lexicon.setdefault(spelling[:length], [])
            lexicon[spelling].append((phrase, cost))
    return lexicon
