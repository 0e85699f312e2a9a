"""Which seats have a working device, so that the host knows whom to call by voice."""

import asyncio

from host.core.requests import Hub, Presence


class Attendance:
    """A phone holds its seat on a lease that it must renew. A button can't, so it stays."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._leases: dict[str, asyncio.TimerHandle] = {}
        self._buttons: set[str] = set()
        self._told = Presence()

    def phone_seen(self, name: str, seconds: float) -> None:
        """Counts on this phone for that long. The newest lease replaces the last."""
        if lease := self._leases.get(name):
            lease.cancel()
        self._leases[name] = asyncio.get_running_loop().call_later(seconds, self._phone_gone, name)
        self._tell()

    def phone_fading(self, name: str, seconds: float) -> None:
        """Cuts a lease down to that long, without bringing back a phone that has gone."""
        lease = self._leases.get(name)
        if lease and lease.when() > asyncio.get_running_loop().time() + seconds:
            self.phone_seen(name, seconds)

    def has_phone(self, name: str) -> bool:
        return name in self._leases

    def button_seen(self, name: str) -> None:
        self._buttons.add(name)
        self._tell()

    def forget(self, name: str) -> None:
        self._buttons.discard(name)
        self._phone_gone(name)

    def rename(self, old: str, new: str) -> None:
        if old in self._buttons:
            self._buttons ^= {old, new}
        if lease := self._leases.pop(old, None):
            lease.cancel()
            self.phone_seen(new, lease.when() - asyncio.get_running_loop().time())
        self._tell()

    def close(self) -> None:
        """Stops reporting: a host that is shutting down has nobody to call."""
        for lease in self._leases.values():
            lease.cancel()

    def _phone_gone(self, name: str) -> None:
        if lease := self._leases.pop(name, None):
            lease.cancel()
        self._tell()

    def _tell(self) -> None:
        presence = Presence(frozenset(self._leases), frozenset(self._buttons))
        if presence != self._told:
            self._told = presence
            self._hub.submit(presence)
