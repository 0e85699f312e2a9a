"""The routes of the owner's panel, where the first seat looks after the host itself.

Nothing here may hold up the event loop, or make a sound.
"""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from host.app.appliance import Appliance
from host.app.deck_box import DeckBox, DeckList, DeckPreview, too_big
from host.app.helper import CountryCode, JoinRequest, Nearby, Network
from host.core.requests import Hub
from host.decks.entries import MAX_BYTES
from host.remotes.web.operations import ApiCall, route
from host.remotes.web.replies import Rejected, read_bytes

if TYPE_CHECKING:
    from host.speech.doctor.checks import Check
    from host.speech.system import SoundSystem

owners_route = partial(route, access="owner")
machine_route = partial(owners_route, fault="machine_fault")
deck_route = partial(owners_route, fault="bad_deck")

UPLOAD_FLAGS = {
    "name": "The file's name. Its ending gives the format, and its words may give a rating.",
    "type": "For cards that don't name their type.",
}


class Levels(Struct):
    """The sound as it is now. A field is null if its device is not in use. Silence is -120 dBFS."""

    volume: int | None = None
    speed: float | None = None
    microphone_dbfs: float | None = None
    voice: str | None = None
    voices: tuple[str, ...] = ()
    appliance: bool = False  # Whether the routes for Wi-Fi and power work.


class SoundRequest(Struct):
    """A change to the sound, which is kept across restarts. What is left out stays as it is."""

    volume: Annotated[int, Meta(ge=1, le=10)] | None = None
    speed: Annotated[float, Meta(ge=0.5, le=2)] | None = None
    voice: str | None = None


class Finding(Struct):
    name: str
    status: Literal["ok", "warn", "fail"]
    detail: str
    cure: str = ""


class Health(Struct):
    findings: tuple[Finding, ...]


class Report(Struct):
    """The check-up and the fault log, with no names, cards, passwords or audio."""

    text: str


class DeckRequest(Struct):
    id: str


class CountryRequest(Struct):
    country: CountryCode


class Confirmation(Struct):
    """The body of a change that cuts every phone off, so that an empty request can't make it."""

    sure: Literal["yes"]


@dataclass
class OwnersPanel:
    hub: Hub
    data: Path
    decks: DeckBox
    speaking: "SoundSystem | None"
    listening: "SoundSystem | None"
    appliance: Appliance | None
    _reporting: asyncio.Lock = field(default_factory=asyncio.Lock)

    @owners_route("/panel/levels")
    def levels(self, call: ApiCall) -> Levels:
        """The volume, the voice's speed and the microphone's level."""
        return self._levels()

    @owners_route("/panel/sound", 409, fault="unknown_voice")
    def adjust_sound(self, call: ApiCall, body: SoundRequest) -> Levels:
        """Set the volume, the voice or its speed."""
        if self.speaking is None:
            raise Rejected("no_speaker")
        if body.voice is not None:
            self.speaking.voice = body.voice
        if body.volume:
            self.speaking.volume = body.volume
        if body.speed:
            self.speaking.speed = body.speed
        return self._levels()

    @owners_route("/panel/health")
    async def health(self, call: ApiCall) -> Health:
        """What `doctor` would find, from the devices in use."""
        checks = await self._checks(timed=False)
        return Health(tuple(Finding(c.name, c.status, c.detail, c.cure) for c in checks))

    @owners_route("/panel/report")
    async def report(self, call: ApiCall) -> Report:
        """A report to send to the makers. It takes up to a minute."""
        from host.app.health import write_report

        names = [seat.name for seat in self.hub.view(None).seats]
        async with self._reporting:  # Two timings at once would spoil each other.
            checks = await self._checks(timed=True)
        return Report(await asyncio.to_thread(write_report, checks, self.data, names))

    @machine_route("/panel/wifi", 409)
    async def wifi(self, call: ApiCall) -> Network:
        """The appliance's Wi-Fi, and its hotspot's password."""
        return await self._machine().network()

    @machine_route("/panel/wifi/nearby", 409)
    async def nearby_wifi(self, call: ApiCall) -> Nearby:
        """The networks in reach, and the countries to choose from."""
        return await self._machine().helper.scan()

    @machine_route("/panel/wifi/country", 409)
    async def set_country(self, call: ApiCall, body: CountryRequest) -> None:
        """Tell the radio which country's rules to keep."""
        await self._idle_machine().helper.do("country", country=body.country)

    @machine_route("/panel/wifi/join", 409)
    def join_wifi(self, call: ApiCall, body: JoinRequest) -> None:
        """Start to join a network. The host says how it went."""
        self._idle_machine().join(body)

    @machine_route("/panel/hotspot", 409)
    def start_hotspot(self, call: ApiCall, body: Confirmation) -> None:
        """Leave the Wi-Fi network for the appliance's own hotspot."""
        self._idle_machine().start_hotspot()

    @machine_route("/panel/turn-off", 409)
    def turn_off(self, call: ApiCall, body: Confirmation) -> None:
        """Say goodbye and power off."""
        self._machine().turn_off()

    @deck_route("/decks", 409, 422)
    async def list_decks(self, call: ApiCall) -> DeckList:
        """The owner's decks."""
        return await self.decks.listed()

    @deck_route("/decks/upload", 400, 409, 422, flags=UPLOAD_FLAGS, takes_a_file=True)
    async def upload_deck(self, call: ApiCall) -> DeckPreview:
        """Check a deck and deal from it, in place of any of its name."""
        name, card_type = (call.request.query_params.get(flag, "") for flag in ("name", "type"))
        data = await read_bytes(call.request, MAX_BYTES, too_big(name))
        return await self.decks.add(name, data, card_type, self.hub.view(None).rating)

    @deck_route("/decks/preview", 404, 409)
    async def preview_deck(self, call: ApiCall, body: DeckRequest) -> DeckPreview:
        """How a deck is read, as `deck check` has it."""
        return await self.decks.preview(body.id, self.hub.view(None).rating)

    @deck_route("/decks/remove", 404, 409)
    async def remove_deck(self, call: ApiCall, body: DeckRequest) -> None:
        """Stop dealing from a deck."""
        await self.decks.remove(body.id)

    def _levels(self) -> Levels:
        levels = Levels(appliance=self.appliance is not None)
        if self.listening:
            levels.microphone_dbfs = round(self.listening.level, 1)
        if sound := self.speaking:
            levels.volume, levels.speed = sound.volume, sound.speed
            levels.voice, levels.voices = sound.voice, tuple(sound.voices)
        return levels

    async def _checks(self, *, timed: bool) -> list["Check"]:
        from host.app.health import check_data, check_network  # They bring in NumPy.

        checks: list[Check] = []
        if sound := self.speaking or self.listening:
            check_sound = sound.report if timed else sound.checks
            checks += await asyncio.to_thread(lambda: list(check_sound()))
        checks.append(await asyncio.to_thread(check_data, self.data))
        return checks + (await check_network(self.appliance.helper) if self.appliance else [])

    def _machine(self) -> Appliance:
        if self.appliance is None:
            raise Rejected("no_appliance")
        return self.appliance

    def _idle_machine(self) -> Appliance:
        if (machine := self._machine()).is_busy:
            raise Rejected("machine_busy")
        return machine
