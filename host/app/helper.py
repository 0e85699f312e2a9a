"""The line to the root helper, scripts/machine/helper.py, which alone changes Wi-Fi and power."""

import asyncio
import logging
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from host.app.wording import label
from host.core.errors import UserError

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_SECONDS = 300  # Long enough for a join that fails, and then the way back.
COUNTRIES = Path("/usr/share/zoneinfo/iso3166.tab")

CountryCode = Annotated[str, Meta(pattern="^[A-Z]{2}$", examples=["GB"])]


class Hotspot(Struct):
    name: str
    password: str


class Network(Struct):
    """The state of the Wi-Fi. `news` is how the latest change went, in words."""

    mode: Literal["off", "none", "hotspot", "wifi"]
    name: str
    country: str
    wpa3: bool
    hotspot: Hotspot | None
    news: str = ""


class NearbyNetwork(Struct):
    """The host can't join a network whose security is `other`, such as an office's."""

    name: str
    security: Literal["open", "wpa2", "wpa3", "other"]


class Nearby(Struct):
    """The strongest network is first. `countries` has the name for each code."""

    networks: tuple[NearbyNetwork, ...]
    countries: dict[str, str] = {}


class JoinRequest(Struct):
    """An open network takes no password."""

    name: Annotated[str, Meta(min_length=1, max_length=32)]
    country: CountryCode
    password: Annotated[str, Meta(max_length=64)] = ""


class HelperReply(Struct):
    error: str = ""


class Helper:
    """Each request raises UserError, with a sentence to say, if it fails."""

    def __init__(self, address: str) -> None:
        self._address = address

    async def do(self, wish: str, **details: str) -> None:
        await self._ask(wish, HelperReply, **details)

    async def status(self) -> Network:
        return await self._ask("status", Network)

    async def scan(self) -> Nearby:
        return replace(await self._ask("scan", Nearby), countries=_countries())

    async def _ask(self, wish: str, shape: type[T], **details: str) -> T:
        try:
            async with asyncio.timeout(MOST_SECONDS):
                reader, writer = await asyncio.open_unix_connection(self._address)
                with closing(writer):
                    writer.write(msgspec.json.encode({"do": wish, **details}) + b"\n")
                    reply = await reader.read()
            if not (error := msgspec.json.decode(reply, type=HelperReply).error):
                return msgspec.json.decode(reply, type=shape)
        except (OSError, msgspec.DecodeError) as fault:
            log.warning("The root helper gave no answer to '%s': %r", wish, fault)
            raise UserError(label("helper_failed")) from None
        if error != "no_radio":  # Some machines have none, which is no fault.
            log.warning("The root helper refused '%s': %s", wish, error)
        raise UserError(label(error))


def _countries() -> dict[str, str]:
    try:
        rows = COUNTRIES.read_text("utf-8").splitlines()
    except OSError:
        return {}
    return {row[:2]: row[3:] for row in rows if not row.startswith("#")}
