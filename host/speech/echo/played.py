"""What the speaker has just played and is about to, so that the echo guard knows what to ignore.

Moments are counted in samples at EAR_RATE on the monotonic clock. A sound's moment is when it was
handed to the device, so its echo always comes later.
"""

from typing import Literal, NamedTuple

import numpy as np

from host.speech.audio import EAR_RATE, Samples

Role = Literal["voice", "tune", "ping"]  # The ping is the `listen` chime.

MEMORY_SAMPLES = 5 * EAR_RATE


class _PlayedSound(NamedTuple):
    offset: int  # In samples from the origin of the speaker's stream.
    samples: Samples
    role: Role


class Played:
    """One thread writes and another reads. Each change swaps in a new list, so neither locks."""

    def __init__(self) -> None:
        self.origin = 0
        self._sounds: list[_PlayedSound] = []

    def add(self, offset: int, samples: Samples, role: Role) -> None:
        self._sounds = [*self._sounds, _PlayedSound(offset, samples, role)]

    def cut(self, offset: int) -> None:
        """Forgets all that was to be played from that offset on, since it was hushed."""
        self._sounds = [
            sound._replace(samples=sound.samples[: offset - sound.offset])
            for sound in self._sounds
            if sound.offset < offset
        ]

    def forget_before(self, offset: int) -> None:
        self._sounds = [
            s for s in self._sounds if s.offset + len(s.samples) > offset - MEMORY_SAMPLES
        ]

    def sounding(self, start: int, end: int, *roles: Role) -> bool:
        """Whether a sound with one of these roles falls in that time. With no roles, any does."""
        return bool(self._within(start, end, roles))

    def between(self, start: int, end: int, *roles: Role) -> Samples:
        mix = np.zeros(end - start, np.float32)
        for at, samples in self._within(start, end, roles):
            part = samples[max(start - at, 0) : end - at]
            mix[max(at - start, 0) :][: len(part)] += part
        return mix

    def _within(self, start: int, end: int, roles: tuple[Role, ...]) -> list[tuple[int, Samples]]:
        return [
            (at, sound.samples)
            for sound in self._sounds
            if (not roles or sound.role in roles)
            and start - len(sound.samples) < (at := self.origin + sound.offset) < end
        ]
