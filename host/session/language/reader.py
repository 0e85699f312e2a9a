"""The models that read a sentence: ours, and one for each plug-in game that lists examples."""

import logging
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from host.core.data_files import LANGUAGE
from host.core.examples import SIDE_TALK, Kind, kinds_in
from host.session.language.classifier import classifier, gist
from host.session.language.own_examples import OwnExamples

if TYPE_CHECKING:
    from host.session.language.encoder import Encoder

log = logging.getLogger(__name__)

PACKAGE = Path(__file__).parents[2]


class Reader:
    def __init__(self, books: Sequence[tuple[str, Path]], encoder: Path | None) -> None:
        self.classifier, self._encoder_folder = classifier(), encoder
        self._common = common_kinds()
        self._own = {book: kinds_in(f) for book, f in books if not f.is_relative_to(PACKAGE)}
        self.known_targets = {target for kind in self._common.values() for target in kind.targets}
        self._fitted = cache(self._fit)
        self.chances = lru_cache(maxsize=8)(self._chances)

    def targets(self, kind: str, book: str) -> tuple[str, ...]:
        own, common = self._own.get(book, {}).get(kind), self._common.get(kind)
        return (*(own.targets if own else ()), *(common.targets if common else ()))

    def likeness(self, word: str, others: Iterable[str]) -> dict[str, float]:
        """How close each other word is to this one in meaning. Without the encoder, none is."""
        if (encoder := self._encoder) is None:
            return dict.fromkeys(others, 0.0)
        direction = gist(encoder.encode([word]))
        return {other: float(direction @ gist(encoder.encode([other]))) for other in others}

    @property
    def _encoder(self) -> "Encoder | None":
        """The encoder loads late, so that only the process that reads sentences pays for it."""
        return _open(self._encoder_folder) if self._encoder_folder else None

    def _chances(self, words: tuple[str, ...], book: str) -> dict[str, float]:
        """The chance of each kind of sentence, while that book's game is being played."""
        if not words:
            return {SIDE_TALK: 1.0}
        vectors = self._encoder.encode(words) if self._encoder else None
        common = self.classifier.chances(words, vectors)
        if not self._own.get(book):
            return common
        own = self._fitted(book).chances(words, vectors)
        rest = 1 - sum(own.values())
        return {kind: own.get(kind, 0) + rest * common.get(kind, 0) for kind in common | own}

    def _fit(self, book: str) -> OwnExamples:
        return OwnExamples(self._own[book], self._common, self._encoder)


shared_reader = cache(Reader)


@cache
def common_kinds() -> dict[str, Kind]:
    """The examples of the host, the lobby and our own games, which the weights were fitted to."""
    folders = (LANGUAGE / "party", *sorted((PACKAGE / "games").iterdir()))
    return {name: kind for folder in folders for name, kind in kinds_in(folder).items()}


@cache
def _open(folder: Path) -> "Encoder | None":
    from host.session.language.encoder import Encoder

    try:
        encoder = Encoder(folder)
        encoder.encode([])
    except Exception as error:  # onnxruntime's errors share no narrower class.
        log.warning("The sentence encoder is damaged (%s). Run: models get meaning", error)
        return None
    return encoder
