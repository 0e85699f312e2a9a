"""Buttons wired to the Pi: on its pins, or on a USB encoder that acts as a keyboard."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from host.core.data_files import LANGUAGE
from host.core.errors import UserError
from host.core.requests import Hub
from host.core.wording import Labels
from host.remotes.buttons.gpio import open_pins, watch_pin
from host.remotes.buttons.keys import Keyboards, read_key
from host.remotes.buttons.switch import SeatButtons
from host.remotes.presence import Attendance
from host.remotes.settings import ButtonSettings

log = logging.getLogger(__name__)
label = Labels(LANGUAGE / "machine")


def open_buttons(
    hub: Hub, attendance: Attendance, settings: ButtonSettings, notice: Callable[[str], None]
) -> ExitStack:
    """Call it on the event loop, and close what it returns. A fault spares the other buttons."""

    def report(buttons: str, cause: str) -> None:
        log.warning("%s", cause)  # The cure has commands in it, so it is not said aloud.
        notice(label("buttons_failed", buttons=buttons))

    @contextmanager
    def doing_without(buttons: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            report(buttons, str(error))

    seats = SeatButtons(hub, attendance)
    with ExitStack() as opened:
        with doing_without(label("buttons_pins")):
            if pins := seats.wire("buttons.gpio", settings.gpio, int):
                factory = open_pins(opened)
                for pin, switch in pins.items():
                    with doing_without(label("buttons_pin", pin=pin)):
                        watch_pin(factory, pin, switch, opened)
        with doing_without(label("buttons_usb")):
            devices = settings.key_devices
            patterns = (devices,) if isinstance(devices, str) else devices
            read = partial(read_key, devices=len(patterns))
            if keys := seats.wire("buttons.keys", settings.keys, read):
                warn = partial(report, label("buttons_some_usb"))
                opened.enter_context(closing(Keyboards(patterns, keys, warn)))
        return opened.pop_all()
