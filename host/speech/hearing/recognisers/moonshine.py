"""Scores what is expected with Moonshine, rather than matching its transcript.

A beam search follows only the tokens that stay inside the grammar, so a reading's score sums
every case, punctuation and split into pieces in which the model might write it. The free
transcript is decoded beside them. It shows how well anything at all fits the clip.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from string import digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.speech.hearing.recognisers.grammar import (
    AMID_TALK,
    START,
    UNFINISHED,
    Grammar,
    Loose,
    Places,
    Reading,
)
from host.speech.hearing.recognisers.guesses import Guess, beam_search, greedy_search
from host.speech.hearing.recognisers.moonshine_model import END_TOKEN, Decoding, MoonshineModel
from host.speech.hearing.recognisers.recogniser import Match, Samples
from host.speech.hearing.recognisers.spellings import letters, likeness

Odds = NDArray[np.float32]  # The log-probability of each next token.


class Beam:
    """How wide the search is, in transcripts and tokens."""

    WIDTH = 8
    LOOSE_TOKENS = 18  # A free transcript is followed this far, to see if it is a sentence.
    CANDIDATES = 150  # The tokens that are tried after each transcript.


class Score:
    """Where the search gives up, in nats."""

    HOPELESS = -8.5  # A transcript is dropped at this score.
    HOPE_PER_LETTER = 0.5  # A long one may fall further, as may any in a clip that is unclear.
    SURE_LETTERS = 12  # From this length, all of the free transcript's loss is forgiven.
    OUTCLASSED = 4.5  # A transcript this far behind a finished one can't matter.
    LEFT_BEHIND = 5.0  # Nor can one this far behind another that is still going.
    TALKING_ON = 1.0  # The cost of other talk straight after a wake phrase's control.
    FORK = -5.0  # The least likely start of a wake phrase that is followed up amid talk.
    STRAY_MARK = -3.5  # Punctuation fits any grammar, so less likely marks would fill the beam.


class Path(NamedTuple):
    """A transcript so far: one row of the decoding, and the token that extends it."""

    score: float
    places: Places
    letters: str = ""
    row: int = 0
    token: int = 0
    text: str = ""  # Only the free transcript keeps this.

    def floor(self, free_score: float) -> float:
        """The least score that it may have after its next token."""
        size, cost = len(self.letters), min(place.cost for place in self.places)
        forgiven = free_score * min(1.0, size / Score.SURE_LETTERS)
        return Score.HOPELESS - Score.HOPE_PER_LETTER * size + forgiven + 2 * cost

    @property
    def promise(self) -> float:
        return self.score + Score.HOPE_PER_LETTER * len(self.letters)


class Moonshine:
    name = "moonshine"

    def __init__(self, model: MoonshineModel) -> None:
        self._model = model
        self._opens_word = np.array([not p[:1].isalnum() for p in model.pieces], np.float32)
        self._letters_of = cache(self._spell)

    def match(self, samples: Samples, grammar: Grammar, *, amid_talk: bool) -> list[Match]:
        decoding = Decoding(self._model, samples)
        scores: dict[Reading, float] = {}
        paths, free = [Path(0.0, START)], Path(0.0, frozenset())
        free_row = 0 if amid_talk or grammar.takes_answers else None
        for step in range(decoding.most_tokens):
            grown: list[Path] = []
            if free_row is not None:
                odds = decoding.odds[free_row]
                if amid_talk and step:
                    forks = self._grow(Path(0.0, AMID_TALK), free_row, odds, grammar, Score.FORK)
                    grown += [fork for fork in forks if fork.letters]
                free = self._likeliest(free, free_row, odds)
            for row, path in enumerate(paths):
                lowest = path.floor(free.score if grammar.takes_answers else 0.0)
                may_end = grammar.wake or path.score + decoding.odds[row, END_TOKEN] > lowest
                for reading, score in (
                    self._endings(path, decoding.odds[row], grammar) if may_end else ()
                ):
                    if score > lowest:
                        scores[reading] = float(np.logaddexp(scores.get(reading, -np.inf), score))
                grown += self._grow(path, row, decoding.odds[row], grammar, lowest)
            best = max((s for reading, s in scores.items() if reading.phrase), default=-np.inf)
            paths = self._beam(path for path in grown if path.score > best - Score.OUTCLASSED)
            may_be_loose = grammar.has_long_answers and step < Beam.LOOSE_TOKENS
            matters = (
                amid_talk
                or paths
                or may_be_loose
                or free.score > best > Score.HOPELESS + free.score
            )
            free_row = None if free_row is None or free.token == END_TOKEN else len(paths)
            rows = paths if free_row is None else [*paths, free]
            if not (rows and matters):
                break
            decoding.extend([path.row for path in rows], [path.token for path in rows])
        strict = {reading.phrase: score for reading, score in scores.items() if reading.phrase}
        explained = max(strict.values(), default=-np.inf) > free.score - Loose.COST
        if free.token == END_TOKEN and grammar.has_long_answers and not explained:
            for reading, cost in grammar.read_loosely(free.text).items():
                if reading.phrase not in strict:
                    scores[reading] = free.score - cost
        return [
            Match(reading, score, free.score, _likeness(reading, score, free))
            for reading, score in scores.items()
        ]

    def guesses(self, samples: Samples) -> list[Guess]:
        return beam_search(self._model, samples)

    def guess(self, samples: Samples, likely: frozenset[str]) -> Guess:
        return greedy_search(self._model, samples, likely)

    def transcribe(self, samples: Samples) -> str:
        return self.guess(samples, frozenset()).text

    def _spell(self, token: int) -> str | None:
        piece = self._model.pieces[token]
        return None if piece.startswith("<") else letters(piece)  # Such as the end, or a raw byte.

    def _likeliest(self, path: Path, row: int, odds: Odds) -> Path:
        token = int(odds.argmax())
        piece = "" if token == END_TOKEN else self._model.pieces[token]
        score = path.score + float(odds[token])
        return Path(score, path.places, "", row, token, path.text + piece)

    def _beam(self, paths: Iterable[Path]) -> list[Path]:
        """The best paths. Those that differ only in case or punctuation go on as one."""
        merged: dict[tuple[Places, bool], Path] = {}
        for path in sorted(paths, key=lambda path: -path.score):
            key = path.places, self._model.pieces[path.token][-1].isalnum()
            if like := merged.get(key):
                path = like._replace(score=float(np.logaddexp(like.score, path.score)))
            merged[key] = path
        best = sorted(merged.values(), key=lambda path: -path.promise)[: Beam.WIDTH]
        return [path for path in best if path.promise > best[0].promise - Score.LEFT_BEHIND]

    def _endings(self, path: Path, odds: Odds, grammar: Grammar) -> Iterator[tuple[Reading, float]]:
        if grammar.unfinished(path.places):
            yield UNFINISHED, path.score + float(odds[END_TOKEN])
        for reading, cost in grammar.finished(path.places).items():
            ending = float(odds[END_TOKEN])
            if reading.unmistakable:  # Whoever talks on afterwards doesn't cancel it.
                word_is_over = float(np.log(np.exp(odds) @ self._opens_word + 1e-9))
                ending = max(ending, word_is_over - Score.TALKING_ON)
            yield reading, path.score + ending - cost

    def _grow(
        self, path: Path, row: int, odds: Odds, grammar: Grammar, floor: float
    ) -> Iterator[Path]:
        tokens = np.flatnonzero(odds > floor - path.score)
        if len(tokens) > Beam.CANDIDATES:
            tokens = tokens[np.argpartition(-odds[tokens], Beam.CANDIDATES)[: Beam.CANDIDATES]]
        likeliest_first = tokens[np.argsort(-odds[tokens])].tolist()
        grown = (self._add(path, row, t, float(odds[t]), grammar) for t in likeliest_first)
        return islice(filter(None, grown), 2 * Beam.WIDTH)

    def _add(self, path: Path, row: int, token: int, odds: float, grammar: Grammar) -> Path | None:
        more = self._letters_of(token)
        if more is None:
            return None
        # A digit is written after a space of its own, so that is kept wherever one may come.
        if not more and odds < Score.STRAY_MARK:
            is_space = self._model.pieces[token] == " "
            if not (is_space and any(grammar.advance(path.places, digit) for digit in digits)):
                return None
        places = grammar.advance(path.places, more)
        return Path(path.score + odds, places, path.letters + more, row, token) if places else None


def _likeness(reading: Reading, score: float, free: Path) -> float:
    if score >= free.score - 1e-3:  # It is the free transcript, or fits even better.
        return 1.0
    return likeness(reading.wake + reading.phrase, free.text)
