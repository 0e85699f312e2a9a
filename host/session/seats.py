"""Who is present: the tokens that act for seats, and the devices by which the table is reached."""

import hashlib
from collections.abc import Iterable

from host.core.requests import Presence
from host.core.sound import Devices, Room
from host.core.table import Reach, Table
from host.session.party import Party


class Seats:
    def __init__(self, *, voice: bool) -> None:
        self._voice = voice
        self._presence = Presence()
        self._benched: frozenset[str] = frozenset()
        self._tokens: dict[str, str] = {}
        self._devices, self._room = Devices(), Room()
        self._quiet_since = 0.0

    def restore(self, party: Party) -> None:
        self._tokens, self._benched = dict(party.seats), frozenset()

    @property
    def tokens(self) -> dict[str, str]:
        return dict(self._tokens)

    @property
    def devices(self) -> Devices:
        return self._devices

    @property
    def room(self) -> Room:
        return self._room

    @property
    def reach(self) -> Reach:
        phones, buttons = self._presence.phones, self._presence.buttons
        microphone = bool(self._devices.microphone)
        return Reach(self._voice, microphone, phones - self._benched, buttons - self._benched)

    @property
    def lull_since(self) -> float | None:
        """None while people talk, or if there is no microphone to tell."""
        return self._quiet_since if self._devices.microphone and not self._room.talking else None

    def note_presence(self, presence: Presence) -> None:
        self._presence = presence

    def note_devices(self, devices: Devices) -> None:
        self._devices = devices
        if devices.microphone is False:
            self._room = Room()

    def note_room(self, room: Room, now: float) -> None:
        if self._room.talking:
            self._quiet_since = now
        self._room = room

    def bench(self, names: Iterable[str]) -> None:
        """They are called by voice until their device answers."""
        self._benched |= frozenset(names)

    def unbench(self, name: str) -> None:
        self._benched -= {name}

    def holder(self, token: str) -> str | None:
        return self._tokens.get(_digest(token))

    def is_claimed(self, name: str) -> bool:
        return name in self._tokens.values()

    def first(self, table: Table) -> str | None:
        """The earliest seat with a live phone, or else the earliest that has been claimed."""
        claimed = [name for name in table.names if self.is_claimed(name)]
        live = [name for name in claimed if name in self._presence.phones]
        return next(iter(live + claimed), None)

    def claim(self, token: str, name: str) -> None:
        self._tokens[_digest(token)] = name

    def void(self, name: str) -> None:
        self._tokens = {token: held for token, held in self._tokens.items() if held != name}

    def rename(self, old: str, new: str) -> None:
        if new != old:
            self.void(new)
        self._tokens = {token: new if held == old else held for token, held in self._tokens.items()}


def _digest(token: str) -> str:
    """The save holds no token that would work."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
