"""Rendered speech, kept within a size limit. The least recently used goes first."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

MEMORY_BYTES = 3_000_000  # Over a minute of speech: the likely next lines and the common ones.


class MemoryCache:
    def __init__(self, limit: int = MEMORY_BYTES) -> None:
        self._limit = limit
        self._entries: dict[str, bytes] = {}
        self._size = 0

    def get(self, key: str) -> bytes | None:
        if key in self._entries:
            self._entries[key] = self._entries.pop(key)
        return self._entries.get(key)

    def put(self, key: str, pcm: bytes) -> None:
        self._size += len(pcm) - len(self._entries.pop(key, b""))
        self._entries[key] = pcm
        while self._size > self._limit:
            self._size -= len(self._entries.pop(next(iter(self._entries))))


class DiskCache:
    """Outlives the evening. A disk that is full, read-only or damaged only makes it miss."""

    def __init__(self, folder: Path, limit: int) -> None:
        self._folder, self._limit = folder, limit
        self._sizes: dict[Path, int] = {}
        with suppress(OSError):
            # A wrong clock only changes which lines are rendered again.
            found = [(file.stat(), file) for file in folder.glob("*.pcm")]
            found.sort(key=lambda entry: entry[0].st_mtime)
            self._sizes = {file: stat.st_size for stat, file in found}
            self._make_room(0)

    def get(self, key: str) -> bytes | None:
        file = self._file(key)
        with suppress(OSError, KeyError):
            self._sizes[file] = self._sizes.pop(file)
            stored = file.read_bytes()
            if stored[:4] == _checksum(stored[4:]):  # A power cut may have caught it half written.
                with suppress(OSError):
                    file.touch()
                return stored[4:]
        return None

    def put(self, key: str, pcm: bytes) -> None:
        file, stored = self._file(key), _checksum(pcm) + pcm
        if len(stored) <= self._limit:
            with suppress(OSError):
                self._sizes.pop(file, None)
                self._make_room(len(stored))
                self._folder.mkdir(parents=True, exist_ok=True)
                self._sizes[file] = len(stored)
                file.write_bytes(stored)

    def _make_room(self, needed: int) -> None:
        excess = sum(self._sizes.values()) + needed - self._limit
        while excess > 0:
            oldest = next(iter(self._sizes))
            excess -= self._sizes.pop(oldest)
            oldest.unlink(missing_ok=True)

    def _file(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.pcm"


def _checksum(pcm: bytes) -> bytes:
    return zlib.crc32(pcm, 1).to_bytes(4)
