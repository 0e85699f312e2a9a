"""Tells the table, once, when a device or the disk lets the host down."""

from host.core.lines import Phrasebook
from host.core.sound import Devices, Room
from host.core.storage import Trouble
from host.session.stage import Stage

line = Phrasebook("host")

# A silent microphone comes back with the first sound of an answer, which must not be talked over.
RECOVERY_WAIT = 3.0


class Upkeep:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._reported: set[Trouble] = set()
        self.deadline: float | None = None
        self._asked = 0

    def devices_changed(self, devices: Devices) -> None:
        stage, was = self._stage, self._stage.devices
        stage.devices = devices
        stage.narration.audible = bool(devices.speaker or devices.microphone)
        if devices.microphone is False and was.microphone is not False:
            stage.room, self.deadline = Room(), None
            stage.say(line("no_microphone"))
        if devices.microphone and was.microphone is False:
            self.deadline, self._asked = stage.now + RECOVERY_WAIT, stage.party.asks_made
        if devices.speaker is False and was.speaker is not False:
            stage.say(line("no_speaker"))
        if devices.speaker and was.speaker is False:
            stage.say(line("speaker_back"))
            stage.recap()

    def give_notice(self) -> None:
        """If the game has moved on meanwhile, the table knows that it is heard."""
        stage, self.deadline = self._stage, None
        if stage.party.asks_made == self._asked and not stage.in_conversation:
            stage.say(line("microphone_back"))

    def report_troubles(self) -> bool:
        ports = self._stage.ports
        fresh = sorted({*ports.journal.troubles, *ports.memory.troubles} - self._reported)
        self._reported.update(fresh)
        self._stage.say(*(line(f"save_{trouble}") for trouble in fresh))
        return bool(fresh)
