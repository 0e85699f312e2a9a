"""The routes of the owner's panel."""

from collections.abc import Awaitable
from typing import TypeVar

from host.core.cards import Rating
from host.core.errors import Refused, UserError
from host.core.requests import Hub
from host.remotes import network
from host.remotes.web import panel
from host.remotes.web.connections import allow_time
from host.remotes.web.operations import Call, Operation
from host.remotes.web.replies import Rejected, read_bytes

T = TypeVar("T")

PATIENCE_SECONDS = 900  # For a large file to arrive over a hotspot, and to be checked on a Pi.


class PanelApi:
    def __init__(self, hub: Hub, host_panel: panel.Panel | None) -> None:
        self._hub, self._panel = hub, host_panel

    def levels(self, call: Call) -> panel.Levels:
        """The volume, the voice's speed and the microphone's level. For the first seat only."""
        return self._open(call).levels()

    def adjust_sound(self, call: Call, body: panel.SoundRequest) -> panel.Levels:
        """Set the volume, the voice or its speed. For the first seat only."""
        self._open(call).adjust(body)
        return self.levels(call)

    async def health(self, call: Call) -> panel.Health:
        """What `doctor` would find, from the devices in use. For the first seat only."""
        return await self._patiently(call).health()

    async def report(self, call: Call) -> panel.Report:
        """A report to send to the makers. It takes up to a minute. For the first seat only."""
        names = [seat.name for seat in self._hub.view(None).seats]
        return await self._patiently(call).report(names)

    async def wifi(self, call: Call) -> network.Network:
        """The appliance's Wi-Fi, and its hotspot's password. For the first seat only."""
        return await _answered(self._machine(call).network())

    async def nearby_wifi(self, call: Call) -> network.Nearby:
        """The networks in reach, and the countries to choose from. For the first seat only."""
        return await _answered(self._machine(call).nearby())

    async def set_country(self, call: Call, body: network.CountryRequest) -> None:
        """Tell the radio which country's rules to keep. For the first seat only."""
        await _answered(self._idle_machine(call).set_country(body.country))

    def join_wifi(self, call: Call, body: network.JoinRequest) -> None:
        """Start to join a network. The host says how it went. For the first seat only."""
        self._idle_machine(call).join(body)

    def start_hotspot(self, call: Call, body: network.Confirmation) -> None:
        """Leave the Wi-Fi network for the appliance's own hotspot. For the first seat only."""
        self._idle_machine(call).start_hotspot()

    def turn_off(self, call: Call, body: network.Confirmation) -> None:
        """Say goodbye and power off. For the first seat only."""
        self._machine(call).turn_off()

    async def list_decks(self, call: Call) -> panel.DeckList:
        """The owner's decks. For the first seat only."""
        return await self._decks(call).listed()

    async def upload_deck(self, call: Call) -> panel.DeckPreview:
        """Check a deck and deal from it, in place of any of its name. For the first seat only."""
        decks, query = self._decks(call), call.request.query_params
        name = query.get("name", "")
        data = await read_bytes(call.request, decks.most_bytes, decks.too_big(name))
        return await decks.add(name, data, query.get("type") or None, self._rating)

    async def preview_deck(self, call: Call, body: panel.DeckRequest) -> panel.DeckPreview:
        """How a deck is read, as `deck check` has it. For the first seat only."""
        return await self._decks(call).preview(body.id, self._rating)

    async def remove_deck(self, call: Call, body: panel.DeckRequest) -> None:
        """Stop dealing from a deck. For the first seat only."""
        await self._decks(call).remove(body.id)

    @property
    def _rating(self) -> Rating:
        return self._hub.view(None).rating

    def _open(self, call: Call) -> panel.Panel:
        if self._panel is None:
            raise Rejected(403, "panel_locked", "The owner has locked this (web.owner_panel).")
        if call.who != (first := self._hub.view(None).first_seat):
            raise Refused("first_seat_only", f"Only the first seat, {first}, can do that.")
        return self._panel

    def _patiently(self, call: Call) -> panel.Panel:
        opened = self._open(call)
        allow_time(call.request.scope, PATIENCE_SECONDS)
        return opened

    def _decks(self, call: Call) -> panel.Decks:
        return self._patiently(call).decks

    def _machine(self, call: Call) -> panel.Machine:
        if machine := self._patiently(call).machine:
            return machine
        raise Rejected(409, "no_appliance", "Only the appliance changes its Wi-Fi or turns off.")

    def _idle_machine(self, call: Call) -> panel.Machine:
        if (machine := self._machine(call)).is_busy:
            raise Rejected(409, "machine_busy", "The host is still changing its Wi-Fi.")
        return machine


async def _answered(request: Awaitable[T]) -> T:
    try:
        return await request
    except UserError as error:
        raise Rejected(409, "machine_fault", str(error)) from None


UPLOAD_FLAGS = {
    "name": "The file's name. Its ending gives the format, and its words may give a rating.",
    "type": "For cards that don't name their type.",
}

PANEL_OPERATIONS = (
    Operation("/panel/levels", PanelApi.levels, returns=panel.Levels),
    Operation(
        "/panel/sound", PanelApi.adjust_sound, panel.SoundRequest, panel.Levels, refusals=(409,)
    ),
    Operation("/panel/health", PanelApi.health, returns=panel.Health),
    Operation("/panel/report", PanelApi.report, returns=panel.Report),
    Operation("/panel/wifi", PanelApi.wifi, returns=network.Network, refusals=(409,)),
    Operation("/panel/wifi/nearby", PanelApi.nearby_wifi, returns=network.Nearby, refusals=(409,)),
    Operation("/panel/wifi/country", PanelApi.set_country, network.CountryRequest, refusals=(409,)),
    Operation("/panel/wifi/join", PanelApi.join_wifi, network.JoinRequest, refusals=(409,)),
    Operation("/panel/hotspot", PanelApi.start_hotspot, network.Confirmation, refusals=(409,)),
    Operation("/panel/turn-off", PanelApi.turn_off, network.Confirmation, refusals=(409,)),
    Operation("/decks", PanelApi.list_decks, returns=panel.DeckList, refusals=(409, 422)),
    Operation(
        "/decks/upload",
        PanelApi.upload_deck,
        returns=panel.DeckPreview,
        refusals=(400, 409, 422),
        flags=UPLOAD_FLAGS,
        takes_a_file=True,
    ),
    Operation(
        "/decks/preview",
        PanelApi.preview_deck,
        panel.DeckRequest,
        panel.DeckPreview,
        refusals=(404, 409),
    ),
    Operation("/decks/remove", PanelApi.remove_deck, panel.DeckRequest, refusals=(404, 409)),
)
