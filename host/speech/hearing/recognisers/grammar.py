"""Everything that counts now, as an automaton over letters.

    sentence | opener* (bare+ closer* | wake request* (woken+ closer* | woken sentence)?)

A keyword may be repeated only with the same meaning, so "yes, yeah" counts and "yes, no" does not.
Sentences come as automata over words. They are spelt out as far as they are followed, never listed.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from host.core.controls import CONTROL_MEANINGS
from host.core.sound import Expect, Sentences
from host.core.text import fold
from host.speech.hearing.recognisers.spellings import (
    WORDS,
    SpellingIndex,
    index_of,
    letters,
    likeness,
)

FILLER_NATS = 1.0
LOOSE_NATS = 1.0  # A transcript that is not quite in the grammar costs this much.
LONG_PHRASE_LETTERS = 10  # A listed phrase of this length can be told by its outline.
OUTLINE_SHARE = 0.45  # This much of its spelling must be heard.
UNHEARD_LETTER_NATS = 1.2
UNMISTAKABLE_LETTERS = 11
REMEMBERED_STEPS = 4096
REHEARSED_WORDS = 12


class Part(Enum):
    OPENER = auto()
    BARE = auto()
    SENTENCE = auto()
    WAKE = auto()
    REQUEST = auto()
    WOKEN = auto()
    WOKEN_SENTENCE = auto()
    AWAKE_SENTENCE = auto()  # A woken sentence whose wake phrase has already had its chime.
    CLOSER = auto()


FOLLOWERS = {
    Part.OPENER: (Part.OPENER, Part.BARE, Part.WAKE),  # Sentences have their own openers.
    Part.BARE: (Part.BARE, Part.CLOSER),
    Part.WAKE: (Part.REQUEST, Part.WOKEN, Part.WOKEN_SENTENCE),
    Part.REQUEST: (Part.REQUEST, Part.WOKEN, Part.WOKEN_SENTENCE),
    Part.WOKEN: (Part.WOKEN, Part.CLOSER),
    Part.CLOSER: (Part.CLOSER,),
}


class ClipReading(NamedTuple):
    """One way to understand a clip. A wake phrase alone has no phrase and no meaning."""

    wake: str = ""
    phrase: str = ""
    meaning: str = ""
    amid_talk: bool = False
    sentence: bool = False  # The phrase is one of the everyday sentences, and no keyword.
    loose: bool = False  # Some of the words that were heard are not in the grammar.
    spotted: bool = False  # A spotter vouches for the wake phrase.

    @property
    def unmistakable(self) -> bool:
        """Nobody says "excuse me, host" by accident, but "a host" is in any story."""
        return self.spotted or len(letters(self.wake)) >= UNMISTAKABLE_LETTERS


UNFINISHED = ClipReading()  # The first words of an answer, whose rest may follow a hesitation.


class Place(NamedTuple):
    """One way to be partway through the grammar."""

    part: Part
    begun: str = ""  # The letters of this phrase or word so far.
    reading: ClipReading = ClipReading()
    cost: float = 0.0
    state: int | None = None  # A sentence's automaton has a state once it has read a word.
    words: str = ""  # The words that the automaton has read.


Places = frozenset[Place]
Phrases = tuple[tuple[str, str], ...]  # Each with its meaning.

START: Places = frozenset(
    Place(part) for part in (*FOLLOWERS[Part.OPENER], Part.SENTENCE, Part.AWAKE_SENTENCE)
)
AMID_TALK: Places = frozenset({Place(Part.WAKE, reading=ClipReading(amid_talk=True))})


class Grammar:
    def __init__(
        self,
        bare: Mapping[str, str],
        woken: Mapping[str, str],
        wake: tuple[str, ...],
        sentences: Sentences | None = None,
        woken_sentences: Sentences | None = None,
        awake: bool = False,
        spotted: bool = False,
    ) -> None:
        self.spotted = spotted
        self._by_wake: dict[tuple[tuple[str, ...], bool], Grammar] = {}
        self.bare = {**woken, **bare} if awake else bare
        self.woken, self.wake = woken, wake if woken or woken_sentences else ()
        automata = {
            Part.SENTENCE: sentences,
            Part.WOKEN_SENTENCE: woken_sentences,
            Part.AWAKE_SENTENCE: woken_sentences if awake else None,
        }
        self.automata = {part: each for part, each in automata.items() if each is not None}
        self.takes_sentences = bool(self.automata.keys() - {Part.WOKEN_SENTENCE})
        self.takes_answers = bool(self.bare) or self.takes_sentences
        self.phrases: dict[Part, tuple[str, ...]] = {
            Part.OPENER: WORDS.openers if self.takes_answers else (),
            Part.BARE: tuple(self.bare),
            Part.WAKE: self.wake,
            Part.REQUEST: WORDS.requests,
            Part.WOKEN: tuple(woken),
            Part.CLOSER: WORDS.closers,
        }
        words = (p for p in self.bare if " " not in p and p not in CONTROL_MEANINGS)
        self._unrehearsed = islice(words, REHEARSED_WORDS * self.takes_sentences)
        self._after = lru_cache(REMEMBERED_STEPS)(self._after_letter)
        self._settled = lru_cache(REMEMBERED_STEPS)(self._after_whole_words)
        self._next_words = lru_cache(REMEMBERED_STEPS)(self._words_at)

    @cached_property
    def has_long_answers(self) -> bool:
        """Whether an answer may be a sentence, and not just a keyword."""
        return self.takes_sentences or bool(self.long_phrases)

    @cached_property
    def long_phrases(self) -> tuple[str, ...]:
        """The listed answers that can be told by their outline, even with some words misheard."""
        answers = (phrase for phrase in self.bare if phrase not in CONTROL_MEANINGS)
        return tuple(phrase for phrase in answers if len(letters(phrase)) >= LONG_PHRASE_LETTERS)

    @cached_property
    def answers_only(self) -> "Grammar":
        """The part of the grammar that needs no wake phrase."""
        sentences, woken = (self.automata.get(p) for p in (Part.SENTENCE, Part.AWAKE_SENTENCE))
        return grammar_for(self.bare, {}, (), sentences, woken, awake=woken is not None)

    @cached_property
    def woken_only(self) -> "Grammar":
        """The part of the grammar that begins with a wake phrase."""
        return grammar_for({}, self.woken, self.wake, None, self.automata.get(Part.WOKEN_SENTENCE))

    def woken_by(self, wake: tuple[str, ...], *, spotted: bool = False) -> "Grammar":
        """Returns the part of the grammar that begins with one of these wake phrases."""
        if (wake, spotted) not in self._by_wake:
            sentences = self.automata.get(Part.WOKEN_SENTENCE)
            grammar = Grammar({}, self.woken, wake, None, sentences, spotted=spotted)
            self._by_wake[wake, spotted] = grammar
        return self._by_wake[wake, spotted]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every word of the phrases and the sentences, for a recogniser that has a lexicon."""
        phrases = " ".join(phrase for part in self.phrases.values() for phrase in part)
        words = frozenset(fold(phrases).split())
        return words.union(*(each.vocabulary() for each in self.automata.values()))

    def rehearse(self) -> None:
        """Builds the states for one more likely keyword, so that no guest waits for them."""
        if word := next(self._unrehearsed, None):
            places = self.advance(START, letters(word))
            self.finished(places)
            self.advance(places, "a")  # Any letter has the words that may follow spelt out.

    def advance(self, places: Places, more: str) -> Places:
        """Returns the places that more letters lead to, or none if they leave the grammar.

        A sentence's word can end only where `more` does, so give it no more than a word.
        """
        places = self._settled(places)
        for letter in more:
            if not (places := self._after(places, letter)):
                break
        return places

    def finished(self, places: Places) -> dict[ClipReading, float]:
        """Returns the readings that could end here, each with its cost.

        The same words may be a keyword with fillers and a sentence too. Only the cheaper kind is
        kept, or they would count twice.
        """
        ends = [end for place in self._settled(places) if (end := self._ending(place))]
        ends.sort(key=lambda p: (p.cost, p.reading.sentence, p.part is Part.CLOSER, p.reading))
        kinds: dict[str, bool] = {}
        found: dict[tuple[str, str, bool], Place] = {}
        for end in ends:
            wake, phrase, meaning, amid_talk, sentence, *_ = end.reading
            if (phrase and kinds.setdefault(wake, sentence) == sentence) or (wake and not phrase):
                found.setdefault((wake, meaning, amid_talk), end)
        return {end.reading: end.cost for end in found.values()}

    def unfinished(self, places: Places) -> bool:
        """Whether an answer has been begun here, and more of it could follow."""
        return any(
            not place.reading.wake and (place.words or (place.part is Part.BARE and place.begun))
            for place in self._settled(places)
        )

    def read(self, text: str, *, amid_talk: bool = False) -> dict[ClipReading, float]:
        """Reads a whole transcript. With `amid_talk`, a wake phrase may be anywhere in it."""
        words = [letters(word) for word in fold(text).split()]
        places = START
        found: dict[ClipReading, float] = {}
        for word in words:
            places = self.advance(places, word)
            found |= {
                r: c for r, c in self.finished(places).items() if amid_talk and r.unmistakable
            }
            places |= AMID_TALK if amid_talk else frozenset()
        return found | (self.finished(places) or self.read_loosely(text))

    def read_loosely(self, text: str) -> dict[ClipReading, float]:
        """Reads a sentence with words that no template lists, or a partly misheard long phrase."""
        for part in (Part.SENTENCE, Part.AWAKE_SENTENCE):
            if part in self.automata and (meaning := self.automata[part].read(text)) is not None:
                return {ClipReading("", fold(text), meaning, sentence=True, loose=True): LOOSE_NATS}
        found = {}
        for phrase in () if self.takes_sentences else self.long_phrases:
            if (share := likeness(phrase, text)) >= OUTLINE_SHARE:
                cost = LOOSE_NATS + UNHEARD_LETTER_NATS * (1 - share) * len(letters(phrase))
                found[ClipReading("", phrase, self.bare[phrase], loose=True)] = cost
        return found

    def may_go_on(self, reading: ClipReading) -> bool:
        """Whether more words could change the meaning, as "and yellow" does after "blue".

        Nearly anything can be corrected in a sentence, so a keyword waits only for a longer one.
        """
        if not reading.phrase or reading.sentence:
            return True
        start = letters(reading.phrase)
        return any(
            meaning != reading.meaning and letters(phrase).startswith(start)
            for phrase, meaning in (self.woken if reading.wake else self.bare).items()
        )

    @cached_property
    def _indexes(self) -> dict[Part, SpellingIndex]:
        return {part: index_of(phrases) for part, phrases in self.phrases.items()}

    def _words_at(self, part: Part, state: int | None) -> tuple[Mapping[str, int], SpellingIndex]:
        automaton = self.automata[part]
        following = automaton.following(automaton.start if state is None else state)
        return following, index_of((*following, *WORDS.hesitations * (state is not None)))

    def _after_letter(self, places: Places, letter: str) -> Places:
        reached: list[Place] = []
        for place in places:
            begun = place.begun + letter
            if place.part in self.automata:
                _, index = self._next_words(place.part, place.state)
                if index.goes_on(begun) or index.spelt(begun):
                    reached.append(place._replace(begun=begun))
            elif place.part in self._indexes:
                reached += self._step_in_phrase(place, begun)
        return frozenset(reached)

    def _after_whole_words(self, places: Places) -> Places:
        """An automaton's states are costly to build, so that waits until a place is really used."""
        reached = set(places)
        for place in places:
            if place.part not in self.automata or not place.begun:
                continue
            following, index = self._next_words(place.part, place.state)
            for word, cost in index.spelt(place.begun):
                if word in following:
                    state, words = following[word], f"{place.words} {word}".lstrip()
                    reached.add(
                        Place(place.part, "", place.reading, place.cost + cost, state, words)
                    )
                else:  # The word is a hesitation.
                    reached.add(place._replace(begun="", cost=place.cost + FILLER_NATS))
        return frozenset(reached)

    def _ending(self, place: Place) -> Place | None:
        if place.begun:
            return None
        if place.state is None:
            return None if place.reading == UNFINISHED else place
        if (meaning := self.automata[place.part].meaning(place.state)) is None:
            return None
        reading = place.reading._replace(phrase=place.words, meaning=meaning, sentence=True)
        return place._replace(reading=reading)

    def _step_in_phrase(self, place: Place, begun: str) -> Iterator[Place]:
        index = self._indexes[place.part]
        if index.goes_on(begun):
            yield place._replace(begun=begun)
        for phrase, cost in index.spelt(begun):
            reading = place.reading
            if place.part is Part.WAKE:
                reading = reading._replace(wake=phrase, spotted=self.spotted)
            elif place.part in (Part.BARE, Part.WOKEN):
                meaning = (self.bare if place.part is Part.BARE else self.woken)[phrase]
                if not reading.phrase:
                    reading = reading._replace(phrase=phrase, meaning=meaning)
                elif meaning != reading.meaning:
                    continue
            else:
                cost += FILLER_NATS
            for part in FOLLOWERS[place.part]:
                yield Place(part, "", reading, place.cost + cost)


def grammar_for(
    bare: Mapping[str, str],
    woken: Mapping[str, str],
    wake: Iterable[str],
    sentences: Sentences | None = None,
    woken_sentences: Sentences | None = None,
    *,
    awake: bool = False,
) -> Grammar:
    """Returns the same object for the same phrases, so that a recogniser can keep what it built.

    While the host is `awake`, what needs a wake phrase counts without one too.
    """
    phrases = tuple(bare.items()), tuple(woken.items()), tuple(wake)
    return _shared(*phrases, sentences, woken_sentences, awake)


def grammar_of(expect: Expect, *, awake: bool = False) -> Grammar:
    sentences = expect.sentences, expect.woken_sentences
    return grammar_for(expect.bare, expect.woken, expect.wake, *sentences, awake=awake)


def _build(
    bare: Phrases,
    woken: Phrases,
    wake: tuple[str, ...],
    sentences: Sentences | None,
    woken_sentences: Sentences | None,
    awake: bool,
) -> Grammar:
    return Grammar(dict(bare), dict(woken), wake, sentences, woken_sentences, awake)


_shared: Callable[..., Grammar] = lru_cache(maxsize=16)(_build)
