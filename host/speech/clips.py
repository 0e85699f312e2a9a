"""Recorded names: the only audio of guests that the host ever keeps."""

import re
import secrets
import wave
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from host.speech.audio import EAR_RATE, Samples, from_pcm, mastered, to_pcm


class Clips:
    """Clips are kept in memory, and on disk where that works, for a game that is resumed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pcm: dict[str, bytes] = {}

    def add(self, samples: Samples) -> str:
        clip = secrets.token_hex(6)
        self._pcm[clip] = to_pcm(samples)
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (self._folder / f"{clip}.wav").open("wb") as file, wave.open(file) as recording:
                recording.setparams((1, 2, EAR_RATE, 0, "NONE", ""))
                recording.writeframes(self._pcm[clip])
        return clip

    def playable(self, clip: str) -> Samples | None:
        pcm = self._pcm.get(clip) or self._read(clip)
        samples = mastered(from_pcm(pcm), EAR_RATE)
        return samples if len(samples) else None

    def forget(self, keep: Collection[str] = ()) -> None:
        for clip in set(self._pcm).difference(keep):
            del self._pcm[clip]
        with suppress(OSError):
            for file in self._folder.glob("*.wav"):
                if file.stem not in keep:
                    file.unlink(missing_ok=True)

    def _read(self, clip: str) -> bytes:
        if re.fullmatch(r"\w+", clip):
            file = str(self._folder / f"{clip}.wav")
            with (
                suppress(OSError, EOFError, RuntimeError, wave.Error),
                wave.open(file) as recording,
            ):
                pcm: bytes = recording.readframes(recording.getnframes())
                if len(pcm) == 2 * recording.getnframes():
                    return pcm
        return b""
