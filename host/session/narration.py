"""The queue of things to say.

Speech goes out a passage at a time, so that a reading which the game has overtaken can be dropped,
and so that the host can let a laugh finish before it goes on.
"""

from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import Literal

from msgspec.structs import replace

from host.core.sound import Cue
from host.session.ports import Ports

# News is what a move brought about, and a reply is anything else that the host has to say.
Kind = Literal["news", "reply", "reading", "call", "report"]

BEAT = 0.5  # Between a result and the next card: long enough for a laugh to start.
LAUGH_LIMIT = 4.0
CAPTIONS_KEPT = 6


@dataclass
class Passage:
    kind: Kind
    cues: list[Cue]
    event: dict[str, object] | None = None


class Narration:
    def __init__(self, ports: Ports) -> None:
        self.captions: deque[str] = deque(maxlen=CAPTIONS_KEPT)
        self.audible = False  # Otherwise lines take no time.
        self._ports = ports
        self._ids = count(1)
        self._playing: Passage | None = None
        self._waiting: list[Passage] = []
        self._ended_at: float | None = None  # Set between two passages.

    @property
    def idle(self) -> bool:
        return not self._playing and not self._waiting

    @property
    def upcoming(self) -> list[Cue]:
        return [cue for passage in self._waiting for cue in passage.cues]

    def holds(self, *kinds: Kind) -> bool:
        return any(p.kind in kinds for p in (self._playing, *self._waiting) if p)

    def unfinished(self, kind: Kind) -> list[Cue]:
        passages = (p for p in (self._playing, *self._waiting) if p and p.kind == kind)
        return [cue for passage in passages for cue in passage.cues]

    def add(self, kind: Kind, cues: list[Cue]) -> None:
        if cues:
            self._waiting.append(Passage(kind, [replace(cue, id=next(self._ids)) for cue in cues]))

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

    def deadline(self, *, listening: bool, loud: bool) -> float | None:
        """When the next passage may start, if it is being held."""
        if self._playing or not self._waiting or self._ended_at is None or not listening:
            return None
        beat = BEAT if self._waiting[0].kind == "reading" else 0
        return self._ended_at + (LAUGH_LIMIT if loud else beat)

    def advance(self, now: float, *, listening: bool, loud: bool) -> None:
        while self._waiting and not self._playing:
            if (self.deadline(listening=listening, loud=loud) or now) > now:
                return
            passage = self._waiting.pop(0)
            if passage.event:
                self._ports.report(passage.event)
                continue
            self._ended_at = None
            if self.audible and self._ports.speech:
                self._playing = passage
                for cue in passage.cues:
                    self._ports.speech.say(cue)
            else:
                for cue in passage.cues:
                    self._caption(cue)
        if self.idle:
            self._ended_at = None

    def started(self, cue_id: int) -> None:
        for cue in self._playing.cues if self._playing else ():
            if cue.id == cue_id:
                self._caption(cue)

    def ended(self, cue_id: int, now: float) -> None:
        if self._playing is None:
            return
        self._playing.cues = [cue for cue in self._playing.cues if cue.id > cue_id]
        if not self._playing.cues:
            self._playing = None
            self._ended_at = now if self._waiting else None

    def _caption(self, cue: Cue) -> None:
        if cue.parts:
            self.captions.append(cue.text)
            self._ports.report({"event": "say", "text": cue.text})
