"""Tells systemd that the host is up, and that its event loop still turns."""

import asyncio
import os
import socket
from contextlib import suppress

BEAT_SECONDS = 5


async def reassure_systemd() -> None:
    address = os.environ.get("NOTIFY_SOCKET", "")
    if not address:
        return
    if address.startswith("@"):
        address = f"\0{address[1:]}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.setblocking(False)
        while True:
            with suppress(OSError):
                channel.sendto(b"READY=1\nWATCHDOG=1", address)
            await asyncio.sleep(BEAT_SECONDS)
