"""The volume and mute controls of a sound card or a sound server, through `amixer`.

ALSA starts a card that it hasn't met at -20 dB, and WirePlumber an output at -24 dB, which is too
quiet for a party. ALSA saves levels only at a clean shutdown, so a Pi that is simply unplugged
starts low every time. The host raises a control on first use, and after that only when it finds it
back at the level that it first had. Any other level, and any later muting, is the owner's.
"""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from host.core.durable import write_whole
from host.speech.devices.streams import Kind
from host.speech.settings import KEPT_FILES

AMIXER_SECONDS = 3.0
LOW_DB = -15.0  # At or below this, a control is too low.
STEP_PERCENT = 20  # How far a sound check moves a microphone's level.

Mixer = int | str  # A card's number, or ALSA's name for a sound server.


class Side(NamedTuple):
    """How the mixer treats a speaker or a microphone."""

    direction: Literal["Playback", "Capture"]
    controls: tuple[str, ...]
    unmute: str
    low_percent: int  # Some cards' decibels mean nothing: their whole range may be 0 to 0.39 dB.
    low_unscaled_percent: int  # ALSA starts a card that has no decibels at 75%.
    good_percent: str


SIDES: dict[Kind, Side] = {
    "speaker": Side(
        "Playback",
        # "Mic" is left out, since its playback feeds the microphone to the speaker.
        ("Master", "PCM", "Speaker", "Headphone", "Headset", "Digital", "Line Out", "Playback"),
        unmute="unmute",
        low_percent=50,
        low_unscaled_percent=75,
        good_percent="100%",
    ),
    "microphone": Side(
        "Capture",
        ("Capture", "Mic", "Headset", "PCM"),
        unmute="cap",
        low_percent=-1,  # The bottom of a microphone's range is often a usable 0 dB.
        low_unscaled_percent=0,
        good_percent="75%",
    ),
}


class MixerControl(NamedTuple):
    name: str  # In the form that amixer takes: 'PCM',0
    percent: int | None
    decibels: float | None
    muted: bool
    low: bool


def read_controls(mixer: Mixer, kind: Kind) -> list[MixerControl]:
    """The main controls for that kind of device. Raises OSError if amixer can't be run."""
    side, controls = SIDES[kind], []
    for block in _amixer(mixer, "scontents").split("Simple mixer control ")[1:]:
        name = block.partition("\n")[0]
        # This reads its first channel, such as "Mono: Playback 17 [46%] [-20.00dB] [on]".
        state = re.search(rf"{side.direction}(?: -?\d+)?((?: \[[^]]+\])+)", block)
        if state and name.split("'")[1] in side.controls:
            share, level = re.search(r"(\d+)%", state[1]), re.search(r"(-?[\d.]+)dB", state[1])
            percent, decibels = share and int(share[1]), level and float(level[1])
            unscaled = decibels is None and isinstance(mixer, int)
            limit = side.low_unscaled_percent if unscaled else side.low_percent
            low = False
            if percent is not None and percent < 100:
                low = percent <= limit or (decibels or 0) <= LOW_DB
            controls.append(MixerControl(name, percent, decibels, "[off]" in state[1], low))
    return controls


def raise_if_untouched(mixer: Mixer, name: str, kind: Kind, data: Path) -> None:
    """Raises each control that is new or was reset. A card without a mixer plays as it is."""
    with suppress(OSError), _remembered(kind, data) as levels:
        for control in read_controls(mixer, kind):
            key = f"{name} {control.name}"
            reset = key in levels and levels[key] == control.percent
            if reset and (chosen := levels.get(f"{key} chosen")) is not None:
                _set(mixer, kind, control, f"{chosen}%", SIDES[kind].unmute)
            elif key not in levels or (reset and control.low):
                _raise(mixer, kind, control)
            levels.setdefault(key, control.percent)


def raise_low(mixer: Mixer, kind: Kind) -> None:
    """Unmutes and raises whatever needs it, whoever set it so. Never fails."""
    with suppress(OSError):
        for control in read_controls(mixer, kind):
            _raise(mixer, kind, control)


def step_microphone(mixer: Mixer, name: str, data: Path, *, up: bool) -> bool:
    """Moves the level, and remembers it for after a power cut. Returns whether it moved."""
    moved = False
    with suppress(OSError), _remembered("microphone", data) as levels:
        for control in read_controls(mixer, "microphone"):
            if (percent := control.percent) is None:
                continue
            wanted = min(percent + STEP_PERCENT, 100) if up else percent - STEP_PERCENT
            if wanted > 0 and wanted != percent:  # Zero may mean silence.
                _set(mixer, "microphone", control, f"{wanted}%")
                levels[f"{name} {control.name} chosen"], moved = wanted, True
    return moved


def selecting(mixer: Mixer) -> tuple[str, str]:
    """The flag that points amixer or alsamixer at this mixer."""
    return "-c" if isinstance(mixer, int) else "-D", str(mixer)


def _raise(mixer: Mixer, kind: Kind, control: MixerControl) -> None:
    """Sets a low control to 0 dB, since more may distort, or higher if that leaves it low."""
    if control.muted:
        _set(mixer, kind, control, SIDES[kind].unmute)
    if control.low and control.decibels is not None:
        _set(mixer, kind, control, "0dB")
    if control.low and any(c.low and c.name == control.name for c in read_controls(mixer, kind)):
        _set(mixer, kind, control, SIDES[kind].good_percent)


def _set(mixer: Mixer, kind: Kind, control: MixerControl, *changes: str) -> None:
    _amixer(mixer, "sset", control.name, SIDES[kind].direction.lower(), *changes)


@contextmanager
def _remembered(kind: Kind, data: Path) -> Iterator[dict[str, int | None]]:
    """The percentage that each control first had, and any that a sound check chose for it."""
    file = data / KEPT_FILES[kind]
    levels: dict[str, int | None] = {}
    with suppress(OSError, ValueError):
        levels = msgspec.json.decode(file.read_bytes(), type=dict[str, int | None])
    before = dict(levels)
    yield levels
    if levels != before:
        write_whole(file, msgspec.json.encode(levels))


def _amixer(mixer: Mixer, *arguments: str) -> str:
    try:
        return subprocess.run(
            ["amixer", *selecting(mixer), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=True,
            timeout=AMIXER_SECONDS,
            env=os.environ | {"LC_ALL": "C"},
        ).stdout
    except subprocess.SubprocessError as error:
        raise OSError(str(error)) from error
