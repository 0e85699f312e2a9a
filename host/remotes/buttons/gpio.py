"""Buttons between a GPIO pin and ground."""

import asyncio
import os
import time
import warnings
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from host.core.errors import UserError
from host.remotes.buttons.switch import Switch

GLITCH_SECONDS = 0.005  # Long wires pick up spikes, which must not become votes.
DEVICES = Path("/dev")
# The kernel's label for the chip behind the 40-pin header: on a Pi 5, a Pi 4, and older ones.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

PinFactory = Any  # gpiozero has no type annotations.


def open_pins(opened: ExitStack) -> PinFactory:
    try:
        from gpiozero import Device
    except ImportError:
        raise UserError(
            "buttons.gpio needs gpiozero. In the host's folder, run: scripts/install-appliance"
        ) from None
    try:
        # Left to itself, gpiozero tries only chips 0 and 4, and kernels differ in their numbers.
        if "GPIOZERO_PIN_FACTORY" not in os.environ and (chip := _header_chip()) is not None:
            from gpiozero.pins.lgpio import LGPIOFactory

            return opened.enter_context(closing(LGPIOFactory(chip)))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # It warns of each pin library that it tries in vain.
            Device.ensure_pin_factory()
    except Exception as error:  # Each pin library has exceptions of its own.
        raise UserError(
            f"buttons.gpio is set, but no GPIO pins were found ({error}). On a Raspberry Pi, "
            "run scripts/install-appliance and join the gpio group; elsewhere, unset it."
        ) from None
    return Device.pin_factory


def _header_chip() -> int | None:
    try:
        import lgpio  # type: ignore[import-not-found, unused-ignore]
    except ImportError:
        return None
    for device in sorted(DEVICES.glob("gpiochip[0-9]*")):
        with suppress(lgpio.error, ValueError):
            chip = int(device.name.removeprefix("gpiochip"))
            handle = lgpio.gpiochip_open(chip)
            try:
                _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label in HEADER_LABELS:
                return chip
    return None


def watch_pin(factory: PinFactory, pin: int, switch: Switch, opened: ExitStack) -> None:
    from gpiozero import Button

    try:
        button = opened.enter_context(Button(pin, bounce_time=GLITCH_SECONDS, pin_factory=factory))
    except Exception as error:  # Each pin library has exceptions of its own.
        raise UserError(
            f"Can't use pin {pin} of buttons.gpio: {error}. Pick a free BCM number from 2 to 27."
        ) from None

    loop = asyncio.get_running_loop()
    # These run on gpiozero's thread, where the time is true even if the loop is busy.
    button.when_pressed = lambda: loop.call_soon_threadsafe(switch.edge, True, time.monotonic())
    button.when_released = lambda: loop.call_soon_threadsafe(switch.edge, False, time.monotonic())
