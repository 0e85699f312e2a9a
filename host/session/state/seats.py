"""Who is present: the tokens that act for seats, and the devices by which the table is reached."""

import hashlib
import math
from collections.abc import Iterable

from host.core.requests import Presence
from host.core.sound import Devices, Room
from host.core.table import Reach, Table
from host.session.state.guests import Guests
from host.session.state.party import Party

RECONNECT_SECONDS = 15  # After a restart, before a seat that had a phone is called aloud.
FIRST_SEAT_SECONDS = 120  # A page lets go while it is hidden, as it is to pick a file.


class Seats:
    """It takes and gives names, and holds people's ids."""

    def __init__(self, guests: Guests, *, voice: bool) -> None:
        self._guests, self._voice = guests, voice
        self._presence = Presence()
        self._owners: dict[str, str] = {}  # Who is behind each name that devices go by.
        self._seated: tuple[str, ...] = ()
        self._devices, self._room = Devices(), Room()
        self._quiet_since = self._now = 0.0
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self._tokens, self._seniority = dict(party.seats), party.seniority
        self._benched: frozenset[str] = frozenset()
        self._expected: dict[str, float] = {}  # Until when each phone is counted on, unseen.
        self._gone_since: dict[str, float] = {}

    @property
    def tokens(self) -> dict[str, str]:
        return dict(self._tokens)

    @property
    def seniority(self) -> tuple[str, ...]:
        return self._seniority

    @property
    def devices(self) -> Devices:
        return self._devices

    @property
    def room(self) -> Room:
        return self._room

    @property
    def reach(self) -> Reach:
        phones = self._behind(self._presence.phones) | self._named(self._expected)
        buttons, benched = self._behind(self._presence.buttons), self._named(self._benched)
        microphone = bool(self._devices.microphone)
        return Reach(self._voice, microphone, phones - benched, buttons - benched)

    @property
    def lull_since(self) -> float | None:
        """None while people talk, or if there is no microphone to tell."""
        return self._quiet_since if self._devices.microphone and not self._room.talking else None

    @property
    def deadline(self) -> float | None:
        """When the host next gives up on a phone."""
        lapses = (since + FIRST_SEAT_SECONDS for since in self._gone_since.values())
        due = (at for at in (*self._expected.values(), *lapses) if self._now < at < math.inf)
        return min(due, default=None)

    def follow(self, table: Table, now: float, *, playing: bool) -> None:
        """An expected phone's moment starts only once the table is `playing`."""
        guests, self._now = self._guests, now
        guests.meet(table.names)
        seated = {name: guests.id_of(name) for name in table.names}
        self._seniority = tuple(dict.fromkeys((*self._seniority, *seated.values())))
        # A device goes on reporting the old name for a while after a rename.
        reported = self._presence.phones | self._presence.buttons
        self._owners = {n: id for n, id in (seated | self._owners).items() if n in reported}
        self._seated = table.names
        live = self._behind(self._presence.phones)
        away = {id for id in self._tokens.values() if guests.name_of(id) not in live}
        self._gone_since = {id: self._gone_since.get(id, now) for id in away}
        limit = now + RECONNECT_SECONDS if playing else math.inf
        self._expected = {
            id: min(at, limit) for id, at in self._expected.items() if id in away and at > now
        }

    def note_presence(self, presence: Presence) -> None:
        """A name that it reports is that of whoever has it now, if anyone does."""
        self._presence = presence
        self._owners = {n: id for n, id in self._owners.items() if n not in self._seated}

    def note_devices(self, devices: Devices) -> None:
        self._devices = devices
        if devices.microphone is False:
            self._room = Room()

    def note_room(self, room: Room, now: float) -> None:
        if self._room.talking:
            self._quiet_since = now
        self._room = room

    def expect_back(self, names: Iterable[str]) -> None:
        """Their phones get a moment to reconnect, so that no hand is read out meanwhile."""
        self._expected = dict.fromkeys(map(self._guests.id_of, names), math.inf)

    def stop_expecting(self) -> bool:
        """False if no phone was expected."""
        expected, self._expected = self._expected, {}
        return bool(expected)

    def keep_seniority(self, seniority: tuple[str, ...]) -> None:
        """From the party before, since its phones rejoin in any order."""
        self._seniority = seniority

    def bench(self, names: Iterable[str]) -> None:
        """They are called by voice until their device answers."""
        self._benched |= frozenset(map(self._guests.id_of, names))

    def unbench(self, name: str) -> None:
        self._benched = self._benched - self._guests.ids_of(name)

    def holder(self, token: str) -> str | None:
        return self._guests.name_of(self._tokens.get(_digest(token), ""))

    def is_claimed(self, name: str) -> bool:
        return name in self._named(self._tokens.values())

    def first(self, table: Table) -> str | None:
        """The claimed seat that has been here longest, unless its phone has long been gone."""
        patience = self._now - FIRST_SEAT_SECONDS
        return self._senior(table, (id for id, at in self._gone_since.items() if at <= patience))

    def deputy(self, table: Table) -> str | None:
        """The same among live phones only, so that a flat one can be freed at once."""
        return self._senior(table, self._gone_since)

    def claim(self, token: str, name: str) -> None:
        self._tokens[_digest(token)] = self._guests.id_of(name)

    def void(self, name: str) -> None:
        theirs = self._guests.ids_of(name)
        self._tokens = {token: id for token, id in self._tokens.items() if id not in theirs}

    def _senior(self, table: Table, passed_over: Iterable[str]) -> str | None:
        claimed = self._named(self._tokens.values()).intersection(table.names)
        ranked = [name for name in self._guests.names_of(self._seniority) if name in claimed]
        return min(ranked, key=self._named(passed_over).__contains__, default=None)

    def _named(self, people: Iterable[str]) -> frozenset[str]:
        return frozenset(self._guests.names_of(people))

    def _behind(self, reported: frozenset[str]) -> frozenset[str]:
        return frozenset(self._guests.name_of(self._owners.get(n, "")) or n for n in reported)


def _digest(token: str) -> str:
    """The save holds no token that would work."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
