"""Knows a player's name by its sound, when the recogniser writes it in yet another way."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from host.core.names import is_first_name, name_in, sound_of
from host.core.resemblance import resemblance
from host.speech.hearing.names.rules import NameRules
from host.speech.hearing.recognisers.grammar import ClipReading, Grammar
from host.speech.hearing.recognisers.guesses import Guess, guesses_of
from host.speech.hearing.recognisers.recogniser import Recogniser
from host.speech.hearing.sound.utterances import Segment, UtteranceFinder


class NameVerdict(NamedTuple):
    reading: ClipReading
    sure: bool


class NameSearch:
    def __init__(self, recogniser: Recogniser, finder: UtteranceFinder, rules: NameRules) -> None:
        self._recogniser, self._finder, self._rules = recogniser, finder, rules

    def could_be(self, segment: Segment) -> bool:
        """Whether the segment is as long as a name that is said on its own."""
        return segment.length in self._rules.name_frames and segment.run in self._rules.name_frames

    def find(
        self, first: int, last: int, names: Sequence[str], grammar: Grammar
    ) -> NameVerdict | None:
        """Gives the player who was named in those frames, if a name alone is an answer now."""
        rules, edge = self._rules, self._rules.edge_frames
        players: dict[str, list[ClipReading]] = {}
        for name in names:
            for reading in grammar.read(name):
                players.setdefault(reading.meaning, []).append(reading._replace(phrase=name))
        if not players:
            return None
        guesses = guesses_of(self._recogniser, self._finder.audio(first - edge, last + edge))
        if not guesses:
            return None
        rated = [(self._mean_likeness(guesses, ways), ways[0]) for ways in players.values()]
        (best, reading), *others = sorted(rated, reverse=True)
        margin = best - max((likeness for likeness, _ in others), default=0.0)
        if best < rules.near_likeness or margin < rules.margin_likeness:
            return None
        return NameVerdict(reading, best >= rules.sure_likeness)

    def _mean_likeness(self, guesses: Sequence[Guess], ways: Sequence[ClipReading]) -> float:
        """How like one player's spellings the guesses are, each weighted by its probability."""
        weights = np.exp([guess.score - guesses[0].score for guess in guesses])
        return float(np.average([self._likeness(g.text, ways) for g in guesses], weights=weights))

    def _likeness(self, text: str, ways: Sequence[ClipReading]) -> float:
        name = name_in(text)
        likeness, spelling = max((resemblance(name or text, w.phrase), w.phrase) for w in ways)
        if name is None and len(sound_of(spelling)) < self._rules.fewest_sounds:
            return 0.0
        means_something = name is None or (is_first_name(name) and likeness < 1)
        return likeness - self._rules.talk_likeness * means_something
