"""Who is present: the tokens that act for seats, and the devices by which the table is reached."""

import hashlib
import math
from collections.abc import Iterable

from msgspec.structs import replace

from host.core.requests import Presence
from host.core.sound import Devices, Room
from host.core.table import Reach
from host.session.ports import Ports
from host.session.state.guests import Guests
from host.session.state.history import History
from host.session.state.party import Party, Receipt

RECONNECT_SECONDS = 15  # After a restart, a seat that had a phone is called aloud after this long.
FIRST_SEAT_SECONDS = 120  # The first seat outlasts a page that is hidden, say to pick a file.
RECEIPTS_KEPT = 200


class Seats:
    """Seats are held by people's ids, so that they follow a rename, but callers go by names."""

    def __init__(self, history: History, guests: Guests, ports: Ports, *, voice: bool) -> None:
        self._history, self._guests, self._ports, self._voice = history, guests, ports, voice
        self._presence = Presence()
        self._owners: dict[str, str] = {}  # Who is behind each name that devices go by.
        self._seated: tuple[str, ...] = ()
        self.devices, self.room = Devices(), Room()
        self._quiet_since = self._now = 0.0
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self.tokens, self.seniority = dict(party.seats), party.seniority
        self.receipts = party.receipts
        self._benched: frozenset[str] = frozenset()
        self._expected: dict[str, float] = {}  # Until when each phone is counted on, unseen.
        self._gone_since: dict[str, float] = {}

    def save(self, party: Party) -> Party:
        tokens, receipts = dict(self.tokens), self.receipts
        return replace(party, seats=tokens, seniority=self.seniority, receipts=receipts)

    @property
    def reach(self) -> Reach:
        phones = self._behind(self._presence.phones) | self._named(self._expected)
        buttons, benched = self._behind(self._presence.buttons), self._named(self._benched)
        phones, buttons = phones - benched, buttons - benched
        phones_off = self._voice and not (self.invites or self._ports.phones_coming or phones)
        microphone = bool(self.devices.microphone)
        return Reach(self._voice, microphone, phones, buttons, phones_off=phones_off)

    @property
    def invites(self) -> bool:
        """Whether the host has an address and a room code to give out."""
        return self._ports.invitation is not None

    @property
    def lull_since(self) -> float | None:
        """When the room fell quiet. It is None while people talk, or with no microphone."""
        return self._quiet_since if self.devices.microphone and not self.room.talking else None

    @property
    def deadline(self) -> float | None:
        """When the host next gives up on a phone."""
        lapses = (since + FIRST_SEAT_SECONDS for since in self._gone_since.values())
        due = (at for at in (*self._expected.values(), *lapses) if self._now < at < math.inf)
        return min(due, default=None)

    def follow(self, now: float, *, playing: bool) -> None:
        """The time that an expected phone has to reconnect runs only once the table is playing."""
        guests, table, self._now = self._guests, self._history.table, now
        guests.meet(table.names)
        seated = {name: guests.id_of(name) for name in table.names}
        self.seniority = tuple(dict.fromkeys((*self.seniority, *seated.values())))
        # A device goes on reporting the old name for a while after a rename.
        reported = self._presence.phones | self._presence.buttons
        self._owners = {n: id for n, id in (seated | self._owners).items() if n in reported}
        self._seated = table.names
        live = self._behind(self._presence.phones)
        away = {id for id in self.tokens.values() if guests.name_of(id) not in live}
        self._gone_since = {id: self._gone_since.get(id, now) for id in away}
        limit = now + RECONNECT_SECONDS if playing else math.inf
        self._expected = {
            id: min(at, limit) for id, at in self._expected.items() if id in away and at > now
        }

    def note_presence(self, presence: Presence) -> None:
        """A name in a fresh report stands for whoever has that name now, if anyone does."""
        self._presence = presence
        self._owners = {n: id for n, id in self._owners.items() if n not in self._seated}

    def note_devices(self, devices: Devices) -> None:
        self.devices = devices
        if devices.microphone is False:
            self.room = Room()

    def note_room(self, room: Room, now: float) -> None:
        if self.room.talking:
            self._quiet_since = now
        self.room = room

    def expect_phones_back(self) -> None:
        """Gives a saved game's phones a moment to reconnect, so that no hand is read out."""
        names = self._history.table.reach.phones
        self._expected = dict.fromkeys(map(self._guests.id_of, names), math.inf)

    def stop_expecting(self) -> bool:
        """Returns whether any phone was expected."""
        expected, self._expected = self._expected, {}
        return bool(expected)

    def bench(self, names: Iterable[str]) -> None:
        """Has these seats called by voice, until their devices answer."""
        self._benched |= frozenset(map(self._guests.id_of, names))

    def unbench(self, name: str) -> None:
        self._benched = self._benched - self._guests.ids_of(name)

    def holder(self, token: str) -> str | None:
        return self._guests.name_of(self.tokens.get(_digest(token), ""))

    def is_claimed(self, name: str) -> bool:
        return name in self._named(self.tokens.values())

    @property
    def first(self) -> str | None:
        """The claimed seat that has been here longest, unless its phone has long been gone."""
        patience = self._now - FIRST_SEAT_SECONDS
        return self._senior(id for id, at in self._gone_since.items() if at <= patience)

    @property
    def deputy(self) -> str | None:
        """The senior seat among live phones. It can free a flat phone's seat at once."""
        return self._senior(self._gone_since)

    def note_receipt(self, receipt: Receipt) -> None:
        self.receipts = (*self.receipts, receipt)[-RECEIPTS_KEPT:]

    def claim(self, token: str, name: str) -> None:
        self.tokens[_digest(token)] = self._guests.id_of(name)

    def void(self, name: str) -> None:
        theirs = self._guests.ids_of(name)
        self.tokens = {token: id for token, id in self.tokens.items() if id not in theirs}

    def _senior(self, passed_over: Iterable[str]) -> str | None:
        claimed = self._named(self.tokens.values()).intersection(self._history.table.names)
        ranked = [name for name in self._guests.names_of(self.seniority) if name in claimed]
        return min(ranked, key=self._named(passed_over).__contains__, default=None)

    def _named(self, people: Iterable[str]) -> frozenset[str]:
        return frozenset(self._guests.names_of(people))

    def _behind(self, reported: frozenset[str]) -> frozenset[str]:
        return frozenset(self._guests.name_of(self._owners.get(n, "")) or n for n in reported)


def _digest(token: str) -> str:
    """Tokens are kept as digests, so that a save holds none that would work."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
