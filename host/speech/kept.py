"""What the owner has chosen about the sound, by voice or phone, kept across restarts."""

import logging
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from host.core.durable import write_whole
from host.core.errors import UserError
from host.speech.devices.device import Device
from host.speech.devices.streams import Kind
from host.speech.faults import Faults
from host.speech.settings import KEPT_FILES, SpeechSettings
from host.speech.synthesis.choice import find_piper, piper_voices
from host.speech.wording import label

log = logging.getLogger(__name__)

PLAIN_VOICE: Final = "pyttsx3"


class Change(Struct, frozen=True):
    configured: object  # The setting at the time. Once that is edited, the change no longer holds.
    chosen: object


class Choices(Struct, frozen=True):
    """The contents of kept-sound.json."""

    changes: dict[str, Change] = {}
    passed_over: dict[Kind, tuple[str, ...]] = {}  # Cards that did worse in a sound check.
    checked: bool = False  # The appliance's first sound check is over.


class Kept:
    """A damaged file counts as none. With a full disk, choices last until the host stops."""

    def __init__(self, configured: SpeechSettings, models: Path, data: Path) -> None:
        self._configured, self._models = configured, models
        self._file = data / KEPT_FILES["choices"]
        self.record, self._warned = Choices(), False
        with suppress(OSError, ValueError):
            self.record = msgspec.json.decode(self._file.read_bytes(), type=Choices)
        standing = {
            name: change
            for name, change in self.record.changes.items()
            if change.configured == getattr(configured, name, None) and _is_valid(name, change)
        }
        # The voice is two settings, which stand or fall together. Its file may have gone, too.
        file = standing.get("piper_voice")
        if not ("voice" in standing and file and file.chosen in self.voice_files().values()):
            standing = {k: v for k, v in standing.items() if k not in ("voice", "piper_voice")}
        self.record = replace(self.record, changes=standing)

    @property
    def voice(self) -> str:
        """The name of the chosen voice, or of the default one if that is missing."""
        try:
            file = find_piper(self.settings, self._models)
        except UserError:
            return next(iter(self.voice_files()))
        return file.stem if file else PLAIN_VOICE

    @property
    def settings(self) -> SpeechSettings:
        chosen = {name: change.chosen for name, change in self.record.changes.items()}
        return replace(self._configured, **chosen)

    def device(self, kind: Kind, data: Path | None, faults: Faults | None = None) -> Device:
        device = Device(kind, getattr(self._configured, kind), data, faults)
        device.passed_over = self.record.passed_over.get(kind, ())
        return device

    def choose_voice(self, name: str) -> None:
        files = self.voice_files()
        if name not in files:
            raise UserError(label("no_such_voice", name=name, voices=", ".join(files)))
        self.choose(voice="auto" if files[name] else PLAIN_VOICE, piper_voice=files[name])

    def choose(self, **settings: object) -> None:
        changes = {
            name: Change(getattr(self._configured, name), value) for name, value in settings.items()
        }
        self.note(changes=self.record.changes | changes)

    def note(self, **fields: object) -> None:
        before, self.record = self.record, replace(self.record, **fields)
        try:
            if self.record != before:
                write_whole(self._file, msgspec.json.encode(self.record))
        except OSError as error:
            if not self._warned:
                self._warned = True
                log.warning("The sound's settings can't be kept: %s.", error.strerror)

    def voice_files(self) -> dict[str, str]:
        """Each installed voice's name, and its file's name if it is a Piper voice."""
        installed = piper_voices(self._models) if find_spec("piper") else []
        return {file.stem: file.name for file in installed} | {PLAIN_VOICE: ""}


def _is_valid(name: str, change: Change) -> bool:
    try:
        msgspec.convert({name: change.chosen}, SpeechSettings)
    except msgspec.ValidationError:
        return False
    return True
