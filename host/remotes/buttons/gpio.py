"""Buttons between a GPIO pin and ground."""

import asyncio
import time
import warnings
from collections.abc import Mapping
from contextlib import ExitStack

from host.core.errors import UserError
from host.remotes.buttons.switch import Switch

GLITCH_SECONDS = 0.005  # Long wires pick up spikes, which must not become votes.


def watch_pins(switches: Mapping[int, Switch], opened: ExitStack) -> None:
    for pin, switch in switches.items():
        _watch_pin(pin, switch, opened)


def _watch_pin(pin: int, switch: Switch, opened: ExitStack) -> None:
    try:
        import gpiozero
    except ImportError:
        raise UserError(
            "buttons.gpio needs gpiozero. In the host's folder, run: pip install '.[gpio]'"
        ) from None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # It warns of each pin library that it tries in vain.
            button = opened.enter_context(gpiozero.Button(pin, bounce_time=GLITCH_SECONDS))
    except gpiozero.BadPinFactory:
        raise UserError(
            "buttons.gpio is set, but no GPIO pins were found. "
            "On a Raspberry Pi, install lgpio and join the gpio group; elsewhere, unset it."
        ) from None
    except Exception as error:  # Each pin library has exceptions of its own.
        raise UserError(
            f"Can't use pin {pin} of buttons.gpio: {error}. Pick a free BCM number from 2 to 27."
        ) from None

    loop = asyncio.get_running_loop()
    # These run on gpiozero's thread, where the time is true even if the loop is busy.
    button.when_pressed = lambda: loop.call_soon_threadsafe(switch.edge, True, time.monotonic())
    button.when_released = lambda: loop.call_soon_threadsafe(switch.edge, False, time.monotonic())
