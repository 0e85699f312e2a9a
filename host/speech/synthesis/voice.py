"""Text in, sound out, whatever the synthesiser does."""

import logging
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from host.core.errors import UserError
from host.speech.audio import Samples, from_pcm, mastered, to_pcm
from host.speech.settings import SpeechSettings
from host.speech.synthesis.cache import DiskCache, MemoryCache
from host.speech.synthesis.engines import PIPER_PACE
from host.speech.worker import Worker, WorkerFailed

log = logging.getLogger(__name__)

PYTTSX3_SECONDS = 4.0
PIPER_SECONDS = 10.0
PIPER_SECONDS_PER_LETTER = 0.1
PIPER_STRIKES = 3


def find_piper(settings: SpeechSettings, models: Path) -> Path | None:
    """The Piper voice to use, or None for pyttsx3."""
    if settings.voice == "pyttsx3":
        return None
    found = (*models.glob("voice/*.onnx"), *models.glob("*.onnx"), *models.glob("*/*.onnx"))
    model = next((file for file in found if Path(f"{file}.json").is_file()), None)
    installed = find_spec("piper") is not None
    if settings.voice == "piper" and not installed:
        raise UserError(
            "Piper isn't installed. In the project's folder, run: pip install '.[piper]'"
        )
    if settings.voice == "piper" and not model:
        raise UserError(f"There is no Piper voice in {models}. Run: party-host models get voice")
    return model if installed else None


class Voice:
    """Piper where there is one, and pyttsx3 for every line that Piper fails on."""

    def __init__(
        self, settings: SpeechSettings, models: Path, data: Path, fail: Callable[[UserError], None]
    ) -> None:
        model = find_piper(settings, models)
        self._piper = Worker("host.speech.synthesis.engines:Piper", model) if model else None
        self._piper_id = f"{model.stem} {model.stat().st_size} {PIPER_PACE}" if model else ""
        self._piper_strikes = 0 if model else PIPER_STRIKES
        self._piper_or_nothing = settings.voice == "piper"
        self._pyttsx3 = Worker("host.speech.synthesis.engines:Pyttsx3")
        self._fail = fail
        self._closed = False
        self.problem: UserError | None = None  # The latest that only the owner can mend.
        self._recent = MemoryCache()
        # Only Piper is slow enough to be worth the wear on an SD card.
        self._stored = DiskCache(data / "speech-cache", settings.cache_megabytes * 1_000_000)

    @property
    def name(self) -> str:
        return "Piper" if self._piper_strikes < PIPER_STRIKES else "pyttsx3"

    def render(self, text: str) -> Samples:
        """Empty if the text could not be said. Blocks, within a time limit."""
        pcm = self._recent.get(text)
        if pcm is None and (pcm := self._by_piper(text)) is not None:
            self._recent.put(text, pcm)
        if pcm is None:
            pcm = self._by_pyttsx3(text)
            if pcm and self.name == "pyttsx3":
                self._recent.put(text, pcm)
        return from_pcm(pcm or b"")

    def warm_up(self) -> None:
        """Load Piper, if every line so far has come from the cache."""
        if self._piper and self.name == "Piper" and self._piper.pid is None:
            self._ask_piper(self._piper, "Hello.")

    def close(self) -> None:
        self._closed = True
        self._pyttsx3.close()
        if self._piper:
            self._piper.close()

    def _by_piper(self, text: str) -> bytes | None:
        if not self._piper or self.name != "Piper":
            return None
        key = f"{self._piper_id} {text}"
        pcm = self._stored.get(key)
        if pcm is None and (pcm := self._ask_piper(self._piper, text)) is not None:
            self._stored.put(key, pcm)
        return pcm

    def _ask_piper(self, piper: Worker, text: str) -> bytes | None:
        try:
            pcm = _render(piper, text, PIPER_SECONDS + PIPER_SECONDS_PER_LETTER * len(text))
        except UserError as error:
            self._piper_strikes, self.problem = PIPER_STRIKES, error
            if self._piper_or_nothing:
                self._fail(error)
            else:
                self._warn(f"{error} (Using the plain voice for now.)")
        except WorkerFailed as error:
            self._piper_strikes += 1
            self._warn(f"Piper failed on a line ({error}), so the plain voice says it.")
        else:
            self._piper_strikes = 0
            return pcm
        return None

    def _by_pyttsx3(self, text: str) -> bytes | None:
        try:
            return _render(self._pyttsx3, text, PYTTSX3_SECONDS)
        except UserError as error:
            if str(error) != str(self.problem):
                self._warn(str(error))
            self.problem = error
        except WorkerFailed as error:
            self._warn(f"The voice failed on a line ({error}). The next gets a fresh engine.")
        return None

    def _warn(self, message: str) -> None:
        if not self._closed:
            log.warning("%s", message)


def _render(engine: Worker, text: str, timeout: float) -> bytes:
    pcm, rate = engine.call("render", text, timeout=timeout)
    return to_pcm(mastered(from_pcm(pcm), rate))
