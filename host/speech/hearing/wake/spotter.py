"""A small network for each wake phrase, which scores how likely it is to have just ended."""

import logging
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from host.core.text import fold
from host.speech.hearing.recognisers.recogniser import Samples
from host.speech.hearing.wake.embedding import DIMENSIONS, Embeddings, embedder

log = logging.getLogger(__name__)

BUILT_IN = Path(__file__).with_name("spotters")
FOLDER = "wake"  # In the models folder.
CONTEXT_HOPS = 12  # One score depends on this many embeddings, which cover 1.7 s of sound.
LAG_SECONDS = 0.18  # A score peaks this long after the phrase has ended.
FILE_NAME_LETTERS = 40

Floats = NDArray[np.float32]


def windows_of(embeddings: Embeddings) -> Floats:
    """Gives a row for each run of `CONTEXT_HOPS` embeddings."""
    return sliding_window_view(embeddings.ravel(), CONTEXT_HOPS * DIMENSIONS)[::DIMENSIONS]


class Spotter(NamedTuple):
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: float
    seconds: float  # How long the phrase takes to say.

    def scores(self, windows: Floats) -> Floats:
        """Gives log-odds. Other talk seldom passes 0, and the phrase scores about 6."""
        units = np.maximum(np.ascontiguousarray(windows) @ self.hidden + self.hidden_bias, 0)
        scores: Floats = units @ self.output + self.output_bias
        return scores

    def save(self, file: Path) -> None:
        """The file appears whole or not at all."""
        part = file.with_suffix(".part")
        with part.open("wb") as stream:
            np.savez(stream, **self._replace(hidden=self.hidden.astype(np.float16))._asdict())
        part.replace(file)

    @classmethod
    def load(cls, file: Path) -> Self:
        with np.load(file) as saved:
            hidden, hidden_bias, output, bias, seconds = (saved[name] for name in cls._fields)
        spotter = cls(hidden.astype(np.float32), hidden_bias, output, float(bias), float(seconds))
        spotter.scores(
            np.zeros((1, CONTEXT_HOPS * DIMENSIONS), np.float32)
        )  # Wrong shapes fail here.
        return spotter


def file_name(phrase: str) -> str:
    """Case and punctuation make no difference, and no phrase is too long for the disk."""
    words = fold(phrase)
    return f"{words.replace(' ', '-')[:FILE_NAME_LETTERS]}-{zlib.crc32(words.encode()):08x}.npz"


@cache
def is_built_in(phrase: str) -> bool:
    return (BUILT_IN / file_name(phrase)).exists()


class Spotters:
    """Finds a phrase's spotter in the owner's models folder, or else among the built-in ones."""

    def __init__(self, models: Path | None = None) -> None:
        self._folders = [models / FOLDER, BUILT_IN] if models else [BUILT_IN]
        self._loaded: dict[str, Spotter | None] = {}

    def get(self, phrase: str) -> Spotter | None:
        if phrase not in self._loaded:
            self._loaded[phrase] = self._load(phrase)
        return self._loaded[phrase]

    def embed(self, samples: Samples) -> Embeddings:
        return embedder()(samples)

    def _load(self, phrase: str) -> Spotter | None:
        for file in (folder / file_name(phrase) for folder in self._folders):
            try:
                return Spotter.load(file)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except (OSError, ValueError, KeyError, EOFError, BadZipFile):
                log.warning("%s is damaged. Run: party-host models train-wake", file)
        return None
