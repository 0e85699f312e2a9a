"""Keeps a recogniser's results on disk, so that a second run over the same trials is cheap."""

import hashlib
import pickle
import sqlite3
from functools import lru_cache
from pathlib import Path

import numpy as np

import host.speech.hearing.recognisers
from benchmarks.hearing.voices import CACHE
from host.core.data_files import LANGUAGE
from host.speech.hearing.recognisers.guesses import best_guess, guesses_of
from host.speech.hearing.wake import Spotters

# A change to any of these may change a result, and so starts the memory afresh.
SOURCES = (
    *sorted(Path(host.speech.hearing.recognisers.__file__).parent.glob("*.py")),
    LANGUAGE / "sound" / "spellings.toml",
)


class Remembered:
    def __init__(self, recogniser):
        self.name = recogniser.name
        self.calls = 0  # These are counted whether or not they were remembered.
        self._recogniser = recogniser
        version = _digest(*(file.read_bytes() for file in SOURCES))
        CACHE.mkdir(parents=True, exist_ok=True)
        file = CACHE / f"{self.name}-{version}.db"
        self._store = sqlite3.connect(file, isolation_level=None, timeout=60)
        self._store.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS results (clip TEXT PRIMARY KEY, result BLOB)"
        )

    def match(self, samples, grammar, *, amid_talk):
        def match():
            return self._recogniser.match(samples, grammar, amid_talk=amid_talk)

        return self._recalled(match, samples, _fingerprint(grammar), amid_talk)

    def guess(self, samples, likely):
        def guess():
            return best_guess(self._recogniser, samples, likely)

        return self._recalled(guess, samples, sorted(likely))

    def guesses(self, samples):
        return self._recalled(lambda: guesses_of(self._recogniser, samples), samples)

    def transcribe(self, samples):
        return self.guess(samples, frozenset()).text

    def _recalled(self, compute, samples, *options):
        self.calls += 1
        clip = _digest(samples.tobytes(), repr(options).encode())
        found = self._store.execute("SELECT result FROM results WHERE clip = ?", [clip]).fetchone()
        if found:
            return pickle.loads(found[0])
        result = compute()
        self._store.execute("REPLACE INTO results VALUES (?, ?)", [clip, pickle.dumps(result)])
        return result


class RememberedSpotters(Spotters):
    """Keeps the latest embeddings in memory, for trials that are replayed straight away."""

    @lru_cache(maxsize=512)  # noqa: B019
    def _embedded(self, clip):
        return super().embed(np.frombuffer(clip, np.float32))

    def embed(self, samples):
        return self._embedded(samples.astype(np.float32).tobytes())


@lru_cache(maxsize=64)
def _fingerprint(grammar):
    phrases = repr((grammar.bare, grammar.woken, grammar.wake, grammar.spotted))
    return _digest(phrases.encode(), pickle.dumps(list(grammar.automata.items())))


def _digest(*parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:24]
