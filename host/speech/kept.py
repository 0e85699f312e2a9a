"""What the owner has chosen about the sound, by voice or phone, kept across restarts."""

import logging
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from host.core.durable import write_whole
from host.speech.devices.streams import Kind
from host.speech.settings import SpeechSettings

log = logging.getLogger(__name__)


class Change(Struct, frozen=True):
    configured: object  # The setting at the time. Once that is edited, the change no longer holds.
    chosen: object


class Record(Struct, frozen=True):
    changes: dict[str, Change] = {}
    passed_over: dict[Kind, tuple[str, ...]] = {}  # Cards that did worse in a sound check.
    checked: bool = False  # The appliance's first sound check is over.


class Kept:
    """A damaged file counts as none. With a full disk, choices last until the host stops."""

    def __init__(self, configured: SpeechSettings, data: Path) -> None:
        self._configured, self._file = configured, data / "kept-sound.json"
        self.record, self._warned = Record(), False
        with suppress(OSError, ValueError):
            self.record = msgspec.json.decode(self._file.read_bytes(), type=Record)
        standing = {
            name: change
            for name, change in self.record.changes.items()
            if change.configured == getattr(configured, name, None) and _is_valid(name, change)
        }
        self.record = replace(self.record, changes=standing)

    @property
    def settings(self) -> SpeechSettings:
        chosen = {name: change.chosen for name, change in self.record.changes.items()}
        return replace(self._configured, **chosen)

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


def _is_valid(name: str, change: Change) -> bool:
    try:
        msgspec.convert({name: change.chosen}, SpeechSettings)
    except msgspec.ValidationError:
        return False
    return True
