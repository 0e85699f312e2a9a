"""Buttons wired to the Pi: on its pins, or on a USB encoder that acts as a keyboard."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from host.core.errors import UserError
from host.core.requests import Hub
from host.remotes.buttons.gpio import open_pins, watch_pin
from host.remotes.buttons.key_codes import read_key
from host.remotes.buttons.keys import Keyboards
from host.remotes.buttons.switch import Panel
from host.remotes.presence import Attendance
from host.remotes.settings import ButtonSettings

log = logging.getLogger(__name__)

# The cure has commands in it, so it goes to the log and the table hears only this.
FAILED = "{} won't work, so we'll play without. The log says why."


def open_buttons(
    hub: Hub,
    attendance: Attendance,
    settings: ButtonSettings,
    notice: Callable[[str], None] | None = None,
) -> ExitStack:
    """Call it on the event loop, and `close()` what it returns.

    With `notice`, a fault is logged and told to it in a sentence, and the other buttons still
    work. Without it, a fault in the settings or the pins raises UserError.
    """

    def report(buttons: str, cause: str) -> None:
        log.warning("%s", cause)
        if notice:
            notice(FAILED.format(buttons))

    @contextmanager
    def doing_without(buttons: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            if not notice:
                raise
            report(buttons, str(error))

    panel = Panel(hub, attendance)
    with ExitStack() as opened:
        with doing_without("The buttons on the pins"):
            if pins := panel.wire("buttons.gpio", settings.gpio, int):
                factory = open_pins(opened)
                for pin, switch in pins.items():
                    with doing_without(f"The button on pin {pin}"):
                        watch_pin(factory, pin, switch, opened)
        with doing_without("The USB buttons"):
            devices = settings.key_devices
            patterns = (devices,) if isinstance(devices, str) else devices
            read = partial(read_key, devices=len(patterns))
            if keys := panel.wire("buttons.keys", settings.keys, read):
                keyboards = Keyboards(
                    patterns, keys, lambda cause: report("Some USB buttons", cause)
                )
                opened.callback(keyboards.close)
        return opened.pop_all()
