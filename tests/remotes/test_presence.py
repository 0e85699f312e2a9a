"""Leases on a clock that the test turns."""

import asyncio
from types import SimpleNamespace

from host.core.requests import Presence
from host.remotes.presence import Attendance


def reports(*steps):
    """What the hub is told. A step is a number of seconds to let pass, or a call to make."""
    told = []

    async def run():
        loop = asyncio.get_running_loop()
        now = 0
        loop.time = lambda: now
        attendance = Attendance(SimpleNamespace(submit=told.append))
        for step in steps:
            if isinstance(step, int):
                now += step
                for _ in range(2):
                    await asyncio.sleep(0)
            else:
                getattr(attendance, step[0])(*step[1:])

    asyncio.run(run())
    return told


ANN = frozenset({"Ann"})


def test_a_renewed_lease_is_reported_once():
    assert reports(("phone_seen", "Ann", 8), 6, ("phone_seen", "Ann", 8), 6) == [Presence(ANN)]


def test_a_phone_lapses_and_a_button_stays():
    told = reports(("phone_seen", "Ann", 8), ("button_seen", "Ann"), 9000)
    assert told == [Presence(ANN), Presence(ANN, ANN), Presence(buttons=ANN)]


def test_a_dropped_stream_shortens_a_lease_and_never_revives_one():
    fade = ("phone_fading", "Ann", 4)
    assert reports(("phone_seen", "Ann", 20), fade, 5, fade) == [Presence(ANN), Presence()]


def test_a_dismissed_seat_loses_both():
    told = reports(("phone_seen", "Ann", 8), ("button_seen", "Ann"), ("forget", "Ann"))
    assert told[-1] == Presence()
