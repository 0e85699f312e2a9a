"""Plugs the adapters into a session, and runs it until the party ends or is stopped."""

import asyncio
import logging
import os
import signal
import socket
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from host.app.appliance import Appliance
from host.app.drives import DriveSettings, DriveWatch
from host.app.hub import LoopHub
from host.app.shelf import CardShelf
from host.app.transcript import TranscriptFile
from host.app.wording import label
from host.config import Config, is_appliance
from host.core.sound import Devices
from host.remotes.buttons import open_buttons
from host.remotes.console import Console, has_keyboard, read_lines
from host.remotes.presence import Attendance
from host.session.games import Games
from host.session.options import Options
from host.session.ports import Ports, Stock, Typed
from host.session.session import Session
from host.store.folder import claim_folder, room_code
from host.store.journal import SqliteJournal
from host.store.memory import SqliteMemory
from host.store.regulars import SqliteRegulars

if TYPE_CHECKING:
    from host.remotes.web import WebServer
    from host.speech.system import SoundSystem

log = logging.getLogger(__name__)

WATCHDOG_SECONDS = 5


@dataclass(frozen=True)
class Wiring:
    """What the command line chose to plug in."""

    input: str
    output: str
    transcript: Path | None
    previous: bool  # Bring back the game that was last passed over.
    drives: DriveSettings


async def run_party(
    config: Config, games: Games, shelf: CardShelf, options: Options, wiring: Wiring
) -> None:
    began, data = time.monotonic(), config.data_folder
    async with AsyncExitStack() as stack:
        stack.enter_context(claim_folder(data))
        code = room_code(config.web.code, data) if config.web.enabled else None
        console = Console(typing=wiring.input == "keys")
        transcript = wiring.transcript and stack.enter_context(
            closing(TranscriptFile(wiring.transcript))
        )

        def report(event: dict[str, object]) -> None:
            if transcript:
                transcript.write(time.monotonic() - began, event)
            console.report(event)

        def meanwhile(work: Coroutine[None, None, None]) -> None:
            stack.callback(asyncio.create_task(work).cancel)

        journal = stack.enter_context(closing(SqliteJournal(data)))
        if wiring.previous:
            journal.bring_back()
        regulars = stack.enter_context(closing(SqliteRegulars(data)))
        memory = stack.enter_context(closing(SqliteMemory(data)))
        ports = Ports(
            journal, memory, report, console.hint, regulars=regulars, phones_coming=bool(code)
        )
        session = Session(games, shelf.cards, options, ports)
        hub = LoopHub(session)
        appliance = Appliance.if_this_is_one(ports, hub.notice, console.withhold)
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(stop, hub.end)

        devices = Devices()
        if sound := _sound(config, wiring, hub):
            ports.speech = ports.voice = stack.enter_context(closing(sound))
            devices = sound.start()
            if wiring.output == "speaker":
                from host.app.sound_errands import SoundErrands

                errands = stack.enter_context(closing(SoundErrands(config, sound, hub, report)))
                ports.errands |= errands.offered
                if is_appliance():
                    await errands.greet_a_new_owner()
        console.typing |= devices.microphone is False
        hub.start(devices)
        stack.callback(hub.close)
        shelf.watch(lambda cards: hub.post(Stock(cards)))
        meanwhile(shelf.read_the_rest(hub.notice))

        attendance = Attendance(hub)
        buttons = open_buttons(hub, attendance, config.buttons, hub.notice)
        stack.enter_context(closing(buttons))
        if code:
            # These are imported only now, so that the greeting doesn't wait for them.
            from host.app.deck_box import DeckBox
            from host.app.panel import OwnersPanel
            from host.remotes.web import WebServer
            from host.remotes.web.invitation import invitation_text

            speaking = sound if wiring.output == "speaker" else None
            listening = sound if wiring.input == "voice" else None
            panel = OwnersPanel(hub, data, DeckBox(data, shelf), speaking, listening, appliance)
            server = WebServer(hub, attendance, config.web, code, panel)
            if await _serve(server, config, hub):
                stack.push_async_callback(server.stop)
                ports.invitation = lambda: (server.address, code)
                console.write(invitation_text(server.address, code))
            ports.phones_coming = False
        _read_keyboard(wiring, hub, deaf=devices.microphone is False)
        meanwhile(_reassure_systemd())
        if appliance:
            appliance.has_panel = config.web.owner_panel
            meanwhile(appliance.keep_rejoining())
        if is_appliance():  # systemd starts the host again when it ends.
            watch = DriveWatch(shelf, wiring.drives, hub.notice)
            meanwhile(watch.follow(restart=hub.end))
        await hub.ended


def _sound(config: Config, wiring: Wiring, hub: LoopHub) -> "SoundSystem | None":
    listen, speak = wiring.input == "voice", wiring.output == "speaker"
    if not listen and not speak:
        return None
    from host.speech.system import SoundSystem

    return SoundSystem(
        config.speech,
        models=config.models_folder,
        data=config.data_folder,
        post=hub.post,
        fail=lambda error: hub.soon(lambda: hub.end(error)),
        listen=listen,
        speak=speak,
        # At a terminal an error is clearer, but a service has nobody to read it.
        notice=hub.notice if "NOTIFY_SOCKET" in os.environ else None,
    )


async def _serve(server: "WebServer", config: Config, hub: LoopHub) -> bool:
    """Returns False if the party must go on without phones."""
    try:
        await server.start()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
        log.warning("Can't serve on %s port %s: %s.", config.web.bind, config.web.port, reason)
        hub.notice(label("port_barred", port=config.web.port))
        return False
    return True


def _read_keyboard(wiring: Wiring, hub: LoopHub, *, deaf: bool) -> None:
    """Typing works beside the microphone too, but only a host that needs it stops at its end."""
    if wiring.input == "keys" or (wiring.input == "voice" and has_keyboard()):
        needed = wiring.input == "keys" or deaf or os.isatty(0)
        on_end = (lambda: hub.soon(hub.end)) if needed else lambda: None
        read_lines(lambda text: hub.post(Typed(text)), on_end)


async def _reassure_systemd() -> None:
    """Tells systemd that the host is up, and that its event loop still turns."""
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
            await asyncio.sleep(WATCHDOG_SECONDS)
