"""The two PortAudio streams. Each runs in a Worker of its own, and counts time in blocks.

PortAudio looks for devices only when it starts, so each search takes a fresh process, and one for a
lost microphone must not close the speaker. Apart, neither waits for the game's interpreter lock.
This module stays clear of numpy, which would double the size of both processes.
"""

import os
import re
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

from host.core.errors import UserError
from host.core.text import tidy
from host.speech.findings import finding

Kind = Literal["microphone", "speaker"]
Listed = dict[str, Any]  # A device, as PortAudio lists it.

BLOCKS_PER_SECOND = 50
RATES = (48_000, 44_100, 32_000, 16_000, 22_050, 24_000, 8_000)
# Older audio is dropped, so that delay never builds up. A slow machine may recognise for this long.
BACKLOG_BLOCKS = 2 * BLOCKS_PER_SECOND
STALL_SECONDS = 2.0  # A stream that has moved no block for this long has stopped.
SECOND_LOOK_SECONDS = 0.2
READ_POLL_SECONDS = 0.5
NICENESS = -10  # Where that is allowed, a busy core serves the streams first.
CLOCK_SLACK_SECONDS = 0.05
CLOCK_WINDOW_BLOCKS = BLOCKS_PER_SECOND // 2
USB = "USB"  # Every USB sound card has this in its name.
SERVERS = ("pulse", "pipewire")  # The names of ALSA's ways in to a sound server.
DEVICE_FILES = Path("/dev/snd")
CARD_NUMBER = re.compile(r"\s*\((?:plug)?hw:(\d+),\d+\)")

# The latency asked of PortAudio. Above 0.06 s, it moves two blocks at a time.
BUFFER_SECONDS: dict[Kind, float] = {"speaker": 0.04, "microphone": 0.06}
ROOMY_BUFFER_SECONDS = 0.1  # For either device, on a machine that has failed to keep up.


class Format(NamedTuple):
    """Describes an open stream. Its samples are 16-bit."""

    name: str
    rate: int
    channels: int
    latency: float
    card: int | None = None  # Its ALSA card, unless a sound server stands in between.
    stopgap: bool = False  # It will do until the right device appears.
    others: tuple[str, ...] = ()  # The cards that might have been picked instead, best first.

    @property
    def mixer(self) -> int | str | None:
        """The card that holds its levels, or ALSA's name for the sound server that does."""
        return self.name if self.card is None and self.name in ("default", *SERVERS) else self.card

    @property
    def block_frames(self) -> int:
        return self.rate // BLOCKS_PER_SECOND


class Position(NamedTuple):
    block: int
    origin: float  # When block 0 passed, on the monotonic clock.
    dropouts: int  # How often the device has run over or dry so far.


class BlockClock:
    """Counts a stream's blocks, and estimates their `origin`: when block 0 passed.

    It ignores jitter, because echo cancelling needs a steady delay, and moves only when the stream
    has really slipped. A callback can be late but not early, so the earliest is truest.
    """

    def __init__(self, now: float) -> None:
        self.origin = self.last_tick = now
        self.blocks = 0
        self._earliest = float("inf")

    def tick(self, now: float) -> None:
        self.last_tick = now
        self._earliest = min(self._earliest, now - self.blocks / BLOCKS_PER_SECOND)
        if self.blocks % CLOCK_WINDOW_BLOCKS == 0:
            settling = self.blocks <= CLOCK_WINDOW_BLOCKS
            if settling or abs(self._earliest - self.origin) > CLOCK_SLACK_SECONDS:
                self.origin = self._earliest
            self._earliest = float("inf")
        self.blocks += 1


class _Stream(ABC):
    kind: Kind
    rates: tuple[int, ...] = RATES

    def __init__(self) -> None:
        with suppress(PermissionError):
            os.nice(NICENESS)
        self._stream: Any = None
        self._changed = threading.Condition()
        self._clock = BlockClock(time.monotonic())
        self._dropouts = 0

    def names(self) -> list[str]:
        return [plain_name(device["name"]) for device in self._devices()]

    def open(self, wanted: str, roomy: bool = False, passed_over: Collection[str] = ()) -> Format:
        """Opens the best device that has `wanted` in its name, in the first format it accepts."""
        sd, found = _portaudio(), self._find(wanted, passed_over)
        stream_type = sd.RawOutputStream if self.kind == "speaker" else sd.RawInputStream
        for device in found:
            name, most = plain_name(device["name"]), self._channels(device)
            rates = dict.fromkeys((*self.rates, int(device["default_samplerate"])))
            for rate, channels in product(rates, sorted({1, min(2, most), most})):
                try:
                    self._stream = stream_type(
                        device=device["index"],
                        samplerate=rate,
                        channels=channels,
                        dtype="int16",
                        blocksize=rate // BLOCKS_PER_SECOND,
                        latency=ROOMY_BUFFER_SECONDS if roomy else BUFFER_SECONDS[self.kind],
                        callback=self._on_block,
                    )
                except sd.PortAudioError as error:
                    refusal = error.args[0]
                    continue
                self._block_bytes = rate // BLOCKS_PER_SECOND * channels * 2
                self._clock = BlockClock(time.monotonic())
                self._stream.start()
                card = _card(device, self._devices())
                stopgap = not wanted and card is not None and USB not in name
                others = _other_cards(name, found) if card is not None else ()
                return Format(name, rate, channels, self._stream.latency, card, stopgap, others)
        raise UserError(finding("wont_open", kind=finding(self.kind), name=name, cause=refusal))

    @abstractmethod
    def _on_block(self, buffer: Any, frames: int, when: object, status: Any) -> None:
        """PortAudio calls this from its own thread, once for each block."""

    def _devices(self) -> list[Listed]:
        return [device for device in _portaudio().query_devices() if self._channels(device)]

    def _channels(self, device: Listed) -> int:
        direction = "output" if self.kind == "speaker" else "input"
        return int(device[f"max_{direction}_channels"])

    def _find(self, wanted: str, passed_over: Collection[str]) -> list[Listed]:
        devices = self._devices()
        if not devices:
            raise UserError(finding("no_device", kind=finding(self.kind)))
        default = _portaudio().default.device[self.kind == "speaker"]
        devices = best_first(devices, self.kind, default)
        fresh = [device for device in devices if not _is_among(passed_over, device)]
        if not wanted:
            return fresh + [device for device in devices if device not in fresh]
        part = plain_name(tidy(wanted)).casefold()
        if named := [device for device in fresh if part in tidy(device["name"]).casefold()]:
            return named
        kind, names = finding(self.kind), ", ".join(self.names())
        raise UserError(
            finding("no_such_device", kind=kind, wanted=wanted, setting=self.kind, names=names)
        )

    def _check_flowing(self) -> None:
        # A frozen sound server leaves the stream "active". The second look is for when it was
        # this process that stood still.
        for _ in range(2):
            if not self._stream.active:
                break
            if time.monotonic() - self._clock.last_tick < STALL_SECONDS:
                return
            time.sleep(SECOND_LOOK_SECONDS)
        raise OSError("the stream stopped")


class MicrophoneStream(_Stream):
    kind = "microphone"
    rates = (16_000, *RATES)  # At the listener's own rate, no resampler holds audio back.

    def __init__(self) -> None:
        super().__init__()
        self._blocks: deque[bytes] = deque(maxlen=BACKLOG_BLOCKS)
        self._awaited = 1

    def read(self, at_least: int) -> tuple[bytes, Position]:
        """The blocks that have arrived since the last call, and where the first of them stands."""
        while True:
            with self._changed:
                self._awaited = at_least
                if self._changed.wait_for(lambda: len(self._blocks) >= at_least, READ_POLL_SECONDS):
                    pcm, first = b"".join(self._blocks), self._clock.blocks - len(self._blocks)
                    self._blocks.clear()
                    return pcm, Position(first, self._clock.origin, self._dropouts)
            self._check_flowing()

    def _on_block(self, buffer: Any, frames: int, when: object, status: Any) -> None:
        with self._changed:
            self._clock.tick(time.monotonic())
            self._dropouts += status.input_overflow
            self._blocks.append(bytes(buffer))
            if len(self._blocks) >= self._awaited:
                self._changed.notify()


class SpeakerStream(_Stream):
    """Plays silence between sounds, since a speaker that dozes off swallows the next word."""

    kind = "speaker"

    def __init__(self) -> None:
        super().__init__()
        self._due: dict[int, memoryview] = {}  # By the number of the block.

    def play(self, pcm: bytes, not_before: int) -> Position:
        """Takes whole blocks, and tells at which block they will start."""
        size, whole = self._block_bytes, memoryview(pcm)
        blocks = [whole[offset : offset + size] for offset in range(0, len(pcm), size)]
        with self._changed:
            start = max(not_before, self._clock.blocks)
            self._due.update(enumerate(blocks, start))
            return Position(start, self._clock.origin, self._dropouts)

    def hush(self) -> Position:
        with self._changed:
            self._due.clear()
        return self.position()

    def position(self) -> Position:
        self._check_flowing()
        return Position(self._clock.blocks, self._clock.origin, self._dropouts)

    def _on_block(self, buffer: Any, frames: int, when: object, status: Any) -> None:
        with self._changed:
            block = self._due.pop(self._clock.blocks, None)
            self._clock.tick(time.monotonic())
            if block and status.output_underflow:
                self._dropouts += 1
        buffer[:] = block or bytes(len(buffer))


def best_first(devices: list[Listed], kind: Kind, default: int) -> list[Listed]:
    """With no sound server, the default is a Pi's empty jack, and USB is what was meant.

    A USB card that goes both ways may be a microphone with an empty headphone socket, or a speaker
    with an empty input, so it comes after one that has only this direction.
    """
    served = _served(devices)

    def rank(device: Listed) -> tuple[bool, bool, bool]:
        usb = not served and USB in device["name"]
        return not usb, usb and _goes_both_ways(device, kind), device["index"] != default

    return sorted(devices, key=rank)


def _goes_both_ways(device: Listed, kind: Kind) -> bool:
    """PortAudio gives no channels for a direction that is in use, so the kernel is asked too."""
    number = CARD_NUMBER.search(device["name"])
    opposite = "c" if kind == "speaker" else "p"  # Capture or playback.
    return bool(device["max_input_channels"] and device["max_output_channels"]) or bool(
        number and any(DEVICE_FILES.glob(f"pcmC{number[1]}D*{opposite}"))
    )


def _is_among(cards: Collection[str], device: Listed) -> bool:
    """Whether the device is one of these cards. A name such as "default" may stand for any."""
    name = device["name"]
    return plain_name(name) in cards if CARD_NUMBER.search(name) else bool(cards)


def _other_cards(name: str, devices: list[Listed]) -> tuple[str, ...]:
    cards = (plain_name(one["name"]) for one in devices if CARD_NUMBER.search(one["name"]))
    return tuple(card for card in dict.fromkeys(cards) if card != name)


def _served(devices: list[Listed]) -> bool:
    return any(device["name"] in SERVERS for device in devices)


def _card(device: Listed, devices: list[Listed]) -> int | None:
    if _served(devices):
        return None  # The server picks the card and keeps its levels.
    # A name such as "default" stands for the first card.
    numbers = (CARD_NUMBER.search(one["name"]) for one in (device, *devices))
    return next((int(number[1]) for number in numbers if number), None)


def plain_name(name: str) -> str:
    """The name without ALSA's card number, which changes from one boot to the next."""
    return CARD_NUMBER.sub("", name)


def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        raise UserError(finding("no_portaudio")) from None
    except Exception as error:  # It starts PortAudio on import, and has no error type to offer yet.
        raise UserError(finding("no_sound_system", cause=error)) from None
    return sounddevice
