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

SHORT_PAUSE_SECONDS = 0.12  # This goes on either side of a chime, and after a line that was cut.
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
    due: float  # On the monotonic clock.
    event: CueStarted | CueEnded
    needs_listening: bool = False  # It also waits until the ears are open.


class ListeningStatus(Protocol):
    """What playback must know of the listening loop."""

    def ready(self) -> bool: ...

    def open(self) -> bool: ...


class Playback:
    """Plays cues from the one thread that talks to the speaker. With none, they end at once."""

    def __init__(
        self,
        speaker: Device,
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
        self._events: deque[DueEvent] = deque()
        self._hushed = self._closed = self._warned = False
        self._free_block = 0  # The first block after all that the speaker has been handed.
        self._free_time = self._busy_until = 0.0
        self._brisk = False  # The next pause is a short one.
        self._ticking = False
        self._ticks = 0  # How many have been laid down since the ticking last started.
        self._tick_block, self._tick_due = 0, 0.0  # Where the next tick goes, and when to lay it.

    @property
    def present(self) -> bool:
        return self._speaker.format is not None

    def seconds_in_hand(self) -> float:
        """How long it will take to play everything that has been added."""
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
            self._events.clear()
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
                    self._check_speaker()
                    next_check = time.monotonic() + HEARTBEAT_SECONDS
            except DeviceLost:
                self._lose_speaker()
            with self._changed:
                if piece and not self._hushed:
                    self._schedule_events(piece, start)
                while self._events and self._is_due(self._events[0]):
                    self._post(self._events.popleft().event)

    def _can_take_piece(self) -> bool:
        if self._pieces and self._pieces[0].cue.chime == "listen" and self._listening:
            # Guests answer as soon as they hear this chime, so it waits for the recogniser.
            return self._listening.ready()
        return bool(self._pieces)

    def _idle_seconds(self, next_check: float) -> float:
        until = min(next_check, self._events[0].due) if self._events else next_check
        seconds = until - time.monotonic()
        return POLL_SECONDS if self._pieces or (self._events and seconds < 0) else seconds

    def _is_due(self, next_up: DueEvent) -> bool:
        if next_up.due > time.monotonic():
            return False
        if next_up.needs_listening and self._listening:
            return len(self._events) > 1 or self._listening.open()  # A later cue ends the wait.
        return True

    def _schedule_events(self, piece: Piece, start: float) -> None:
        if piece.first:
            self._events.append(DueEvent(start, CueStarted(piece.cue.id)))
        if piece.samples is None:
            needs_listening = piece.cue.chime == "listen"
            self._events.append(DueEvent(self._free_time, CueEnded(piece.cue.id), needs_listening))

    def _lay(self, piece: Piece) -> float:
        """Hands the piece to the speaker, and returns the time at which it will start."""
        if piece.samples is None or not (form := self._speaker.format):
            return 0.0
        chime = piece.cue.chime is not None
        pause = SHORT_PAUSE_SECONDS if chime or self._brisk else SENTENCE_PAUSE_SECONDS
        not_before = self._free_block and self._free_block + round(pause * BLOCKS_PER_SECOND)
        at, blocks = self._play(form, piece.samples, role_of(piece.cue), not_before)
        start = at.origin + at.block / BLOCKS_PER_SECOND
        self._free_block, self._brisk = at.block + blocks, chime
        self._free_time = start + blocks / BLOCKS_PER_SECOND + form.latency
        return float(start)

    def _until_tick(self) -> float:
        """Seconds until the tick needs seeing to."""
        if not self._ticking:
            return 0 if self._ticks else math.inf
        if self._events or self._pieces or not self.present:
            return math.inf
        return self._tick_due - time.monotonic()

    def _lay_tick(self) -> None:
        if self._ticking and (form := self._speaker.format):
            block = self._tick_block if self._ticks else self._free_block + TICK_BLOCKS // 2
            at, _ = self._play(form, tick_samples(self._ticks), "tune", block)
            self._ticks, self._tick_block = self._ticks + 1, at.block + TICK_BLOCKS
            self._tick_due = at.origin + self._tick_block / BLOCKS_PER_SECOND - TICK_LEAD_SECONDS

    def _play(
        self, form: Format, samples: Samples, role: Role, not_before: int
    ) -> tuple[Position, int]:
        """Returns where the sound will start, and how many blocks it takes."""
        samples = samples * gain((self.volume - LOUDEST) * DB_PER_VOLUME_STEP)
        frames = resample(samples, VOICE_RATE, form.rate)
        frames = np.pad(frames, (0, -len(frames) % form.block_frames))
        at = self._speaker.call("play", to_pcm(frames, form.channels), not_before)
        self._follow(at)
        self._played.add(at.block * BLOCK_SAMPLES, resample(samples, VOICE_RATE, EAR_RATE), role)
        return at, len(frames) // form.block_frames

    def _cut(self) -> None:
        """Takes back all that the speaker has been handed and hasn't played."""
        self._ticks, self._tick_due = 0, 0.0
        laid_until, self._free_block, self._free_time = self._free_block, 0, 0.0
        if self.present:
            now = self._speaker.call("hush").block
            self._played.cut(now * BLOCK_SAMPLES)
            if now < laid_until:  # Without a breath, the next line would sound like part of this.
                self._free_block, self._brisk = now, True

    def _check_speaker(self) -> None:
        if self.present:
            if not self.seconds_in_hand() and not self._events and self._speaker.improve():
                self._forget_timeline()
            now = self._speaker.call("position")
            self._follow(now)
            self._played.forget_before(now.block * BLOCK_SAMPLES)

    def _follow(self, position: Position) -> None:
        self._played.origin = round(position.origin * EAR_RATE)
        self._speaker.dropouts = position.dropouts
        if position.dropouts and not self._warned:
            self._warned = True
            log.warning("The speaker ran dry for a moment. This machine may be overloaded.")

    def _forget_timeline(self) -> None:
        self._free_block, self._free_time, self._ticks = 0, 0.0, 0
        self._played.cut(0)

    def _lose_speaker(self) -> None:
        self._forget_timeline()
        self._busy_until = 0.0
        with self._changed:
            self._events = deque(event._replace(due=0.0) for event in self._events)
        self._speaker.log_problem()
        self._on_presence(False)
        self._search()

    def _search(self) -> None:
        if not self.present:
            self._speaker.when_back(lambda: self._on_presence(True))


def role_of(cue: Cue) -> Role:
    return "voice" if cue.chime is None else "ping" if cue.chime == "listen" else "tune"
