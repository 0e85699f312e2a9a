"""Transcribes a clip with no grammar, for names and sentences that can't be listed beforehand."""

from heapq import nlargest
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from host.core.text import fold
from host.speech.hearing.recognisers.moonshine_model import (
    END_TOKEN,
    Decoding,
    MoonshineModel,
    likeliest_tokens,
)
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples
from host.speech.hearing.recognisers.rules import BeamRules


class Guess(NamedTuple):
    text: str
    score: float  # The transcript's log-probability.


@runtime_checkable
class Guesser(Protocol):
    def guesses(self, samples: Samples) -> list[Guess]:
        """Returns several transcripts with different words, likeliest first."""


@runtime_checkable
class QuickGuesser(Protocol):
    def guess(self, samples: Samples, likely: frozenset[str]) -> Guess:
        """Returns one transcript, which leans towards the `likely` words."""


class _Path(NamedTuple):
    score: float
    text: str
    row: int = 0
    token: int = 0


def guesses_of(recogniser: Recogniser, samples: Samples) -> list[Guess]:
    if isinstance(recogniser, Guesser):
        return recogniser.guesses(samples)
    return [Guess(recogniser.transcribe(samples), 0.0)]


def best_guess(recogniser: Recogniser, samples: Samples, likely: frozenset[str]) -> Guess:
    if isinstance(recogniser, QuickGuesser):
        return recogniser.guess(samples, likely)
    return guesses_of(recogniser, samples)[0]


def greedy_search(
    model: MoonshineModel, samples: Samples, likely: frozenset[str], rules: BeamRules
) -> Guess:
    decoding, text, score = Decoding(model, samples), "", 0.0
    for _ in range(decoding.most_tokens):
        odds = decoding.odds[0]
        leanings = {
            t: odds[t] + rules.leaning_nats * _is_likely(text, model.pieces[t], likely)
            for t in likeliest_tokens(odds, rules.free_tokens)
        }
        token = max(leanings, key=leanings.__getitem__)
        score += float(min(0.0, leanings[token], odds.max()))
        if token == END_TOKEN:
            return Guess(text.strip(), score)
        text += model.pieces[token]
        decoding.extend([0], [token])
    return Guess(text.strip(), -np.inf)  # The model was going round in circles.


def _is_likely(text: str, piece: str, likely: frozenset[str]) -> bool:
    """Whether the piece completes more than half of a likely word."""
    begun = (text + piece).rpartition(" ")[2].lower()
    return any(word.startswith(begun) and 2 * len(begun) > len(word) for word in likely)


def beam_search(model: MoonshineModel, samples: Samples, rules: BeamRules) -> list[Guess]:
    decoding = Decoding(model, samples)
    paths, finished = [_Path(0.0, "")], list[_Path]()
    for _ in range(decoding.most_tokens):
        grown = []
        for row, (path, odds) in enumerate(zip(paths, decoding.odds, strict=True)):
            finished.append(_Path(path.score + float(odds[END_TOKEN]), path.text))
            for token in likeliest_tokens(odds, rules.free_tokens):
                if model.is_text(token):
                    score, text = path.score + float(odds[token]), path.text + model.pieces[token]
                    grown.append(_Path(score, text, row, token))
        floor = max(path.score for path in finished) - rules.behind_nats
        best = nlargest(rules.width, _merged(grown, ending=True))
        paths = [path for path in best if path.score > floor]
        if not paths:
            break
        decoding.extend([path.row for path in paths], [path.token for path in paths])
    best = nlargest(2 * rules.width, _merged(finished, ending=False))
    floor = best[0].score - rules.behind_nats
    return [Guess(path.text.strip(), path.score) for path in best if path.score > floor]


def _merged(paths: list[_Path], *, ending: bool) -> list[_Path]:
    """Transcripts with the same words count as one. With `ending`, the last word may be open."""
    merged: dict[tuple[str, bool], _Path] = {}
    for path in sorted(paths, reverse=True):
        key = fold(path.text), ending and path.text[-1].isalnum()
        if like := merged.get(key):
            path = like._replace(score=float(np.logaddexp(like.score, path.score)))
        merged[key] = path
    return list(merged.values())
