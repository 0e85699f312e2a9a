import asyncio

from host.app.hub import LoopHub
from host.core.sound import Devices
from host.session.ports import Notice


class Recorder:
    """Stands in for a session whose timer is due one minute after its start."""

    finished, next_deadline = False, None

    def __init__(self):
        self.inputs = []

    def start(self, devices, now):
        self.began, self.next_deadline = now, now + 60
        self.handle(devices, now)

    def handle(self, event, now):
        self.inputs.append((event, round(now - self.began)))


def test_a_held_session_loses_no_time_and_hears_of_nothing_before_its_start(monkeypatch):
    session, clock = Recorder(), [1000.0]

    async def after(seconds):
        clock[0] += seconds
        for _ in range(3):
            await asyncio.sleep(0)

    async def party():
        monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: clock[0])
        hub = LoopHub(session)
        hub.notice("Early.")
        await after(0)
        hub.start(Devices())
        await after(0)
        await after(10)
        with hub.held():
            await after(300)
            hub.notice("Meanwhile.")
            await after(0)
        await after(0)
        await after(49)
        assert max(seconds for _, seconds in session.inputs) == 10
        await after(2)

    asyncio.run(party())
    assert session.inputs[:2] == [(Devices(), 0), (Notice("Early."), 0)]
    assert (Notice("Meanwhile."), 10) in session.inputs and session.inputs[-1][1] == 61
