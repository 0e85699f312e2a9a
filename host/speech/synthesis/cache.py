"""PermanentCache speech, kept within a size limit. The least recently used goes first.

The caches may be used from several threads.
"""

import hashlib
import os
import threading
import zlib
from contextlib import suppress
from pathlib import Path

MEMORY_BYTES = 3_000_000  # Over a minute of speech: the likely next lines and the common ones.
CHECKSUM_BYTES = 4


class MemoryCache:
    def __init__(self, limit: int = MEMORY_BYTES) -> None:
        self._limit = limit
        self._entries: dict[str, bytes] = {}
        self._size = 0
        self._lock = threading.Lock()

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def get(self, key: str) -> bytes | None:
        with self._lock:
            if key in self._entries:
                self._entries[key] = self._entries.pop(key)
            return self._entries.get(key)

    def put(self, key: str, pcm: bytes) -> None:
        with self._lock:
            self._size += len(pcm) - len(self._entries.pop(key, b""))
            self._entries[key] = pcm
            while self._size > self._limit:
                self._size -= len(self._entries.pop(next(iter(self._entries))))


class PermanentCache:
    """Speech that comes with the models. The host only reads it, so none of it is ever evicted."""

    def __init__(self, models: Path) -> None:
        self.folder = models / "rendered"
        self._names: set[str] = set()
        with suppress(OSError):
            self._names = {file.name for file in self.folder.iterdir()}

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, key: str) -> bool:
        return _name(key) in self._names

    def get(self, key: str) -> bytes | None:
        pcm = _read(self.folder / _name(key)) if key in self else None
        if pcm is None:
            self._names.discard(_name(key))
        return pcm

    def put(self, key: str, pcm: bytes) -> None:
        """Unlike the other caches, this raises OSError."""
        self.folder.mkdir(exist_ok=True)
        (self.folder / _name(key)).write_bytes(_checksum(pcm) + pcm)
        self._names.add(_name(key))


class DiskCache:
    """Speech that outlives the evening. A full, read-only or damaged disk only makes it miss."""

    def __init__(self, folder: Path, limit: int) -> None:
        self._folder, self.limit = folder, limit
        self._sizes: dict[str, int] = {}  # By file name, least recently used first.
        self._lock = threading.Lock()  # It guards `_sizes`. Files are written without it.
        with suppress(OSError):
            # A wrong clock only changes which lines are rendered again.
            found = [file for file in os.scandir(folder) if file.name.endswith(".pcm")]
            found.sort(key=lambda file: file.stat().st_mtime)
            self._sizes = {file.name: file.stat().st_size for file in found}
            self._make_room(0)

    def __len__(self) -> int:
        return len(self._sizes)

    def size_of(self, key: str) -> int:
        """An entry's size in bytes, or 0 if it isn't there. This doesn't go to the disk."""
        return self._sizes.get(_name(key), 0)

    def keep(self, key: str) -> bool:
        """Makes an entry the last to be evicted. Returns whether it is there."""
        name = _name(key)
        with self._lock:
            if name in self._sizes:
                self._sizes[name] = self._sizes.pop(name)
            return name in self._sizes

    def get(self, key: str) -> bytes | None:
        if not self.keep(key):
            return None
        file = self._folder / _name(key)
        if (pcm := _read(file)) is not None:
            with suppress(OSError):
                file.touch()
            return pcm
        with self._lock:
            self._sizes.pop(file.name, None)
        return None

    def put(self, key: str, pcm: bytes) -> None:
        name, stored = _name(key), _checksum(pcm) + pcm
        if len(stored) > self.limit:
            return
        with suppress(OSError):
            self._make_room(len(stored) - self.size_of(key))
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                (self._folder / name).write_bytes(stored)
            except OSError:
                (self._folder / name).unlink(missing_ok=True)
                raise
            with self._lock:
                self._sizes[name] = len(stored)

    def _make_room(self, needed: int) -> None:
        with self._lock:
            excess = sum(self._sizes.values()) + needed - self.limit
            while excess > 0 and self._sizes:
                oldest = next(iter(self._sizes))
                excess -= self._sizes.pop(oldest)
                (self._folder / oldest).unlink(missing_ok=True)


def _name(key: str) -> str:
    return f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.pcm"


def _read(file: Path) -> bytes | None:
    with suppress(OSError):
        stored = file.read_bytes()
        checksum, pcm = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
        if checksum == _checksum(pcm):  # A power cut may have caught it half written.
            return pcm
    return None


def _checksum(pcm: bytes) -> bytes:
    return zlib.crc32(pcm, 1).to_bytes(CHECKSUM_BYTES)
