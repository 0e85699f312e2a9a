"""Scores the expected phrases with Moonshine, rather than matching its transcript.

A beam search follows only the tokens that stay inside the grammar, so a phrase's score sums
every case, punctuation and split into pieces in which the model might write it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from host.speech.hearing.grammar import AMID_TALK, START, Grammar, Places, Reading
from host.speech.hearing.moonshine_model import END_TOKEN, Decoding, MoonshineModel
from host.speech.hearing.recogniser import Match, Samples
from host.speech.hearing.spellings import letters


class Beam:
    """How wide the search is, in transcripts and tokens."""

    WIDTH = 8
    CANDIDATES = 60  # The tokens that are tried after each transcript.


class Score:
    """Where the search gives up, in nats."""

    HOPELESS = -8.5  # A transcript is dropped at this score.
    HOPE_PER_LETTER = 0.4  # A long one may fall further.
    OUTCLASSED = 4.5  # A transcript this far behind a finished sentence can't matter.
    TALKING_ON = 1.0  # The cost of other talk straight after a wake phrase's control.
    FORK = -5.0  # The least likely start of a wake phrase that is followed up amid talk.
    STRAY_MARK = -3.5  # Punctuation fits any grammar, so less likely marks would fill the beam.


class Path(NamedTuple):
    """A transcript that is still inside the grammar."""

    score: float
    places: Places
    length: int = 0
    row: int = 0
    token: int = 0


class Moonshine:
    name = "moonshine"

    def __init__(self, model: MoonshineModel) -> None:
        self._model = model
        self._opens_word = np.array([not p[:1].isalnum() for p in model.pieces], np.float32)

    def match(self, samples: Samples, grammar: Grammar, *, amid_talk: bool) -> list[Match]:
        decoding = Decoding(self._model, samples)
        scores: dict[Reading, float] = {}
        paths = [Path(0.0, START)]
        talk_row = 0 if amid_talk else None  # The free transcript, which wake phrases fork from.
        for step in range(decoding.most_tokens):
            grown: list[Path] = []
            for row, path in enumerate(paths):
                for reading, score in self._endings(path, decoding.odds[row], grammar):
                    scores[reading] = float(np.logaddexp(scores.get(reading, -np.inf), score))
                floor = Score.HOPELESS - Score.HOPE_PER_LETTER * path.length
                grown += self._grow(path, row, decoding.odds[row], grammar, floor)
            if talk_row is not None and step:
                odds = decoding.odds[talk_row]
                forks = self._grow(Path(0.0, AMID_TALK), talk_row, odds, grammar, Score.FORK)
                grown += [fork for fork in forks if fork.length]
            best = max((s for reading, s in scores.items() if reading.phrase), default=-np.inf)
            paths = [path for path in grown if path.score > best - Score.OUTCLASSED]
            paths = sorted(paths, key=lambda path: -path.score)[: Beam.WIDTH]
            rows, tokens = [path.row for path in paths], [path.token for path in paths]
            if talk_row is not None:
                token = int(decoding.odds[talk_row].argmax())
                if token == END_TOKEN:
                    talk_row = None
                else:
                    rows, tokens, talk_row = [*rows, talk_row], [*tokens, token], len(rows)
            if not rows:
                break
            decoding.extend(rows, tokens)
        return [Match(reading, score) for reading, score in scores.items()]

    def transcribe(self, samples: Samples) -> str:
        return self._model.transcribe(samples)

    def _endings(
        self, path: Path, odds: NDArray[np.float32], grammar: Grammar
    ) -> Iterator[tuple[Reading, float]]:
        for reading, cost in grammar.finished(path.places).items():
            ending = float(odds[END_TOKEN])
            if reading.unmistakable:  # Whoever talks on afterwards doesn't cancel it.
                word_is_over = float(np.log(np.exp(odds) @ self._opens_word + 1e-9))
                ending = max(ending, word_is_over - Score.TALKING_ON)
            yield reading, path.score + ending - cost

    def _grow(
        self, path: Path, row: int, odds: NDArray[np.float32], grammar: Grammar, floor: float
    ) -> Iterator[Path]:
        tokens = np.flatnonzero(odds > floor - path.score)
        if len(tokens) > Beam.CANDIDATES:
            tokens = tokens[np.argpartition(-odds[tokens], Beam.CANDIDATES)[: Beam.CANDIDATES]]
        for token in tokens.tolist():
            piece = self._model.pieces[token]
            if piece.startswith("<"):  # The end, or a raw byte.
                continue
            more = letters(piece)
            if (
                piece.strip() and not more and odds[token] < Score.STRAY_MARK
            ):  # A digit needs its space.
                continue
            if places := grammar.advance(path.places, more):
                score = path.score + float(odds[token])
                yield Path(score, places, path.length + len(more), row, token)
