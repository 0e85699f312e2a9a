"""The line to the root helper, scripts/machine/helper.py, which alone changes Wi-Fi and power."""

import asyncio
import logging
from contextlib import closing
from typing import TypeVar

import msgspec

from host.app.wording import label
from host.core.errors import UserError

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_SECONDS = 300  # A join that fails, and then the way back.


class Outcome(msgspec.Struct):
    error: str = ""


class Helper:
    def __init__(self, address: str) -> None:
        self._address = address

    async def do(self, wish: str, **details: str) -> None:
        await self.ask(wish, Outcome, **details)

    async def ask(self, wish: str, shape: type[T], **details: str) -> T:
        """Raises UserError, with a sentence to say."""
        try:
            async with asyncio.timeout(MOST_SECONDS):
                reader, writer = await asyncio.open_unix_connection(self._address)
                with closing(writer):
                    writer.write(msgspec.json.encode({"do": wish, **details}) + b"\n")
                    reply = await reader.read()
            if not (error := msgspec.json.decode(reply, type=Outcome).error):
                return msgspec.json.decode(reply, type=shape)
        except (OSError, msgspec.DecodeError) as fault:
            log.warning("The root helper gave no answer to '%s': %r", wish, fault)
            raise UserError(label("helper_failed")) from None
        if error != "no_radio":  # That is how some machines are, and no fault.
            log.warning("The root helper refused '%s': %s", wish, error)
        raise UserError(label(error))
