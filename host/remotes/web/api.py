"""The routes that play the party, under /api/v1."""

from host.core import requests
from host.core.cards import Card
from host.core.controls import Control
from host.core.text import tidy
from host.core.views import View
from host.remotes.presence import Attendance
from host.remotes.web import messages
from host.remotes.web.door import Door
from host.remotes.web.invitation import invitation
from host.remotes.web.operations import ApiCall, route
from host.remotes.web.streams import BEAT_LEASE_SECONDS, Stream, Streams

REQUEST_LEASE_SECONDS = 20
EVENTS_FLAGS = {"heartbeat": "If present, the seat counts as here only while it calls /heartbeat."}


class PartyApi:
    def __init__(self, hub: requests.Hub, attendance: Attendance, door: Door) -> None:
        self._hub, self._attendance, self._door = hub, attendance, door
        self._streams = Streams(hub, attendance)

    @route("/seats", 409, access="anyone")
    def claim_seat(self, call: ApiCall, body: messages.SeatRequest) -> messages.SeatGrant:
        """Claim the free seat of that name, or take a new one."""
        grant = self._door.claim(call.request, body)
        self._attendance.phone_seen(grant.name, REQUEST_LEASE_SECONDS)
        return grant

    @route("/state", access="viewer")
    def state(self, call: ApiCall) -> View:
        """The seat's view, or with the room code alone the table's public view."""
        self._seen(call)
        return self._hub.view(call.caller.name)

    @route("/events", access="viewer", flags=EVENTS_FLAGS)
    def events(self, call: ApiCall) -> Stream:
        """The same view as server-sent events: one at once, and one after each change."""
        self._seen(call, BEAT_LEASE_SECONDS)
        return self._streams.stream(call.caller, "heartbeat" in call.request.query_params)

    @route("/heartbeat")
    def heartbeat(self, call: ApiCall) -> None:
        """Show that the seat's screen is awake. Repeat it every 3 seconds."""
        self._seen(call, BEAT_LEASE_SECONDS)

    @route("/answers", 409)
    def answer(self, call: ApiCall, body: messages.AnswerRequest) -> None:
        """Answer an ask. It returns once the answer is on disk, and a retry changes nothing."""
        self._submit(call, requests.Pick(call.who, body.ask, body.choice))

    @route("/press", 409)
    def press(self, call: ApiCall, body: messages.PressRequest) -> None:
        """Pick the n-th choice of the seat's open ask, for a button with no screen."""
        self._attendance.button_seen(call.who)
        self._hub.submit(requests.Press(call.who, body.button))

    @route("/controls", 409)
    def control(self, call: ApiCall, body: messages.ControlRequest) -> None:
        """Do what saying that control would do. `leave` and `undo` are about the caller alone."""
        self._submit(call, requests.Command(call.who, body.control, body.moment, body.undo))
        if body.control is Control.LEAVE:
            self._dismiss(call.who)

    @route("/seats/skip", 409)
    def skip_players(self, call: ApiCall, body: messages.SkipRequest) -> None:
        """Go on without those that the game is waiting for."""
        self._submit(call, requests.SkipPlayers(call.who, body.names, body.moment))

    @route("/seats/rename", 404, 409)
    def rename_player(self, call: ApiCall, body: messages.RenameRequest) -> None:
        """Put right one's own name, or that of a seat with no device. The first seat may do any."""
        name = self._as_seated(body.name)
        self._submit(call, requests.Rename(call.who, name, body.new_name))
        if (new_name := self._as_seated(body.new_name)) != name:
            self._attendance.rename(name, new_name)
            self._door.rename(name, new_name)

    @route("/seats/remove", 404, 409)
    def remove_player(self, call: ApiCall, body: messages.PlayerRequest) -> None:
        """Send a player away. For the first seat only."""
        name = self._as_seated(body.name)
        self._submit(call, requests.Remove(call.who, name))
        self._dismiss(name)

    @route("/seats/free", 404)
    def free_seat(self, call: ApiCall, body: messages.PlayerRequest) -> None:
        """Void a lost device's token, so its seat can be claimed again. For the first seat only."""
        name = self._as_seated(body.name)
        self._submit(call, requests.Free(call.who, name))
        self._dismiss(name)

    @route("/cards")
    def add_card(self, call: ApiCall, body: messages.CardRequest) -> None:
        """Add a card of the guest's own to the decks."""
        card = Card(body.type, tidy(body.text), body.rating)
        self._submit(call, requests.AddCard(call.who, card, body.keep))

    @route("/cards/remove", 404)
    def remove_card(self, call: ApiCall, body: messages.CardRemoval) -> None:
        """Remove one of the view's `guest_cards`."""
        self._submit(call, requests.RemoveCard(call.who, body.id))

    @route("/invitation", access="viewer")
    def invite(self, call: ApiCall) -> messages.Invitation:
        """The address, room code and QR code that guests join by."""
        return invitation(self._door.address(), self._door.code)

    def _submit(self, call: ApiCall, request: requests.Request) -> None:
        self._seen(call)
        self._hub.submit(request)

    def _seen(self, call: ApiCall, seconds: float = REQUEST_LEASE_SECONDS) -> None:
        if call.caller.name:
            self._attendance.phone_seen(call.caller.name, seconds)

    def _as_seated(self, name: str) -> str:
        seated = {seat.name.casefold(): seat.name for seat in self._hub.view(None).seats}
        return seated.get(tidy(name).casefold(), name)

    def _dismiss(self, name: str) -> None:
        self._door.dismiss(name)
        self._attendance.forget(name)
