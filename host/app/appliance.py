"""What only the appliance can do, by voice or from the owner's panel: Wi-Fi and turning off."""

import asyncio
import math
import os
import string
import time
import unicodedata
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import asdict, replace

from host.app.helper import Helper, JoinRequest, Network
from host.app.wording import label
from host.config import is_appliance
from host.core.errands import Errand
from host.core.errors import UserError
from host.session.ports import Ports
from host.session.wording import spelt_invitation

GOODBYE_SECONDS = 7  # For the goodbye to be said.
REPLY_SECONDS = 1  # For a phone to get its reply, before its network goes.
SECOND_ASKING_SECONDS = 60
REJOIN_SECONDS = 180
JOINING_SECONDS = 900  # A hotspot that was asked for waits this long for a phone.
SPELT_GROUP = 4  # The characters of a password between two pauses.


class Appliance:
    """A change returns at once, and its outcome is said aloud, as the phone may be cut off."""

    def __init__(
        self, helper: Helper, ports: Ports, say: Callable[[str], None], hide: Callable[[str], None]
    ) -> None:
        """`hide` is given any words that must stay out of the log."""
        self.helper, self._ports, self._say, self._hide = helper, ports, say, hide
        self._jobs: set[asyncio.Task[None]] = set()
        self._changing = asyncio.Lock()
        self._news = ""
        self._offered_at = self._wanted_at = -math.inf
        self.has_panel = False
        ports.errands |= {
            Errand.SHUT_DOWN: self.turn_off,
            Errand.HOTSPOT: partial(self._change, self._offer_hotspot),
            Errand.JOIN_WIFI: partial(self._change, self._explain_joining),
        }

    @classmethod
    def if_this_is_one(
        cls, ports: Ports, say: Callable[[str], None], hide: Callable[[str], None]
    ) -> "Appliance | None":
        address = os.environ.get("PARTY_HOST_MACHINE")
        return cls(Helper(address), ports, say, hide) if address and is_appliance() else None

    @property
    def is_busy(self) -> bool:
        return self._changing.locked()

    async def network(self) -> Network:
        return replace(await self.helper.status(), news=self._news)

    def start_hotspot(self) -> None:
        self._change(self._start_hotspot)

    def join(self, wanted: JoinRequest) -> None:
        self._change(partial(self._join, wanted))

    def turn_off(self) -> None:
        self._begin(self._turn_off)

    async def keep_rejoining(self) -> None:
        """NetworkManager starts the hotspot whenever the router is away, and never looks again."""
        while True:
            await asyncio.sleep(REJOIN_SECONDS)
            if time.monotonic() - self._wanted_at > JOINING_SECONDS and not self.is_busy:
                with suppress(UserError):
                    await self.helper.do("rejoin")

    def _begin(self, work: Callable[[], Awaitable[None]]) -> None:
        async def reporting() -> None:
            try:
                await work()
            except UserError as error:
                self._tell(str(error))

        self._jobs.add(job := asyncio.create_task(reporting()))
        job.add_done_callback(self._jobs.discard)

    def _change(self, work: Callable[[], Awaitable[None]]) -> None:
        async def alone() -> None:
            if self.is_busy:
                self._say(label("busy"))
                return
            async with self._changing:
                await work()

        self._begin(alone)

    def _tell(self, news: str, then: str = "") -> None:
        self._news = news
        self._say(f"{news} {then}".strip())

    async def _turn_off(self) -> None:
        self._say(label("turning_off"))
        await asyncio.sleep(GOODBYE_SECONDS)
        try:
            await self.helper.do("power-off")
        except UserError:
            self._say(label("still_on"))

    async def _offer_hotspot(self) -> None:
        """The hotspot would cut off the phones on the home Wi-Fi, so it takes a second asking."""
        network, now = await self.network(), time.monotonic()
        is_new = now - self._offered_at > SECOND_ASKING_SECONDS
        if network.mode == "wifi" and network.hotspot and is_new:
            self._offered_at = now
            self._say(label("on_wifi_instead"))
        else:
            await self._start_hotspot()

    async def _explain_joining(self) -> None:
        if not (self.has_panel and self._ports.invitation):
            self._say(label("no_panel"))
        elif (await self.network()).mode == "wifi":
            self._say(f"{label('how_to_change')} {self._address()} {label('how_to_join')}")
        else:
            await self._start_hotspot(then=label("how_to_join"))

    async def _start_hotspot(self, then: str = "") -> None:
        network, self._wanted_at = await self.network(), time.monotonic()
        if network.hotspot is None:
            raise UserError(label("no_hotspot"))
        if network.mode != "hotspot":
            self._tell(label("starting_hotspot"))
            await asyncio.sleep(REPLY_SECONDS)
            await self.helper.do("hotspot")
            self._news = ""
        self._hide(password := dictate_password(network.hotspot.password))
        invitation = label("hotspot", name=network.hotspot.name, password=password)
        self._say(f"{invitation} {self._address()} {then}".strip())

    async def _join(self, wanted: JoinRequest) -> None:
        self._tell(label("joining"))
        await asyncio.sleep(REPLY_SECONDS)
        try:
            await self.helper.do("join", **asdict(wanted))
        except UserError as error:
            self._wanted_at, mode = time.monotonic(), (await self.network()).mode
            self._tell(str(error), label(f"back_on_{mode}") if mode in ("hotspot", "wifi") else "")
        else:
            self._tell(label("joined"), self._address())

    def _address(self) -> str:
        invitation = self._ports.invitation
        return label("address", **spelt_invitation(*invitation())) if invitation else ""


def dictate_password(password: str) -> str:
    """Spells a password so that a guest who hears it can type it."""
    said = [_character(each) for each in password]
    starts = range(0, len(said), SPELT_GROUP)
    spelt = ". ".join(", ".join(said[at : at + SPELT_GROUP]) for at in starts)
    kind = "password_digits" if password.isdigit() else "password_mixed"
    return label(kind, count=len(password), spelt=spelt)


def _character(character: str) -> str:
    if character not in string.ascii_letters:
        return character if character.isdigit() else unicodedata.name(character, "").lower()
    word = label("alphabet").split()[string.ascii_lowercase.index(character.lower())]
    letter = label("letter", letter=character.upper(), word=word)
    return label("capital", letter=letter) if character.isupper() else letter
