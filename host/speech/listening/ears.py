"""Carries the microphone's audio past the echo guard to the listener, and posts what is heard."""

import logging
from collections.abc import Callable

from host.core.sound import Heard, Missed, Recorded, Room, SoundEvent, Woke
from host.speech.audio import EAR_RATE, Samples, power_db, span
from host.speech.clips import Clips
from host.speech.devices.device import Device, DeviceLost
from host.speech.devices.microphone import Chunk, Microphone
from host.speech.echo import EchoGuard
from host.speech.hearing import Utterance
from host.speech.listening.recognition import Recognition

log = logging.getLogger(__name__)

# A noise gate gives exact zeros too, so only time in which an answer is awaited counts.
ZEROS_FROM_THE_START_SECONDS = 20.0
ZEROS_AFTER_SOUND_SECONDS = 120.0
LEVEL_SAMPLES = span(0.3)  # About how much audio `level` averages.
SHUT_BATCH_SAMPLES = span(0.04)  # Listening resumes between two reads, so they are short.


class Ears:
    """Turns audio into the session's events, less whatever the host said itself."""

    def __init__(
        self,
        guard: EchoGuard,
        recognition: Recognition,
        clips: Clips,
        post: Callable[[SoundEvent], None],
    ) -> None:
        self._guard, self.recognition, self._clips, self._post = guard, recognition, clips, post
        self.shut = False  # The host is taking its turn.
        self._room = self._told = Room()

    @property
    def batch(self) -> int:
        """How many samples to wait for. Waking three processes is most of what listening costs."""
        return SHUT_BATCH_SAMPLES if self.shut else self.recognition.patience

    @property
    def awaiting_an_answer(self) -> bool:
        return bool(self.recognition.expect.bare) and not self._guard.host_speaking

    def hear(self, raw: Samples, start: int, *, after_gap: bool = False) -> None:
        samples = self._guard.process(raw, start)
        after_gap, self.shut = after_gap or self.shut, samples is None
        if samples is None:
            # The host mustn't wait for the end of a laugh or an answer that it can't hear.
            self.tell(Room(talking=self._room.talking, din=self._room.din))
            return
        speaking = self._guard.host_speaking
        for event in self.recognition.feed(samples, after_gap=after_gap, host_speaking=speaking):
            if isinstance(event, Room):
                self._room = event
            elif not self._guard.suspects_itself(more_to_come=isinstance(event, Woke)):
                self._post(self._with_clip(event))
        self.tell(self._room)

    def tell(self, room: Room) -> None:
        if room != self._told:
            self._told = room
            self._post(room)

    def _with_clip(self, event: Heard | Woke | Missed | Utterance) -> SoundEvent:
        if isinstance(event, Utterance):
            clip = self._clips.add(event.samples)
            return Recorded(event.token, clip, event.spellings, event.others, event.spelt)
        return event


class ListeningLoop:
    """The listening thread. It feeds the ears, and watches for a microphone that has gone."""

    def __init__(self, device: Device, ears: Ears, on_presence: Callable[[bool], None]) -> None:
        self.device, self.recognition = device, ears.recognition
        self._ears, self._on_presence = ears, on_presence
        self._microphone = Microphone(device)
        self._power = 0.0
        self._zero_seconds_left = ZEROS_FROM_THE_START_SECONDS

    @property
    def level(self) -> float:
        """The microphone's recent level, in dBFS."""
        return power_db(self._power if self.device.format else 0.0)

    def ready(self) -> bool:
        """Whether the recogniser has loaded, or never will."""
        return not self.recognition.loading

    def open(self) -> bool:
        """Whether nothing is left to wait for before a guest may answer."""
        return not self.device.format or (self.ready() and not self._ears.shut)

    def close(self) -> None:
        self.device.close()
        self.recognition.close()

    def run(self) -> None:
        while not self.device.closed:
            if form := self.device.format:
                try:
                    self._hear(self._microphone.read(form, self._ears.batch))
                    if self.device.improve():
                        self._welcome_device()
                except DeviceLost:
                    self.device.log_problem()
                    self._ears.tell(Room())
                    self._on_presence(False)
            elif self.device.wait_until_back():
                self._welcome_device()

    def _welcome_device(self) -> None:
        self._zero_seconds_left = ZEROS_FROM_THE_START_SECONDS
        self._on_presence(True)

    def _hear(self, chunk: Chunk) -> None:
        self._ears.hear(chunk.samples, chunk.start, after_gap=chunk.after_gap)
        self._watch_for_zeros(chunk)
        kept = max(0.0, 1 - len(chunk.samples) / LEVEL_SAMPLES)
        added = float(chunk.samples @ chunk.samples) / max(LEVEL_SAMPLES, len(chunk.samples))
        self._power = kept * self._power + added

    def _watch_for_zeros(self, chunk: Chunk) -> None:
        was_dead = self._zero_seconds_left <= 0
        if not chunk.all_zeros:
            self._zero_seconds_left = ZEROS_AFTER_SOUND_SECONDS
        elif self._ears.awaiting_an_answer:
            self._zero_seconds_left -= len(chunk.samples) / EAR_RATE
        if was_dead != (self._zero_seconds_left <= 0):
            if not was_dead:
                log.warning("The microphone gives only silence. Is it muted?")
            self._on_presence(was_dead)
