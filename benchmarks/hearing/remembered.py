"""Keeps a recogniser's results on disk, so that a second run over the same trials is cheap."""

import hashlib
import pickle
import sqlite3
from functools import lru_cache
from pathlib import Path

import host.speech.hearing.recognisers
from benchmarks.hearing.voices import CACHE

# A change to any of these may change a result, and so starts the memory afresh.
SOURCES = ("grammar.py", "spellings.py", "{name}.py", "{name}_model.py")


class Remembered:
    def __init__(self, recogniser):
        self.name = recogniser.name
        self._recogniser = recogniser
        folder = Path(host.speech.hearing.recognisers.__file__).parent
        files = [folder / source.format(name=self.name) for source in SOURCES]
        version = _digest(*(file.read_bytes() for file in files if file.exists()))
        CACHE.mkdir(parents=True, exist_ok=True)
        self._store = sqlite3.connect(CACHE / f"matches-{version}.db", isolation_level=None)
        self._store.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS results (clip TEXT PRIMARY KEY, matches BLOB)"
        )

    def __getattr__(self, name):
        return getattr(self._recogniser, name)

    def match(self, samples, grammar, *, amid_talk):
        clip = _digest(samples.tobytes(), _fingerprint(grammar), bytes([amid_talk]))
        found = self._store.execute("SELECT matches FROM results WHERE clip = ?", [clip]).fetchone()
        if found:
            return pickle.loads(found[0])
        matches = self._recogniser.match(samples, grammar, amid_talk=amid_talk)
        self._store.execute("REPLACE INTO results VALUES (?, ?)", [clip, pickle.dumps(matches)])
        return matches


@lru_cache(maxsize=64)
def _fingerprint(grammar):
    phrases = repr((grammar.bare, grammar.woken, grammar.wake))
    phrases += "".join(grammar.long_phrases)
    return phrases.encode() + pickle.dumps(list(grammar.automata.items()))


def _digest(*parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:24]
