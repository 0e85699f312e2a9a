"""Tells the table, once, when a device, the disk or the noise lets the host down."""

from host.core.lines import Phrasebook
from host.core.sound import Devices
from host.core.storage import Trouble
from host.session.parts import Parts
from host.session.state.modes import Mode

line = Phrasebook("host")

# A silent microphone comes back with the first sound of an answer, which must not be talked over.
RECOVERY_WAIT = 3.0


class Notices:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._reported: set[Trouble] = set()
        self._din_reported = False
        self._recovery: tuple[float, int] | None = None  # When, and how many asks had been made.

    @property
    def deadline(self) -> float | None:
        return self._recovery and self._recovery[0]

    def devices_changed(self, devices: Devices) -> None:
        parts, was, say = self._parts, self._parts.seats.devices, self._parts.announcer.say
        parts.seats.note_devices(devices)
        parts.narration.note_devices(devices)
        if devices.microphone is False and was.microphone is not False:
            self._recovery = None
            say(line("no_microphone"))
        if devices.microphone and was.microphone is False:
            self._recovery = parts.now + RECOVERY_WAIT, parts.asks.made
        if devices.speaker is False and was.speaker is not False:
            say(line("no_speaker"))
        if devices.speaker and was.speaker is False:
            say(line("speaker_back"))
            parts.announcer.recap()

    def tell_recovery(self) -> bool:
        """If the game has moved on meanwhile, the table knows that it is heard."""
        parts, recovery = self._parts, self._recovery
        if recovery is None or recovery[0] > parts.now:
            return False
        self._recovery = None
        if parts.asks.made == recovery[1] and parts.modes.mode is not Mode.TALKING:
            parts.announcer.say(line("microphone_back"))
        return True

    def tell_din(self) -> bool:
        """Noise matters only while the host is waiting to hear something."""
        parts, ask = self._parts, self._parts.modes.spoken
        if self._din_reported or not parts.seats.room.din or ask is None or ask.optional:
            return False
        self._din_reported = True
        parts.announcer.say(line("too_loud_phones" if parts.ports.invitation else "too_loud"))
        return True

    def tell_troubles(self) -> bool:
        ports = self._parts.ports
        stores = (ports.journal, ports.memory, ports.regulars)
        fresh = sorted({t for store in stores if store for t in store.troubles} - self._reported)
        self._reported.update(fresh)
        self._parts.announcer.say(*(line(f"save_{trouble}") for trouble in fresh))
        return bool(fresh)
