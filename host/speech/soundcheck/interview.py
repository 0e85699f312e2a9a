"""Says a line or puts a question, and waits for it, on a borrowed floor."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import numpy as np

from host.core.sound import Cue, CueEnded, Expect, Heard, Missed, Room, SoundEvent
from host.speech.audio import Samples, span
from host.speech.doctor.checks import noise_and_level
from host.speech.soundcheck.floor import Equipment
from host.speech.wording import keywords, label

POLL_SECONDS = 0.02
CUE_SECONDS = 120.0  # A chime waits for the recogniser, which may be loading from a cold SD card.
CHIME_ECHO_SAMPLES = span(0.3)
BURST_DB = 10.0  # A sound this far above the noise may be a voice.
STOP = "stop"

_numbers = count(-1, -1)  # Cues and tokens of a borrowed floor are negative.


class Stopped(Exception):
    """The owner has had enough."""


class Reply(NamedTuple):
    meaning: str | None
    spoke: bool  # Whether anybody spoke, understood or not.
    samples: Samples  # What the microphone gave, from the chime on.


class Interview:
    def __init__(
        self,
        equipment: Equipment,
        wake: tuple[str, ...],
        report: Callable[[dict[str, object]], None],
    ) -> None:
        self._equipment, self._wake, self._report = equipment, wake, report
        self._events: list[SoundEvent] = []
        self._room = Room()

    def post(self, event: SoundEvent) -> None:
        """Any thread may call this."""
        self._events.append(event)
        if isinstance(event, Room):
            self._room = event

    async def say(self, key: str, **words: str | int) -> None:
        text = label(key, wake=self._wake[-1], **words)
        self._report({"event": "say", "text": text})
        await self._play(Cue(next(_numbers), (text,)))

    async def ask(
        self, key: str, answers: Mapping[str, Sequence[str]], seconds: float, **words: str | int
    ) -> Reply:
        """`answers` has the phrases of each meaning. With none, it records for the whole time."""
        token, microphone = next(_numbers), self._equipment.microphone
        woken = {p: m for m, said in {STOP: keywords[STOP], **answers}.items() for p in said}
        self._events.clear()
        self._equipment.expect(Expect(token, woken if answers else {}, woken, self._wake))
        await self.say(key, **words)
        await self._play(Cue(next(_numbers), chime="listen"))
        self._report({"event": "sound-check", "step": key})

        def meaning() -> str | None:
            heard = (e for e in self._events[::-1] if isinstance(e, Heard) and e.token == token)
            return next((e.meaning for e in heard if e.sure or e.meaning != STOP), None)

        chunks, room = [np.zeros(0, np.float32)], self._room
        microphone.tap = chunks.append
        try:
            await until(lambda: meaning() is not None, seconds)
            await until(lambda: not self._room.answering, seconds / 2)
        finally:
            microphone.tap = None
        if meaning() == STOP:
            raise Stopped
        samples, events = np.concatenate(chunks), (room, *self._events)
        talking = any(isinstance(event, Room) and event.talking for event in events)
        addressed = any(isinstance(event, Heard | Missed) for event in events)
        return Reply(meaning(), addressed or (talking and _has_a_burst(samples)), samples)

    async def _play(self, cue: Cue) -> None:
        self._equipment.say(cue)
        await until(lambda: CueEnded(cue.id) in self._events, CUE_SECONDS)


async def until(condition: Callable[[], object], seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(POLL_SECONDS)
    return bool(condition())


def _has_a_burst(samples: Samples) -> bool:
    """A room counts as talking until there is a lull, so the talk may have come before this."""
    if len(samples) <= CHIME_ECHO_SAMPLES:
        return False
    noise, level = noise_and_level(samples[CHIME_ECHO_SAMPLES:])
    return level - noise > BURST_DB
