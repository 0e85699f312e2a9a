"""Runs `party-host` on gpiozero's mock pins. A line of input, `PIN LEVEL LEVEL...`, drives one."""

import sys
import threading

from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from host.__main__ import main


def drive_pins():
    for line in sys.stdin:
        number, *levels = line.split()
        pin = Device.pin_factory.pin(int(number))
        for level in levels:
            pin.drive_high() if level == "high" else pin.drive_low()


if __name__ == "__main__":
    Device.pin_factory = MockFactory()
    threading.Thread(target=drive_pins, daemon=True).start()
    sys.exit(main(sys.argv[2:]))  # The first argument is the command that this stands in for.
