"""The contract between the session and whatever speaks and listens for it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

Chime = Literal["listen", "point", "last-minute", "win"]


class Clip(Struct, frozen=True):
    """A recorded name, and the words to say in its place if the recording is gone."""

    id: str
    text: str


class Cue(Struct, frozen=True):
    """One thing to play: a chime, or a line made of words and name clips."""

    id: int
    parts: tuple[str | Clip, ...] = ()
    chime: Chime | None = None

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)


class Expect(Struct, frozen=True):
    """What counts now. Both maps go from a phrase to its meaning; phrases may share a meaning."""

    token: int  # Comes back on whatever began to be said while this was in force.
    bare: Mapping[str, str]
    woken: Mapping[str, str]  # These count only after a wake phrase.
    wake: tuple[str, ...]
    record: bool = False  # A short utterance that is none of the phrases is someone's name.


class Heard(Struct, frozen=True):
    token: int
    meaning: str
    phrase: str
    sure: bool = True  # False for a near miss, which the host checks: "was that four?"


class Woke(Struct, frozen=True):
    """A wake phrase alone. For a few seconds the `woken` phrases count bare."""

    token: int


class Recorded(Struct, frozen=True):
    token: int
    clip: str


class Room(Struct, frozen=True):
    """Sent when either changes."""

    talking: bool = False  # False once nobody has spoken for long enough to call it a lull.
    loud: bool = False  # A burst well above the room's level, such as laughter.


class CueStarted(Struct, frozen=True):
    id: int


class CueEnded(Struct, frozen=True):
    """Every cue ends, played or not, unless it is hushed. After `listen`, the ears are open."""

    id: int


class Devices(Struct, frozen=True):
    """Sent at the start and on each change. None is a device that was not asked for."""

    microphone: bool | None = None
    speaker: bool | None = None


SoundEvent = Heard | Woke | Recorded | Room | CueStarted | CueEnded | Devices
