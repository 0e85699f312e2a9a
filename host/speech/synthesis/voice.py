"""Text in, sound out, whatever the synthesiser does."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from host.core.errors import UserError
from host.speech.audio import Samples, from_pcm
from host.speech.faults import Faults
from host.speech.settings import SpeechSettings
from host.speech.synthesis.cache import DiskCache, MemoryCache, Rendered
from host.speech.synthesis.choice import find_piper
from host.speech.synthesis.synthesiser import STRIKES, Synthesiser
from host.speech.worker import WorkerFailed

log = logging.getLogger(__name__)

VOICE_MISSING = "The voice in my settings is missing, so I'm using another."
VOICE_BROKEN = "My usual voice isn't working, so I'm using another."
NO_VOICE = "I have no voice that works, so please follow the game on your phones."


class Voice:
    """Piper where there is one, and pyttsx3 for every line that Piper fails on.

    One thread may call `render` while another calls `render_ahead`.
    """

    def __init__(
        self,
        settings: SpeechSettings,
        models: Path,
        data: Path,
        fail: Callable[[UserError], None],
        notice: Callable[[str], None] | None = None,
    ) -> None:
        self._faults = Faults(fail, notice)
        self.problem: UserError | None = None  # The latest that only the owner can mend.
        self._piper_or_nothing = settings.voice == "piper" and not self._faults.makes_do
        self._synthesisers = [Synthesiser(model) for model in self._choose(settings, models)]
        self._models, self._closed = models, False
        self._rendered = Rendered(models)
        self._recent = MemoryCache()
        self._stored = DiskCache(data / "speech-cache", settings.cache_megabytes * 1_000_000)

    @property
    def name(self) -> str:
        return self._working[0].name

    @property
    def storage_bytes(self) -> int:
        """How much of this voice's speech can be kept on disk."""
        return self._stored.limit if self.is_slow else 0

    @property
    def has_stored_lines(self) -> bool:
        return bool(self.is_slow and (len(self._stored) or len(self._rendered)))

    @property
    def is_slow(self) -> bool:
        """Whether its speech is worth storing."""
        return bool(self._working[0].label)

    def use(self, settings: SpeechSettings) -> None:
        """Later lines are in the voice that these settings choose. It returns at once."""
        *old, plain = self._synthesisers
        chosen = filter(None, self._choose(settings, self._models))
        self._synthesisers = [*map(Synthesiser, chosen), plain]
        for synthesiser in old:
            threading.Thread(target=synthesiser.retire, daemon=True).start()

    def stored_bytes(self, text: str) -> int:
        """Of the cache. What came with the models takes none."""
        return self._stored.size_of(_key(self._working[0], text))

    def is_permanent(self, text: str) -> bool:
        return _key(self._working[0], text) in self._rendered

    def is_ready(self, text: str) -> bool:
        key = _key(self._working[0], text)
        return key in self._recent or key in self._rendered or self._stored.size_of(key) > 0

    def seconds_to_render(self, letters: int) -> float:
        """An estimate, from the latest lines."""
        synthesiser = self._working[0]
        return letters * synthesiser.seconds_per_letter + (not synthesiser.loaded)

    def render(self, text: str) -> Samples:
        """Empty if the text could not be said. Blocks, within a time limit."""
        for synthesiser in self._working:
            if (pcm := self._obtain(synthesiser, text, ahead=False)) is not None:
                self._recent.put(_key(synthesiser, text), pcm)
                return from_pcm(pcm)
            if synthesiser not in self._synthesisers:
                return self.render(text)  # The voice was changed meanwhile.
        return from_pcm(b"")

    def render_ahead(self, text: str, *, soon: bool) -> bool:
        """False if `render` cut it short. What is wanted `soon` is also kept in memory."""
        synthesiser = self._working[0]
        key, strikes = _key(synthesiser, text), synthesiser.strikes
        if not soon and self._stored.keep(key):
            return True
        pcm = self._obtain(synthesiser, text, ahead=True)
        if pcm is not None and soon:
            self._recent.put(key, pcm)
        return pcm is not None or synthesiser.strikes > strikes

    def render_for_good(self, text: str) -> None:
        """Into the models folder. Raises UserError."""
        synthesiser = self._working[0]
        if self._rendered.get(key := _key(synthesiser, text)) is not None:
            return
        try:
            self._rendered.put(
                key, self._recall(key) or synthesiser.render(text, ahead=False) or b""
            )
        except WorkerFailed as error:
            raise UserError(f"The voice failed on '{text}' ({error}). Run this again.") from None
        except OSError as error:
            raise UserError(f"Can't write to {self._rendered.folder}: {error.strerror}.") from None

    def warm_up(self) -> None:
        """Load the engine, if every line so far has come from the cache."""
        if not (synthesiser := self._working[0]).loaded:
            with synthesiser.turn("", ahead=True), suppress(UserError, WorkerFailed):
                synthesiser.load()  # The next line meets any fault again, and reports it.

    def close(self) -> None:
        self._closed = True
        for synthesiser in self._synthesisers:
            synthesiser.close()

    @property
    def _working(self) -> list[Synthesiser]:
        """Best first. The last is never given up."""
        *preferred, last = self._synthesisers
        return [*(one for one in preferred if one.strikes < STRIKES), last]

    def _choose(self, settings: SpeechSettings, models: Path) -> list[Path | None]:
        """The Piper voices to try in turn, with None for pyttsx3."""
        if not self._faults.makes_do:
            return list(dict.fromkeys((find_piper(settings, models), None)))
        default = find_piper(replace(settings, voice="auto", piper_voice=""), models)
        try:
            return list(dict.fromkeys((find_piper(settings, models), default, None)))
        except UserError as error:
            self.problem = error
            self._faults.tell(error, VOICE_MISSING)
            return list(dict.fromkeys((default, None)))

    def _obtain(self, synthesiser: Synthesiser, text: str, *, ahead: bool) -> bytes | None:
        key = _key(synthesiser, text)
        if pcm := self._recall(key):
            return pcm
        with synthesiser.turn(text, ahead=ahead):
            # The other thread may have been rendering this very text.
            return self._recall(key) or self._synthesise(synthesiser, text, ahead=ahead)

    def _recall(self, key: str) -> bytes | None:
        return self._recent.get(key) or self._rendered.get(key) or self._stored.get(key)

    def _synthesise(self, synthesiser: Synthesiser, text: str, *, ahead: bool) -> bytes | None:
        if synthesiser not in self._synthesisers:
            return None
        try:
            pcm = synthesiser.render(text, ahead=ahead)
        except UserError as error:
            synthesiser.strikes, self.problem = synthesiser.strikes + STRIKES, error
            self._give_up(synthesiser, error)
        except WorkerFailed as error:
            synthesiser.strikes += 1
            if not self._closed:
                log.warning("%s failed on a line (%s).", synthesiser.name, error)
                if synthesiser.strikes == STRIKES:
                    self._give_up(synthesiser, error)
        else:
            synthesiser.strikes = 0
            if pcm is not None and synthesiser.label:
                self._stored.put(_key(synthesiser, text), pcm)
            return pcm
        return None

    def _give_up(self, synthesiser: Synthesiser, error: Exception) -> None:
        if self._piper_or_nothing and synthesiser.label and isinstance(error, UserError):
            self._faults.fail(error)
        elif synthesiser is self._synthesisers[-1]:
            self._faults.tell(error, NO_VOICE)
        else:
            self._faults.tell(f"{error} (Using another voice for now.)", VOICE_BROKEN)


def _key(synthesiser: Synthesiser, text: str) -> str:
    return f"{synthesiser.label} {text}"
