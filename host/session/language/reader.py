"""The models that read a sentence: ours, and one for each plug-in game that lists examples."""

import logging
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from host.core.data_files import LANGUAGE
from host.core.examples import SIDE_TALK, Kind, kinds_in
from host.session.language.classifier import classifier
from host.session.language.own_examples import OwnExamples
from host.session.language.sentence import Sentence

if TYPE_CHECKING:
    from host.session.language.encoder import Encoder

log = logging.getLogger(__name__)

PACKAGE = Path(__file__).parents[2]


class Reader:
    def __init__(self, books: Sequence[tuple[str, Path]], encoder: Path | None) -> None:
        self._classifier, self._encoder_folder = classifier(), encoder
        self._common = common_kinds()
        self._own = {book: kinds_in(f) for book, f in books if not f.is_relative_to(PACKAGE)}
        self.known_targets = {target for kind in self._common.values() for target in kind.targets}
        self._fitted = cache(self._fit)
        self._chances = lru_cache(maxsize=8)(self._weigh)

    def targets(self, kind: str, book: str) -> tuple[str, ...]:
        own, common = self._own.get(book, {}).get(kind), self._common.get(kind)
        return (*(own.targets if own else ()), *(common.targets if common else ()))

    def chances(self, words: Sequence[str], book: str) -> dict[str, float]:
        return self._chances(tuple(words), book)

    def roles(self, sentence: Sentence, kind: str) -> list[dict[str, float]]:
        return self._classifier.roles(sentence, kind)

    def likeness(self, word: str, others: Iterable[str]) -> dict[str, float]:
        """Of its meaning to that of each other word. It takes the encoder to see any."""
        if (encoder := self._encoder) is None:
            return dict.fromkeys(others, 0.0)
        direction = encoder.direction(word)
        return {other: float(direction @ encoder.direction(other)) for other in others}

    @property
    def _encoder(self) -> "Encoder | None":
        """Only the process that reads sentences pays for it."""
        return _open(self._encoder_folder) if self._encoder_folder else None

    def _weigh(self, words: tuple[str, ...], book: str) -> dict[str, float]:
        if not words:
            return {SIDE_TALK: 1.0}
        vectors = self._encoder.encode(words) if self._encoder else None
        common = self._classifier.chances(words, vectors)
        if not self._own.get(book):
            return common
        own = self._fitted(book).chances(words, vectors)
        rest = 1 - sum(own.values())
        return {kind: own.get(kind, 0) + rest * common.get(kind, 0) for kind in common | own}

    def _fit(self, book: str) -> OwnExamples:
        return OwnExamples(self._own[book], self._common, self._encoder)


@cache
def reader(books: tuple[tuple[str, Path], ...], encoder: Path | None) -> Reader:
    return Reader(books, encoder)


@cache
def common_kinds() -> dict[str, Kind]:
    """Those of the session, the lobby and our own games, which the weights were fitted to."""
    folders = (LANGUAGE / "party", *sorted((PACKAGE / "games").iterdir()))
    return {name: kind for folder in folders for name, kind in kinds_in(folder).items()}


@cache
def _open(folder: Path) -> "Encoder | None":
    from host.session.language.encoder import Encoder

    try:
        encoder = Encoder(folder)
        encoder.encode(["hello"])
    except Exception as error:  # onnxruntime's errors share no narrower class.
        log.warning("The sentence encoder is damaged (%s). Run: models get meaning", error)
        return None
    return encoder
