"""Turns the edges of a bouncing contact into one press for one seat."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from host.core.errors import Refused, UserError
from host.core.requests import Hub, Press
from host.remotes.presence import Attendance

SETTLE_SECONDS = 0.05

Label = TypeVar("Label")
Input = TypeVar("Input")


class Switch:
    """Acts on the first edge of a press, so debouncing adds no delay."""

    def __init__(self, pressed: Callable[[], None]) -> None:
        self._pressed = pressed
        self._last_edge = -math.inf

    def edge(self, closed: bool, when: float) -> None:
        # A contact bounces as it opens too, so every edge restarts the wait.
        settled = when - self._last_edge >= SETTLE_SECONDS
        self._last_edge = when
        if closed and settled:
            self._pressed()


class SeatButtons:
    """Buttons belong to a place at the table, whoever sits there tonight."""

    def __init__(self, hub: Hub, attendance: Attendance) -> None:
        self._hub = hub
        self._attendance = attendance

    def wire(
        self, setting: str, seats: Sequence[Sequence[Label]], read: Callable[[Label], Input]
    ) -> dict[Input, Switch]:
        """Makes a switch for each pin or key, which `read` makes out from its label."""
        switches: dict[Input, Switch] = {}
        for place, labels in enumerate(seats):
            for button, label in enumerate(labels, 1):
                if read(label) in switches:
                    raise UserError(f"{setting} lists {label!r} twice. Give each button its own.")
                switches[read(label)] = Switch(partial(self._press, place, button))
        return switches

    def _press(self, place: int, button: int) -> None:
        seats = self._hub.view(None).seats
        if place < len(seats):
            name = seats[place].name
            self._attendance.button_seen(name)
            with suppress(Refused):  # People fiddle with buttons when nothing is asked.
                self._hub.submit(Press(name, button))
