"""Scores what is expected with Moonshine, rather than matching its transcript.

A beam search follows only the tokens that stay inside the grammar, so a reading's score sums
every case, punctuation and split into pieces in which the model might write it. The free
transcript is decoded beside them. It shows how well anything at all fits the clip.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from itertools import islice
from string import digits
from typing import NamedTuple

import numpy as np

from host.speech.hearing.recognisers.grammar import (
    AMID_TALK,
    LOOSE_NATS,
    START,
    UNFINISHED,
    ClipReading,
    Grammar,
    Places,
)
from host.speech.hearing.recognisers.guesses import Guess, beam_search, greedy_search
from host.speech.hearing.recognisers.moonshine_model import (
    END_TOKEN,
    Decoding,
    MoonshineModel,
    Odds,
    likeliest_tokens,
)
from host.speech.hearing.recognisers.recogniser import Match, Samples
from host.speech.hearing.recognisers.rules import BeamRules
from host.speech.hearing.recognisers.spellings import letters, likeness


class Prefix(NamedTuple):
    """A transcript so far: one row of the decoding, and the token that extends it."""

    score: float
    places: Places
    letters: str = ""
    row: int = 0
    token: int = 0
    text: str = ""  # Only the free transcript keeps this.


class Moonshine:
    name = "moonshine"

    def __init__(self, model: MoonshineModel, rules: BeamRules = BeamRules()) -> None:
        self._model, self._rules = model, rules
        self._opens_word = np.array([not p[:1].isalnum() for p in model.pieces], np.float32)
        self._letters_of = cache(self._spell)

    def match(self, samples: Samples, grammar: Grammar, *, amid_talk: bool) -> list[Match]:
        decoding, rules = Decoding(self._model, samples), self._rules
        scores: dict[ClipReading, float] = {}
        paths, free = [Prefix(0.0, START)], Prefix(0.0, frozenset())
        free_row = 0 if amid_talk or grammar.takes_answers else None
        for step in range(decoding.most_tokens):
            grown: list[Prefix] = []
            if free_row is not None:
                odds = decoding.odds[free_row]
                if amid_talk and step:
                    start = Prefix(0.0, AMID_TALK)
                    forks = self._grow(start, free_row, odds, grammar, rules.fork_nats)
                    grown += [fork for fork in forks if fork.letters]
                free = self._likeliest(free, free_row, odds)
            for row, path in enumerate(paths):
                odds = decoding.odds[row]
                floor = self._floor(path, free.score if grammar.takes_answers else 0.0)
                for reading, score in self._endings(path, odds, grammar, floor):
                    if score > floor:
                        scores[reading] = float(np.logaddexp(scores.get(reading, -np.inf), score))
                grown += self._grow(path, row, odds, grammar, floor)
            best = max((s for reading, s in scores.items() if reading.phrase), default=-np.inf)
            paths = self._beam(path for path in grown if path.score > best - rules.outclassed_nats)
            may_be_loose = grammar.has_long_answers and step < rules.loose_tokens
            is_rival = free.score > best > free.score + rules.hopeless_nats
            free_row = None if free_row is None or free.token == END_TOKEN else len(paths)
            rows = paths if free_row is None else [*paths, free]
            if not (rows and (paths or amid_talk or may_be_loose or is_rival)):
                break
            decoding.extend([path.row for path in rows], [path.token for path in rows])
        if free.token == END_TOKEN and grammar.has_long_answers:
            scores |= _loose_scores(free, scores, grammar)
        return [
            Match(reading, score, free.score, _likeness(reading, score, free))
            for reading, score in scores.items()
        ]

    def guesses(self, samples: Samples) -> list[Guess]:
        return beam_search(self._model, samples, self._rules)

    def guess(self, samples: Samples, likely: frozenset[str]) -> Guess:
        return greedy_search(self._model, samples, likely, self._rules)

    def transcribe(self, samples: Samples) -> str:
        return self.guess(samples, frozenset()).text

    def _spell(self, token: int) -> str | None:
        return letters(self._model.pieces[token]) if self._model.is_text(token) else None

    def _floor(self, path: Prefix, free_score: float) -> float:
        """Returns the least score that a path may have after its next token."""
        rules, size = self._rules, len(path.letters)
        forgiven = free_score * min(1.0, size / rules.sure_letters)
        cost = min(place.cost for place in path.places)
        return rules.hopeless_nats - rules.hope_per_letter_nats * size + forgiven + 2 * cost

    def _promise(self, path: Prefix) -> float:
        return path.score + self._rules.hope_per_letter_nats * len(path.letters)

    def _likeliest(self, path: Prefix, row: int, odds: Odds) -> Prefix:
        token = int(odds.argmax())
        piece = "" if token == END_TOKEN else self._model.pieces[token]
        score = path.score + float(odds[token])
        return Prefix(score, path.places, "", row, token, path.text + piece)

    def _beam(self, paths: Iterable[Prefix]) -> list[Prefix]:
        """Keeps the best paths. Those that differ only in case or punctuation go on as one."""
        merged: dict[tuple[Places, bool], Prefix] = {}
        for path in sorted(paths, key=lambda path: -path.score):
            key = path.places, self._model.pieces[path.token][-1].isalnum()
            if like := merged.get(key):
                path = like._replace(score=float(np.logaddexp(like.score, path.score)))
            merged[key] = path
        best = nlargest(self._rules.width, merged.values(), key=self._promise)
        behind = self._rules.left_behind_nats
        return [path for path in best if self._promise(path) > self._promise(best[0]) - behind]

    def _endings(
        self, path: Prefix, odds: Odds, grammar: Grammar, floor: float
    ) -> Iterator[tuple[ClipReading, float]]:
        if not grammar.wake and path.score + odds[END_TOKEN] <= floor:
            return
        if grammar.unfinished(path.places):
            yield UNFINISHED, path.score + float(odds[END_TOKEN])
        for reading, cost in grammar.finished(path.places).items():
            ending = float(odds[END_TOKEN])
            if reading.unmistakable:  # Whoever talks on afterwards doesn't cancel it.
                word_is_over = float(np.log(np.exp(odds) @ self._opens_word + 1e-9))
                ending = max(ending, word_is_over - self._rules.talking_on_nats)
            yield reading, path.score + ending - cost

    def _grow(
        self, path: Prefix, row: int, odds: Odds, grammar: Grammar, floor: float
    ) -> Iterator[Prefix]:
        tokens = np.flatnonzero(odds > floor - path.score)
        if len(tokens) > self._rules.tried_tokens:
            tokens = tokens[likeliest_tokens(odds[tokens], self._rules.tried_tokens)]
        likeliest_first = tokens[np.argsort(-odds[tokens])].tolist()
        grown = (self._add(path, row, t, float(odds[t]), grammar) for t in likeliest_first)
        return islice(filter(None, grown), 2 * self._rules.width)

    def _add(
        self, path: Prefix, row: int, token: int, odds: float, grammar: Grammar
    ) -> Prefix | None:
        more = self._letters_of(token)
        if more is None:
            return None
        # A digit is written after a space of its own, so that is kept wherever one may come.
        if not more and odds < self._rules.stray_mark_nats:
            is_space = self._model.pieces[token] == " "
            if not (is_space and any(grammar.advance(path.places, digit) for digit in digits)):
                return None
        places = grammar.advance(path.places, more)
        return (
            Prefix(path.score + odds, places, path.letters + more, row, token) if places else None
        )


def _loose_scores(
    free: Prefix, scores: dict[ClipReading, float], grammar: Grammar
) -> dict[ClipReading, float]:
    """Reads the free transcript loosely, unless something in the grammar fits about as well."""
    strict = {reading.phrase: score for reading, score in scores.items() if reading.phrase}
    if max(strict.values(), default=-np.inf) > free.score - LOOSE_NATS:
        return {}
    loose = grammar.read_loosely(free.text).items()
    return {reading: free.score - cost for reading, cost in loose if reading.phrase not in strict}


def _likeness(reading: ClipReading, score: float, free: Prefix) -> float:
    if score >= free.score - 1e-3:  # The reading is the free transcript, or fits even better.
        return 1.0
    return likeness(reading.wake + reading.phrase, free.text)
