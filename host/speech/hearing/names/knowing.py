"""Knows a player's name by its sound, when the recogniser writes it in yet another way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from host.core.names import is_first_name, name_in, sound_of
from host.core.resemblance import resemblance
from host.speech.hearing.recognisers.grammar import Grammar, Reading
from host.speech.hearing.recognisers.guesses import Guess, guesses_of
from host.speech.hearing.recognisers.recogniser import Recogniser
from host.speech.hearing.sound.frames import frames_in
from host.speech.hearing.sound.utterances import Segment, UtteranceFinder


class Likeness:
    """From 0 to 1: a name's resemblance to the guesses, each weighted by its probability."""

    SURE = 0.56
    NEAR = 0.48  # It is worth asking "was that Priya?".
    MARGIN = 0.2  # Over any other player.
    TALK = 0.12  # It is this much less for a guess that is everyday words, or another real name.


class Lone:
    """What could be a name said on its own."""

    FRAMES = range(frames_in(0.15), frames_in(1.3))
    EDGE_FRAMES = frames_in(0.16)
    LEAST_DB = 6.0  # Over the room.
    LEAST_VOICE = 0.45


FEWEST_SOUNDS = 4  # "Ben" is too like "then" and "when" for everyday words to count at all.
FLATTENING = 0.6  # The recogniser is too sure of its first guess at a word that it doesn't know.


class NameVerdict(NamedTuple):
    reading: Reading
    sure: bool


class NameSearch:
    def __init__(self, recogniser: Recogniser, finder: UtteranceFinder) -> None:
        self._recogniser, self._finder = recogniser, finder

    def could_be(self, segment: Segment) -> bool:
        clear = segment.prominence >= Lone.LEAST_DB and segment.voice >= Lone.LEAST_VOICE
        return clear and segment.length in Lone.FRAMES and segment.run in Lone.FRAMES

    def find(
        self, first: int, last: int, names: Sequence[str], grammar: Grammar
    ) -> NameVerdict | None:
        """The player who was named in those frames, if a name alone is an answer now."""
        players: dict[str, list[Reading]] = {}
        for name in names:
            for reading in grammar.read(name):
                players.setdefault(reading.meaning, []).append(reading._replace(phrase=name))
        if not players:
            return None
        samples = self._finder.audio(first - Lone.EDGE_FRAMES, last + Lone.EDGE_FRAMES)
        guesses = guesses_of(self._recogniser, samples)
        return _likeliest(guesses, players.values()) if guesses else None


def _likeliest(guesses: Sequence[Guess], players: Iterable[list[Reading]]) -> NameVerdict | None:
    weights = np.exp(FLATTENING * np.array([guess.score - guesses[0].score for guess in guesses]))
    rated = [
        (float(np.average([_likeness(g.text, ways) for g in guesses], weights=weights)), ways[0])
        for ways in players
    ]
    (best, reading), *others = sorted(rated, reverse=True)
    margin = best - max((likeness for likeness, _ in others), default=0.0)
    if best < Likeness.NEAR or margin < Likeness.MARGIN:
        return None
    return NameVerdict(reading, best >= Likeness.SURE)


def _likeness(text: str, ways: Sequence[Reading]) -> float:
    name = name_in(text)
    likeness, spelling = max((resemblance(name or text, way.phrase), way.phrase) for way in ways)
    if name is None and len(sound_of(spelling)) < FEWEST_SOUNDS:
        return 0.0
    means_something = name is None or (is_first_name(name) and likeness < 1)
    return likeness - Likeness.TALK * means_something
