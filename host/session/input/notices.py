"""Greets the table, and tells it once when a device, the disk or the noise lets the host down."""

from dataclasses import dataclass

from host.core.sound import Devices
from host.core.storage import Trouble
from host.session.output.announcer import Announcer
from host.session.output.narration import Narration
from host.session.ports import Ports
from host.session.state import Clocks, Mode, Modes, Seats
from host.session.wording import line

# A silent microphone comes back with the first sound of an answer, which must not be talked over.
RECOVERY_SECONDS = 3.0


@dataclass
class Notices:
    _modes: Modes
    _clocks: Clocks
    _seats: Seats
    _narration: Narration
    _announcer: Announcer
    _ports: Ports
    deadline: float | None = None  # When to say that the microphone is back.
    _asks_made_then: int = 0
    _told_troubles: frozenset[Trouble] = frozenset()
    _told_din: bool = False

    def greet(self, devices: Devices, warnings: tuple[str, ...]) -> None:
        lines = [line("greeting"), *(line("refusal", reason=text) for text in warnings)]
        regulars = self._ports.regulars
        if devices.microphone and not (regulars and regulars.last_table):
            lines.append(line("how_to_fix"))
        self._announcer.say(*lines)
        self.devices_changed(devices)
        self.tell_troubles()

    def devices_changed(self, devices: Devices) -> None:
        was, say = self._seats.devices, self._announcer.say
        self._seats.note_devices(devices)
        self._narration.note_devices(devices)
        if devices.microphone is False and was.microphone is not False:
            self.deadline = None
            say(line("no_microphone"))
        if devices.microphone and was.microphone is False:
            self.deadline = self._clocks.now + RECOVERY_SECONDS
            self._asks_made_then = self._modes.asks_made
        if devices.speaker is False and was.speaker is not False:
            say(line("no_speaker"))
        if devices.speaker and was.speaker is False:
            say(line("speaker_back"))
            self._announcer.recap()

    def tell_troubles(self) -> bool:
        stores = (self._ports.journal, self._ports.memory, self._ports.regulars)
        fresh = {each for store in stores if store for each in store.troubles} - self._told_troubles
        self._told_troubles |= fresh
        self._announcer.say(*(line(f"save_{trouble}") for trouble in sorted(fresh)))
        return bool(fresh)

    def act_on_time(self) -> bool:
        modes = self._modes
        if self.deadline is not None and self.deadline <= self._clocks.now:
            self.deadline = None
            # If the game has moved on meanwhile, the table knows that it is heard.
            if modes.asks_made == self._asks_made_then and modes.mode is not Mode.TALKING:
                self._announcer.say(line("microphone_back"))
            return True
        # Noise matters only while the host is waiting to hear something.
        asking = modes.spoken and not modes.spoken.optional
        if asking and self._seats.room.din and not self._told_din:
            self._told_din = True
            self._announcer.say(line("too_loud_phones" if self._seats.invites else "too_loud"))
            return True
        return False
