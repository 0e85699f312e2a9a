"""Text in, sound out, whatever the synthesiser does."""

import logging
import threading
from contextlib import suppress
from pathlib import Path

from host.core.errors import UserError
from host.speech.audio import Samples, from_pcm
from host.speech.faults import Faults
from host.speech.settings import SpeechSettings
from host.speech.synthesis.cache import DiskCache, MemoryCache, PermanentCache
from host.speech.synthesis.choice import find_piper
from host.speech.synthesis.synthesiser import STRIKES, Synthesiser
from host.speech.worker import WorkerFailed

log = logging.getLogger(__name__)


class Voice:
    """Piper where there is one, and pyttsx3 for every line that Piper fails on.

    One thread may call `render` while another calls `render_ahead`.
    """

    def __init__(self, settings: SpeechSettings, models: Path, data: Path, faults: Faults) -> None:
        self._models, self._faults, self._closed = models, faults, False
        self.problem: UserError | None = None  # The latest fault that only the owner can mend.
        self._piper_or_nothing = settings.voice == "piper" and not faults.makes_do
        self._plain = Synthesiser(None)
        self._synthesisers = self._choose(settings)
        self._permanent = PermanentCache(models)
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
        return bool(self.is_slow and (len(self._stored) or len(self._permanent)))

    @property
    def is_slow(self) -> bool:
        """Whether the voice is slow enough for storing its speech to be worth an SD card's wear."""
        return self._working[0].is_piper

    def use(self, settings: SpeechSettings) -> None:
        """Changes to the voice that these settings choose, without waiting for a line to end."""
        old, self._synthesisers = self._synthesisers, self._choose(settings)
        for synthesiser in set(old) - {self._plain}:
            threading.Thread(target=synthesiser.retire, daemon=True).start()

    def stored_bytes(self, text: str) -> int:
        """How much of the disk cache that text takes. What came with the models takes none."""
        return self._stored.size_of(self._working[0].key(text))

    def is_permanent(self, text: str) -> bool:
        return self._working[0].key(text) in self._permanent

    def is_ready(self, text: str) -> bool:
        key = self._working[0].key(text)
        return key in self._recent or key in self._permanent or self._stored.size_of(key) > 0

    def seconds_to_render(self, letters: int) -> float:
        """An estimate from the latest lines, with a second more if the engine has yet to load."""
        synthesiser = self._working[0]
        return letters * synthesiser.seconds_per_letter + (not synthesiser.loaded)

    def render(self, text: str) -> Samples:
        """Blocks, within a time limit. The samples are empty if the text could not be said."""
        for synthesiser in self._working:
            if (pcm := self._obtain(synthesiser, text, ahead=False)) is not None:
                self._recent.put(synthesiser.key(text), pcm)
                return from_pcm(pcm)
            if synthesiser not in self._synthesisers:
                return self.render(text)  # The voice was changed meanwhile.
        return from_pcm(b"")

    def render_ahead(self, text: str, *, soon: bool) -> bool:
        """Returns False if `render` cut it short. What is wanted `soon` is also kept in memory."""
        synthesiser = self._working[0]
        key, strikes = synthesiser.key(text), synthesiser.strikes
        if not soon and self._stored.keep(key):
            return True
        pcm = self._obtain(synthesiser, text, ahead=True)
        if pcm is not None and soon:
            self._recent.put(key, pcm)
        return pcm is not None or synthesiser.strikes > strikes

    def render_for_good(self, text: str) -> None:
        """Renders the text into the models folder. Raises UserError."""
        synthesiser = self._working[0]
        if self._permanent.get(key := synthesiser.key(text)) is not None:
            return
        try:
            pcm = self._recall(key) or synthesiser.render(text, ahead=False)
            self._permanent.put(key, pcm or b"")
        except WorkerFailed as error:
            raise UserError(f"The voice failed on '{text}' ({error}). Run this again.") from None
        except OSError as error:
            raise UserError(f"Can't write to {self._permanent.folder}: {error.strerror}.") from None

    def warm_up(self) -> None:
        """Loads the engine, if every line so far has come from the cache."""
        if not (synthesiser := self._working[0]).loaded:
            with synthesiser.turn("", ahead=True), suppress(UserError, WorkerFailed):
                synthesiser.load()  # The next line meets any fault again, and reports it.

    def close(self) -> None:
        self._closed = True
        for synthesiser in self._synthesisers:
            synthesiser.close()

    @property
    def _working(self) -> list[Synthesiser]:
        """The synthesisers that haven't been given up, best first. The last one never is."""
        *preferred, last = self._synthesisers
        return [*(one for one in preferred if one.strikes < STRIKES), last]

    def _choose(self, settings: SpeechSettings) -> list[Synthesiser]:
        """The synthesisers to try in turn. A service also has the default Piper voice."""
        files = []
        try:
            files.append(find_piper(settings, self._models))
        except UserError as error:
            if not self._faults.makes_do:
                raise
            self.problem = error
            self._faults.tell(error, "voice_missing")
        if self._faults.makes_do:
            files.append(find_piper(SpeechSettings(), self._models))
        return [Synthesiser(f) if f else self._plain for f in dict.fromkeys([*files, None])]

    def _obtain(self, synthesiser: Synthesiser, text: str, *, ahead: bool) -> bytes | None:
        key = synthesiser.key(text)
        if pcm := self._recall(key):
            return pcm
        with synthesiser.turn(text, ahead=ahead):
            # The other thread may have been rendering this very text.
            return self._recall(key) or self._synthesise(synthesiser, text, ahead=ahead)

    def _recall(self, key: str) -> bytes | None:
        return self._recent.get(key) or self._permanent.get(key) or self._stored.get(key)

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
            if pcm is not None and synthesiser.is_piper:
                self._stored.put(synthesiser.key(text), pcm)
            return pcm
        return None

    def _give_up(self, synthesiser: Synthesiser, error: Exception) -> None:
        if self._piper_or_nothing and synthesiser.is_piper and isinstance(error, UserError):
            self._faults.fail(error)
        elif synthesiser is self._synthesisers[-1]:
            self._faults.tell(error, "no_voice")
        else:
            self._faults.tell(f"{error} (Using another voice for now.)", "voice_broken")
