"""The routes of the owner's panel."""

from host.core.cards import Rating
from host.core.errors import Refused
from host.core.requests import Hub
from host.remotes.web import panel
from host.remotes.web.connections import allow_time
from host.remotes.web.operations import Call, Operation
from host.remotes.web.replies import Rejected, read_bytes

DECK_SECONDS = 900  # For a large file to arrive over a hotspot, and to be checked on a Pi.


class PanelApi:
    def __init__(self, hub: Hub, host_panel: panel.Panel | None) -> None:
        self._hub, self._panel = hub, host_panel

    def levels(self, call: Call) -> panel.Levels:
        """The volume, the voice's speed and the microphone's level. For the first seat only."""
        return self._open(call).levels()

    def adjust_sound(self, call: Call, body: panel.SoundRequest) -> panel.Levels:
        """Set the volume or the voice's speed. For the first seat only."""
        self._open(call).adjust(body)
        return self.levels(call)

    async def health(self, call: Call) -> panel.Health:
        """What `doctor` would find, from the devices in use. For the first seat only."""
        return await self._open(call).health()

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

    def _decks(self, call: Call) -> panel.Decks:
        decks = self._open(call).decks
        allow_time(call.request.scope, DECK_SECONDS)
        return decks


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
