"""The queue of things to say.

Speech goes out a passage at a time, so that a reading which the game has overtaken can be dropped,
and so that the host can let a laugh or a guest finish before it goes on.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

from msgspec.structs import replace

from host.core.sound import SIGNALS, Chime, Cue, Devices, Room, Show
from host.core.views import Reveal
from host.session.ports import Ports

# News is what a move brought about, and a reply is anything else that the host has to say.
Kind = Literal["news", "reply", "reading", "call", "report"]

BEAT_SECONDS = 0.5  # A result is followed by long enough for a laugh to start.
LOOK_SECONDS = 1.5  # A countdown is followed by long enough to see what the others showed.
LONGEST_LAUGH_SECONDS = 4.0
LONGEST_ANSWER_SECONDS = 4.0  # Anyone who goes on for longer is talking to the table.
PLAIN_MUSIC = ("point", "win")  # A speech port that isn't a `Show` knows no other music.


class Saying(NamedTuple):
    cue: Cue
    reveal: Reveal | None = None  # What screens turn over as it starts.


@dataclass
class Passage:
    kind: Kind
    sayings: list[Saying]
    event: dict[str, object] | None = None


class Narration:
    def __init__(self, ports: Ports, on_start: Callable[[Saying], None]) -> None:
        self._ports, self._on_start = ports, on_start
        self._plain_music = True  # A `Show` keeps this switch itself.
        self._audible = self._ticking = False
        self._ids = count(1)
        self._playing: Passage | None = None
        self._waiting: list[Passage] = []
        self._ended_at: float | None = None  # When the last passage ended, if another waits.
        self._pause = 0.0  # The seconds of silence that must follow it.
        self._due_at: float | None = None  # Since when a guest has kept the next one waiting.

    @property
    def audible(self) -> bool:
        """Whether lines are spoken aloud. If they are not, they take no time."""
        return self._audible and self._ports.speech is not None

    @property
    def idle(self) -> bool:
        return not self._playing and not self._waiting

    @property
    def upcoming(self) -> list[Cue]:
        return [saying.cue for passage in self._waiting for saying in passage.sayings]

    def note_devices(self, devices: Devices) -> None:
        self._audible = bool(devices.speaker or devices.microphone)

    def set_music(self, on: bool) -> None:
        self._plain_music = on
        if self._show:
            self._show.music = on

    def tick(self, wanted: bool) -> None:
        """The tick gives way to anything that there is to say."""
        if (show := self._show) is None:
            return
        on = wanted and show.music and self._audible and self.idle
        if on != self._ticking:
            self._ticking = on
            show.tick(on)

    def holds(self, *kinds: Kind) -> bool:
        return any(p.kind in kinds for p in (self._playing, *self._waiting) if p)

    def unfinished(self, kind: Kind) -> list[Saying]:
        passages = (p for p in (self._playing, *self._waiting) if p and p.kind == kind)
        return [saying for passage in passages for saying in passage.sayings]

    def add(self, kind: Kind, sayings: list[Saying]) -> None:
        passage = None
        for cue, reveal in sayings:
            if cue.chime and not self._plays(cue.chime):
                continue
            if passage is None or passage.sayings[-1].cue.countdown:
                self._waiting.append(passage := Passage(kind, []))
            passage.sayings.append(Saying(replace(cue, id=next(self._ids)), reveal))

    def report(self, event: dict[str, object]) -> None:
        """Puts a result in the transcript once what leads up to it has been said, or cut off."""
        self._waiting.append(Passage("report", [], event))

    def drop(self, *kinds: Kind) -> None:
        self._waiting = [passage for passage in self._waiting if passage.kind not in kinds]
        if self._playing and self._playing.kind in kinds:
            self._playing = None
            if self._ports.speech:
                self._ports.speech.hush()
        if not self.upcoming:
            self._ended_at = None

    def deadline(self, room: Room | None) -> float | None:
        """When the next passage may start, if it is held. With no microphone, `room` is None."""
        if self._playing or not self._waiting:
            return None
        if room and room.answering and self._due_at is not None:
            return self._due_at + LONGEST_ANSWER_SECONDS
        if self._ended_at is None or not (room or self._pause):
            return None
        beat = self._pause or (BEAT_SECONDS if self._waiting[0].kind == "reading" else 0)
        return self._ended_at + (LONGEST_LAUGH_SECONDS if room and room.loud else beat)

    def advance(self, now: float, room: Room | None) -> None:
        while self._waiting and not self._playing:
            self._due_at = now if self._due_at is None else self._due_at
            if (self.deadline(room) or now) > now:
                return
            passage = self._waiting.pop(0)
            if passage.event:
                self._ports.report(passage.event)
                continue
            self._ended_at = self._due_at = None
            if self._audible and self._ports.speech:
                self._playing = passage
                self._pause = LOOK_SECONDS if passage.sayings[-1].cue.countdown else 0
                self.tick(False)
                for saying in passage.sayings:
                    self._ports.speech.say(saying.cue)
            else:
                for saying in passage.sayings:
                    self._start(saying)
        if self.idle:
            self._ended_at = self._due_at = None

    def started(self, cue_id: int) -> None:
        for saying in self._playing.sayings if self._playing else ():
            if saying.cue.id == cue_id:
                self._start(saying)

    def ended(self, cue_id: int, now: float) -> None:
        if self._playing is None:
            return
        self._playing.sayings = [each for each in self._playing.sayings if each.cue.id > cue_id]
        if not self._playing.sayings:
            self._playing = None
            self._ended_at = now if self._waiting else None

    @property
    def _show(self) -> Show | None:
        """The port is plugged in after the session is made."""
        return self._ports.speech if isinstance(self._ports.speech, Show) else None

    def _plays(self, chime: Chime) -> bool:
        if chime == "theme" and any(cue.chime == chime for cue in self.upcoming):
            return False  # A greeting that leads straight into a game has it once.
        wanted = self._show.music if self._show else self._plain_music and chime in PLAIN_MUSIC
        return wanted or chime in SIGNALS

    def _start(self, saying: Saying) -> None:
        self._on_start(saying)
        if saying.cue.parts:
            self._ports.report({"event": "say", "text": saying.cue.text})
