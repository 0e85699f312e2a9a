"""Buttons wired to the Pi: on its pins, or on a USB encoder that acts as a keyboard."""

from contextlib import ExitStack

from host.core.requests import Hub
from host.remotes.buttons.gpio import watch_pins
from host.remotes.buttons.key_codes import key_code
from host.remotes.buttons.keys import Keyboards
from host.remotes.buttons.switch import Panel
from host.remotes.presence import Attendance
from host.remotes.settings import ButtonSettings


def open_buttons(hub: Hub, attendance: Attendance, settings: ButtonSettings) -> ExitStack:
    """Call it on the event loop, and `close()` what it returns."""
    panel = Panel(hub, attendance)
    pins = panel.wire("buttons.gpio", settings.gpio, int)
    keys = panel.wire("buttons.keys", settings.keys, key_code)
    with ExitStack() as opened:
        if pins:
            watch_pins(pins, opened)
        if keys:
            opened.callback(Keyboards(settings.key_devices, keys).close)
        return opened.pop_all()
