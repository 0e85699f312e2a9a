"""Lends the speaker and the microphone to a sound check, while the session's calls wait."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from host.core.sound import Cue, CueEnded, CueStarted, Devices, Expect, Room, SoundEvent
from host.speech.devices.device import Device
from host.speech.echo import EchoGuard

Post = Callable[[SoundEvent], None]


class Equipment(NamedTuple):
    """What a sound check works with. Its calls go ahead while the session's wait."""

    speaker: Device
    microphone: Device
    guard: EchoGuard
    say: Callable[[Cue], None]
    expect: Callable[[Expect], None]
    reload_recogniser: Callable[[], None]


class Floor:
    """A borrower numbers its cues and its tokens below zero, so that no event goes astray."""

    def __init__(self, post: Post) -> None:
        self._to_session = post
        self._to_borrower: Post | None = None
        self._waiting: list[Callable[[], None]] = []

    def when_free(self, call: Callable[[], None]) -> None:
        if self._to_borrower:
            self._waiting.append(call)
        else:
            call()

    @contextmanager
    def lent_to(self, post: Post) -> Iterator[None]:
        self._to_borrower = post
        try:
            yield
        finally:
            self._to_borrower = None
            while self._waiting:
                self._waiting.pop(0)()

    def post(self, event: SoundEvent) -> None:
        """Passes the event to whoever it is meant for. Any thread may call this."""
        to_borrower = self._to_borrower
        if isinstance(event, Room | Devices):
            for_session = True
        elif isinstance(event, CueStarted | CueEnded):
            for_session = event.id >= 0
        else:
            for_session = event.token >= 0 and not to_borrower
        if for_session:
            self._to_session(event)
        if to_borrower:
            to_borrower(event)
