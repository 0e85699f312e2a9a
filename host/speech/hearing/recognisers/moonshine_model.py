"""Moonshine tiny, run with onnxruntime: a clip in, the odds of each next piece of text out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.networks import open_network
from host.speech.hearing.recognisers.recogniser import RATE, Samples

START_TOKEN, END_TOKEN = 1, 2
PIECES = 32_768
HEADS, HEAD_SIZE = 8, 36
PEAK_AMPLITUDE = 0.15  # Every clip is scaled to this.
FADE_IN = np.linspace(0, 1, RATE // 20, dtype=np.float32)
SILENCE_AFTER_SAMPLES = RATE // 6
MOST_TOKENS_A_SECOND = 6  # Nobody speaks faster, and the model can loop for ever on a short clip.

Odds = NDArray[np.float32]  # The log-probability of each next token.


class MoonshineModel:
    def __init__(self, encoder: Path, decoder: Path, tokenizer: Path) -> None:
        self.pieces = _read_pieces(tokenizer.read_bytes())
        self.encoder, self.decoder = open_network(encoder), open_network(decoder)
        self.past_names = [i.name for i in self.decoder.get_inputs() if i.name.startswith("past")]

    def is_text(self, token: int) -> bool:
        """False for the end of the transcript, and for a raw byte."""
        return not self.pieces[token].startswith("<")


class Decoding:
    """Several transcripts of one clip, grown a token at a time. A row is a transcript."""

    odds: Odds  # These have a row for each transcript.

    def __init__(self, model: MoonshineModel, samples: Samples) -> None:
        self._model = model
        self.most_tokens = MOST_TOKENS_A_SECOND * (RATE + len(samples)) // RATE
        audio = _framed(samples)[None]
        mask = np.ones(audio.shape, np.int64)
        [hidden] = model.encoder.run(None, {"input_values": audio, "attention_mask": mask})
        self._clip = {"encoder_hidden_states": hidden, "encoder_attention_mask": mask}
        nothing = np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32)
        empty = dict.fromkeys(model.past_names, nothing)
        present = self._run([START_TOKEN], self._clip | empty, cached=False)
        self._clip |= {name: value for name, value in present.items() if ".encoder." in name}

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> None:
        """Makes new rows, each an old one and a token. Eight cost less than twice what one does."""
        past = {name: value[list(rows)] for name, value in self._past.items()}
        self._run(tokens, self._clip | past, cached=True)  # The one clip is broadcast to every row.

    def _run(
        self, tokens: Sequence[int], inputs: dict[str, np.ndarray], *, cached: bool
    ) -> dict[str, np.ndarray]:
        step = {
            "input_ids": np.array(tokens, np.int64)[:, None],
            "use_cache_branch": np.array([cached]),
        }
        logits, *outputs = self._model.decoder.run(None, inputs | step)
        odds = logits[:, -1]
        odds -= odds.max(axis=1, keepdims=True)
        odds -= np.log(np.exp(odds).sum(axis=1, keepdims=True))
        self.odds = odds
        present = dict(zip(self._model.past_names, outputs, strict=True))
        self._past = {name: value for name, value in present.items() if ".decoder." in name}
        return present


def likeliest_tokens(odds: Odds, count: int) -> list[int]:
    """Returns that many tokens, in no order."""
    tokens: list[int] = np.argpartition(-odds, count)[:count].tolist()
    return tokens


def _framed(samples: Samples) -> Samples:
    """With babble at its edges, a clip sounds like part of a sentence. Silence says it is whole."""
    clip = np.pad(samples, (0, max(0, 2 * len(FADE_IN) - len(samples))))
    clip *= PEAK_AMPLITUDE / max(float(np.abs(clip).max()), 1e-6)
    clip[: len(FADE_IN)] *= FADE_IN
    clip[-len(FADE_IN) :] *= FADE_IN[::-1]
    return np.pad(clip, (0, SILENCE_AFTER_SAMPLES))


def _read_pieces(data: bytes) -> list[str]:
    """Each piece comes after its length, which takes a second byte from 128 up."""
    pieces, at = [], 0
    while at < len(data):
        length, at = data[at], at + 1
        if length >= 128:
            length, at = length - 128 + 128 * data[at], at + 1
        pieces.append(data[at : at + length].decode(errors="replace").replace("▁", " "))
        at += length
    if len(pieces) != PIECES:
        raise ValueError(f"the tokenizer has {len(pieces)} pieces, not {PIECES}")
    return pieces
