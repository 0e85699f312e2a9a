"""Lays rendered sound on the speaker's timeline, and tells when each cue starts and ends."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from host.core.sound import Cue, CueEnded, CueStarted, SoundEvent
from host.speech.audio import BLOCK_SAMPLES, EAR_RATE, VOICE_RATE, Samples, gain, resample, to_pcm
from host.speech.devices.device import Device, DeviceLost
from host.speech.devices.streams import BLOCKS_PER_SECOND, Format, Position
from host.speech.echo.played import Played, Role
from host.speech.settings import LOUDEST
from host.speech.synthesis.chimes import TICK_SECONDS, tick_samples
from host.speech.synthesis.sentences import SENTENCE_PAUSE_SECONDS

log = logging.getLogger(__name__)

SHORT_PAUSE_SECONDS = 0.12
DB_PER_VOLUME_STEP = 2.5
HEARTBEAT_SECONDS = 0.5
POLL_SECONDS = 0.02
TICK_BLOCKS = round(TICK_SECONDS * BLOCKS_PER_SECOND)
TICK_LEAD_SECONDS = 0.2  # A tick is handed over this early, so that a busy machine keeps time.


class Piece(NamedTuple):
    cue: Cue
    samples: Samples | None  # A sentence or a chime. None ends the cue.
    first: bool


class DueEvent(NamedTuple):
    due: float
    event: CueStarted | CueEnded
    needs_listening: bool = False


class ListeningStatus(Protocol):
    """What playback must know of the listening loop."""

    def ready(self) -> bool:
        """The recogniser has loaded, or never will."""

    def open(self) -> bool:
        """The host's own voice no longer stops it from listening."""


class Playback:
    """Its thread alone talks to the speaker. With no speaker, cues start and end at once."""

    def __init__(
        self,
        speaker: Device | None,
        played: Played,
        listening: ListeningStatus | None,
        post: Callable[[SoundEvent], None],
        on_presence: Callable[[bool], None],
    ) -> None:
        self.volume = LOUDEST
        self._speaker, self._played, self._listening = speaker, played, listening
        self._post, self._on_presence = post, on_presence
        self._changed = threading.Condition()
        self._pieces: deque[Piece] = deque()
        self._marks: deque[DueEvent] = deque()
        self._hushed = self._closed = self._warned = False
        self._free_block = 0  # The first after everything that has been laid down.
        self._free_time = self._busy_until = 0.0
        self._brisk = False  # The next pause is a short one.
        self._ticking = False
        self._ticks = 0  # Laid down since it last started.
        self._tick_block, self._tick_due = 0, 0.0  # Of the next one.

    @property
    def present(self) -> bool:
        return bool(self._speaker and self._speaker.format)

    def seconds_in_hand(self) -> float:
        """Until everything that has been added will have been played."""
        return max(0.0, self._busy_until - time.monotonic())

    def add(self, piece: Piece) -> None:
        with self._changed:
            if piece.samples is not None:
                seconds = self.seconds_in_hand() + len(piece.samples) / VOICE_RATE
                self._busy_until = time.monotonic() + seconds
            self._pieces.append(piece)
            self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._pieces.clear()
            self._marks.clear()
            self._hushed, self._busy_until = True, 0.0
            self._changed.notify()

    def tick(self, on: bool) -> None:
        with self._changed:
            self._ticking = on
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._speaker:
            self._speaker.close()

    def run(self) -> None:
        self._search()
        next_check = 0.0
        while not self._closed:
            with self._changed:
                if not (self._hushed or self._can_take_piece()):
                    self._changed.wait(min(self._idle_seconds(next_check), self._until_tick()))
                hushed, self._hushed = self._hushed, False
                piece = self._pieces.popleft() if self._can_take_piece() else None
            start = 0.0
            try:
                if hushed or (self._ticks and (piece or not self._ticking)):
                    self._cut()
                if piece:
                    start = self._lay(piece)
                elif self._until_tick() <= 0:
                    self._lay_tick()
                elif time.monotonic() >= next_check:
                    self._check()
                    next_check = time.monotonic() + HEARTBEAT_SECONDS
            except DeviceLost:
                self._lose()
            with self._changed:
                if piece and not self._hushed:
                    self._mark(piece, start)
                while self._marks and self._is_due(self._marks[0]):
                    self._post(self._marks.popleft().event)

    def _can_take_piece(self) -> bool:
        if self._pieces and self._pieces[0].cue.chime == "listen" and self._listening:
            # Guests answer as soon as they hear this chime, so it waits for the recogniser.
            return self._listening.ready()
        return bool(self._pieces)

    def _idle_seconds(self, next_check: float) -> float:
        until = min(next_check, self._marks[0].due) if self._marks else next_check
        seconds = until - time.monotonic()
        return POLL_SECONDS if self._pieces or (self._marks and seconds < 0) else seconds

    def _is_due(self, mark: DueEvent) -> bool:
        if mark.due > time.monotonic():
            return False
        overtaken = len(self._marks) > 1
        return not (mark.needs_listening and self._listening) or overtaken or self._listening.open()

    def _mark(self, piece: Piece, start: float) -> None:
        if piece.first:
            self._marks.append(DueEvent(start, CueStarted(piece.cue.id)))
        if piece.samples is None:
            needs_listening = piece.cue.chime == "listen"
            self._marks.append(DueEvent(self._free_time, CueEnded(piece.cue.id), needs_listening))

    def _lay(self, piece: Piece) -> float:
        """Returns when it will start."""
        if piece.samples is None or not (self._speaker and (form := self._speaker.format)):
            return 0.0
        chime = piece.cue.chime is not None
        pause = round(
            (SHORT_PAUSE_SECONDS if chime or self._brisk else SENTENCE_PAUSE_SECONDS)
            * BLOCKS_PER_SECOND
        )
        not_before = self._free_block and self._free_block + pause
        at, blocks = self._play(self._speaker, form, piece.samples, role_of(piece.cue), not_before)
        start = at.origin + at.block / BLOCKS_PER_SECOND
        self._free_block, self._brisk = at.block + blocks, chime
        self._free_time = start + blocks / BLOCKS_PER_SECOND + form.latency
        return float(start)

    def _until_tick(self) -> float:
        """Seconds until the tick needs seeing to."""
        if not self._ticking:
            return 0 if self._ticks else math.inf
        if self._marks or self._pieces or not self.present:
            return math.inf
        return self._tick_due - time.monotonic()

    def _lay_tick(self) -> None:
        if self._ticking and self._speaker and (form := self._speaker.format):
            block = self._tick_block if self._ticks else self._free_block + TICK_BLOCKS // 2
            at, _ = self._play(self._speaker, form, tick_samples(self._ticks), "tune", block)
            self._ticks, self._tick_block = self._ticks + 1, at.block + TICK_BLOCKS
            self._tick_due = at.origin + self._tick_block / BLOCKS_PER_SECOND - TICK_LEAD_SECONDS

    def _play(
        self, speaker: Device, form: Format, samples: Samples, role: Role, not_before: int
    ) -> tuple[Position, int]:
        """Where it will start, and how many blocks it takes."""
        samples = samples * gain((self.volume - LOUDEST) * DB_PER_VOLUME_STEP)
        pcm, blocks = _in_blocks(samples, form)
        at = speaker.call("play", pcm, not_before)
        self._follow(at)
        self._played.add(at.block * BLOCK_SAMPLES, resample(samples, VOICE_RATE, EAR_RATE), role)
        return at, blocks

    def _cut(self) -> None:
        self._ticks, self._tick_due = 0, 0.0
        laid_until, self._free_block, self._free_time = self._free_block, 0, 0.0
        if self._speaker and self.present:
            now = self._speaker.call("hush").block
            self._played.cut(now * BLOCK_SAMPLES)
            if now < laid_until:  # A breath, or the next line would sound like part of this one.
                self._free_block, self._brisk = now, True

    def _check(self) -> None:
        if self._speaker and self.present:
            if not self.seconds_in_hand() and not self._marks and self._speaker.improve():
                self._forget_timeline()
            now = self._speaker.call("position")
            self._follow(now)
            self._played.forget_before(now.block * BLOCK_SAMPLES)

    def _follow(self, position: Position) -> None:
        self._played.origin = round(position.origin * EAR_RATE)
        if self._speaker:
            self._speaker.dropouts = position.dropouts
        if position.dropouts and not self._warned:
            self._warned = True
            log.warning("The speaker ran dry for a moment. This machine may be overloaded.")

    def _forget_timeline(self) -> None:
        self._free_block, self._free_time, self._ticks = 0, 0.0, 0
        self._played.cut(0)

    def _lose(self) -> None:
        self._forget_timeline()
        self._busy_until = 0.0
        with self._changed:
            self._marks = deque(mark._replace(due=0.0) for mark in self._marks)
        if self._speaker:
            self._speaker.report()
        self._on_presence(False)
        self._search()

    def _search(self) -> None:
        if self._speaker and not self.present:
            self._speaker.when_back(lambda: self._on_presence(True))


def _in_blocks(samples: Samples, form: Format) -> tuple[bytes, int]:
    samples = resample(samples, VOICE_RATE, form.rate)
    samples = np.pad(samples, (0, -len(samples) % form.block_frames))
    return to_pcm(samples, form.channels), len(samples) // form.block_frames


def role_of(cue: Cue) -> Role:
    return "voice" if cue.chime is None else "ping" if cue.chime == "listen" else "tune"
