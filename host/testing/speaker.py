"""Stands in for the sound card."""

from collections.abc import Collection, Sequence

from host.core.sound import Cue, Expect


class FakeSpeaker:
    """Records what the session asks of it. The driver ends its cues at once, unless on `hold`."""

    def __init__(self) -> None:
        self.hold = False
        self.queue: list[Cue] = []
        self.played: list[Cue] = []
        self.prepared: list[Cue] = []
        self.rehearsed: list[Cue] = []
        self.expecting = Expect(0, {}, {}, ())
        self.volume = self.speed = self.forgotten = 0
        self.music, self.ticking = True, False

    def say(self, cue: Cue) -> None:
        self.queue.append(cue)

    def hush(self) -> None:
        self.queue.clear()

    def tick(self, on: bool) -> None:
        self.ticking = on

    def prepare(self, cues: Sequence[Cue]) -> None:
        self.prepared = list(cues)

    def rehearse(self, cues: Sequence[Cue]) -> None:
        self.rehearsed = list(cues)

    def expect(self, expect: Expect) -> None:
        self.expecting = expect

    def louder(self) -> None:
        self.volume += 1

    def quieter(self) -> None:
        self.volume -= 1

    def slower(self) -> None:
        self.speed -= 1

    def faster(self) -> None:
        self.speed += 1

    def forget_clips(self, keep: Collection[str] = ()) -> None:
        self.forgotten += 1
