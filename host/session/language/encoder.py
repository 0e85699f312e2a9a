"""The sentence encoder, all-MiniLM-L6-v2: words in, a vector for each piece of them out."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.networks import open_network

Vectors = NDArray[np.float32]

MOST_PIECES = 64
LONGEST_WORD_LETTERS = 30


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_network(folder / "model_quantized.onnx")
        pieces = (folder / "vocab.txt").read_text(encoding="utf-8").split("\n")
        self._ids = {piece: number for number, piece in enumerate(pieces)}

    def encode(self, words: Sequence[str]) -> Vectors:
        parts = re.findall(r"\w+|'", " ".join(words))
        pieces = [piece for part in parts for piece in self._pieces(part[:LONGEST_WORD_LETTERS])]
        ids = np.array([[self._ids[p] for p in ("[CLS]", *pieces[-MOST_PIECES:], "[SEP]")]])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        vectors: Vectors = self._session.run(None, inputs)[0][0]
        return vectors

    def _pieces(self, word: str) -> Iterator[str]:
        """Splits a word as WordPiece does, by taking its longest known start again and again."""
        mark = ""
        while word:
            size = next((n for n in range(len(word), 0, -1) if mark + word[:n] in self._ids), 0)
            yield mark + word[:size] if size else "[UNK]"
            word, mark = word[size or len(word) :], "##"
