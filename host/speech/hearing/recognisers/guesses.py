"""What a clip might say, with no grammar: for names, which can't be listed beforehand."""

from heapq import nlargest
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from host.core.text import fold
from host.speech.hearing.recognisers.moonshine_model import END_TOKEN, Decoding, MoonshineModel
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples

WIDTH = 8  # Transcripts that are followed at once.
CANDIDATES = 16  # Tokens that are tried after each.
BEHIND = 6.0  # In nats. A transcript this far behind a finished one is dropped.
LEANING = 2.5  # In nats, towards a word that is likely now.


class Guess(NamedTuple):
    text: str
    score: float  # Its log-probability.


@runtime_checkable
class Guesser(Protocol):
    def guesses(self, samples: Samples) -> list[Guess]:
        """Several transcripts with different words, likeliest first."""


@runtime_checkable
class QuickGuesser(Protocol):
    def guess(self, samples: Samples, likely: frozenset[str]) -> Guess:
        """One transcript, which leans towards the `likely` words."""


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


def greedy_search(model: MoonshineModel, samples: Samples, likely: frozenset[str]) -> Guess:
    decoding, text, score = Decoding(model, samples), "", 0.0
    for _ in range(decoding.most_tokens):
        odds = decoding.odds[0]
        tokens: list[int] = np.argpartition(-odds, CANDIDATES)[:CANDIDATES].tolist()
        leanings = {
            t: odds[t] + LEANING * _is_likely(text, model.pieces[t], likely) for t in tokens
        }
        token = max(tokens, key=leanings.__getitem__)
        score += float(min(0.0, leanings[token], odds.max()))
        if token == END_TOKEN:
            return Guess(text.strip(), score)
        text += model.pieces[token]
        decoding.extend([0], [token])
    return Guess(text.strip(), -np.inf)  # It was going round in circles.


def _is_likely(text: str, piece: str, likely: frozenset[str]) -> bool:
    """Whether the piece makes most of such a word."""
    begun = (text + piece).rpartition(" ")[2].lower()
    return any(word.startswith(begun) and 2 * len(begun) > len(word) for word in likely)


def beam_search(model: MoonshineModel, samples: Samples) -> list[Guess]:
    decoding = Decoding(model, samples)
    paths, finished = [_Path(0.0, "")], list[_Path]()
    for _ in range(decoding.most_tokens):
        grown = []
        for row, (path, odds) in enumerate(zip(paths, decoding.odds, strict=True)):
            finished.append(_Path(path.score + float(odds[END_TOKEN]), path.text))
            for token in np.argpartition(-odds, CANDIDATES)[:CANDIDATES].tolist():
                if not (piece := model.pieces[token]).startswith("<"):  # The end, or a raw byte.
                    grown.append(
                        _Path(path.score + float(odds[token]), path.text + piece, row, token)
                    )
        floor = max(path.score for path in finished) - BEHIND
        paths = [
            path for path in nlargest(WIDTH, _merged(grown, ending=True)) if path.score > floor
        ]
        if not paths:
            break
        decoding.extend([path.row for path in paths], [path.token for path in paths])
    best = nlargest(2 * WIDTH, _merged(finished, ending=False))
    return [Guess(p.text.strip(), p.score) for p in best if p.score > best[0].score - BEHIND]


def _merged(paths: list[_Path], *, ending: bool) -> list[_Path]:
    """Transcripts with the same words count as one. With `ending`, the last word may be open."""
    merged: dict[tuple[str, bool], _Path] = {}
    for path in sorted(paths, reverse=True):
        key = fold(path.text), ending and path.text[-1].isalnum()
        if like := merged.get(key):
            path = like._replace(score=float(np.logaddexp(like.score, path.score)))
        merged[key] = path
    return list(merged.values())
