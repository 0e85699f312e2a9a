"""The routes under /api/v1."""

from collections.abc import Callable
from functools import partial
from inspect import isawaitable

from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp

from host.core import requests
from host.core.cards import Card
from host.core.controls import Control
from host.core.text import tidy
from host.core.views import View
from host.remotes.presence import Attendance
from host.remotes.web import messages
from host.remotes.web.door import Caller, Door
from host.remotes.web.invitation import invitation
from host.remotes.web.messages import Done, Invitation, SeatGrant
from host.remotes.web.operations import PREFIX, Call, Operation
from host.remotes.web.panel import Panel
from host.remotes.web.panel_api import PANEL_OPERATIONS, PanelApi
from host.remotes.web.replies import read_body, reply
from host.remotes.web.streams import BEAT_LEASE_SECONDS, Stream, Streams

REQUEST_LEASE_SECONDS = 20


class Api:
    def __init__(
        self,
        hub: requests.Hub,
        attendance: Attendance,
        code: str,
        address: Callable[[], str],
        panel: Panel | None,
    ) -> None:
        self._hub = hub
        self._attendance = attendance
        self._code = code
        self._address = address
        self._door = Door(hub, code, address, attendance.has_phone)
        self._streams = Streams(hub, attendance)
        self._panel_api = PanelApi(hub, panel)

    def routes(self) -> list[Route]:
        return [
            Route(PREFIX + each.path, partial(self._serve, each), methods=[each.method])
            for each in OPERATIONS
        ]

    async def _serve(self, operation: Operation, request: Request) -> ASGIApp:
        admit = {"anyone": lambda _: Caller(), "viewer": self._door.viewer, "seat": self._door.seat}
        caller = admit[operation.access](request)
        bodies = [await read_body(request, operation.takes)] if operation.takes else []
        if caller.token:
            self._door.holder(caller.token)  # The seat may have gone while the body arrived.
        owner = self._panel_api if operation in PANEL_OPERATIONS else self
        result = operation.handler(owner, Call(request, caller), *bodies)
        if isawaitable(result):
            result = await result
        return result if isinstance(result, Stream) else reply(result or Done())

    def claim_seat(self, call: Call, body: messages.SeatRequest) -> SeatGrant:
        """Claim the free seat of that name, or take a new one."""
        grant = self._door.claim(call.request, body)
        self._attendance.phone_seen(grant.name, REQUEST_LEASE_SECONDS)
        return grant

    def state(self, call: Call) -> View:
        """The seat's view, or with the room code alone the table's public view."""
        self._seen(call)
        return self._hub.view(call.caller.name)

    def events(self, call: Call) -> Stream:
        """The same view as server-sent events: one at once, and one after each change."""
        self._seen(call, BEAT_LEASE_SECONDS)
        return self._streams.stream(call.caller, "heartbeat" in call.request.query_params)

    def heartbeat(self, call: Call) -> None:
        """Show that the seat's screen is awake. Repeat it every 3 seconds."""
        self._seen(call, BEAT_LEASE_SECONDS)

    def answer(self, call: Call, body: messages.AnswerRequest) -> None:
        """Answer an ask. It returns once the answer is on disk, and a retry changes nothing."""
        self._submit(call, requests.Pick(call.who, body.ask, body.choice))

    def press(self, call: Call, body: messages.PressRequest) -> None:
        """Pick the n-th choice of the seat's open ask, for a button with no screen."""
        self._attendance.button_seen(call.who)
        self._hub.submit(requests.Press(call.who, body.button))

    def control(self, call: Call, body: messages.ControlRequest) -> None:
        """Do what saying that control would do. `leave` and `undo` are about the caller alone."""
        self._submit(call, requests.Command(call.who, body.control, body.moment, body.undo))
        if body.control is Control.LEAVE:
            self._dismiss(call.who)

    def skip_players(self, call: Call, body: messages.SkipRequest) -> None:
        """Go on without those that the game is waiting for."""
        self._submit(call, requests.SkipPlayers(call.who, body.names, body.moment))

    def rename_player(self, call: Call, body: messages.RenameRequest) -> None:
        """Put right one's own name, or that of a seat with no device. The first seat may do any."""
        name = self._as_seated(body.name)
        self._submit(call, requests.Rename(call.who, name, body.new_name))
        if (new_name := self._as_seated(body.new_name)) != name:
            self._attendance.rename(name, new_name)
            self._door.rename(name, new_name)

    def remove_player(self, call: Call, body: messages.PlayerRequest) -> None:
        """Send a player away. For the first seat only."""
        name = self._as_seated(body.name)
        self._submit(call, requests.Remove(call.who, name))
        self._dismiss(name)

    def free_seat(self, call: Call, body: messages.PlayerRequest) -> None:
        """Void a lost device's token, so its seat can be claimed again. For the first seat only."""
        name = self._as_seated(body.name)
        self._submit(call, requests.Free(call.who, name))
        self._dismiss(name)

    def add_card(self, call: Call, body: messages.CardRequest) -> None:
        """Add a card of the guest's own to the decks."""
        card = Card(body.type, tidy(body.text), body.rating)
        self._submit(call, requests.AddCard(call.who, card, body.keep))

    def remove_card(self, call: Call, body: messages.CardRemoval) -> None:
        """Remove one of the view's `guest_cards`."""
        self._submit(call, requests.RemoveCard(call.who, body.id))

    def invite(self, call: Call) -> Invitation:
        """The address, room code and QR code that guests join by."""
        return invitation(self._address(), self._code)

    def _submit(self, call: Call, request: requests.Request) -> None:
        self._seen(call)
        self._hub.submit(request)

    def _seen(self, call: Call, seconds: float = REQUEST_LEASE_SECONDS) -> None:
        if call.caller.name:
            self._attendance.phone_seen(call.caller.name, seconds)

    def _as_seated(self, name: str) -> str:
        seated = {seat.name.casefold(): seat.name for seat in self._hub.view(None).seats}
        return seated.get(tidy(name).casefold(), name)

    def _dismiss(self, name: str) -> None:
        self._door.dismiss(name)
        self._attendance.forget(name)


HEARTBEAT_FLAG = {
    "heartbeat": "If present, the seat counts as here only while it calls /heartbeat."
}

OPERATIONS = (
    Operation("/seats", Api.claim_seat, messages.SeatRequest, SeatGrant, "anyone", (409,)),
    Operation("/state", Api.state, returns=View, access="viewer"),
    Operation(
        "/events",
        Api.events,
        returns=View,
        access="viewer",
        media_type="text/event-stream",
        flags=HEARTBEAT_FLAG,
    ),
    Operation("/answers", Api.answer, messages.AnswerRequest, refusals=(409,)),
    Operation("/press", Api.press, messages.PressRequest, refusals=(409,)),
    Operation("/controls", Api.control, messages.ControlRequest, refusals=(409,)),
    Operation("/heartbeat", Api.heartbeat),
    Operation("/seats/skip", Api.skip_players, messages.SkipRequest, refusals=(409,)),
    Operation("/seats/rename", Api.rename_player, messages.RenameRequest, refusals=(404, 409)),
    Operation("/seats/remove", Api.remove_player, messages.PlayerRequest, refusals=(404, 409)),
    Operation("/seats/free", Api.free_seat, messages.PlayerRequest, refusals=(404,)),
    Operation("/cards", Api.add_card, messages.CardRequest),
    Operation("/cards/remove", Api.remove_card, messages.CardRemoval, refusals=(404,)),
    Operation("/invitation", Api.invite, returns=Invitation, access="viewer"),
    *PANEL_OPERATIONS,
)
