"""A sound card's own volume and mute controls, through `amixer`.

ALSA starts a card that it hasn't met at -20 dB, which is too quiet for a party. It saves levels
only at a clean shutdown, so a Pi that is simply unplugged starts at -20 dB every time. The host
raises a card on first use, and after that only when it finds the card back at the level that it
first had. Any other level, and any later muting, is the owner's.
"""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from host.speech.devices.streams import Kind

AMIXER_SECONDS = 3.0
LOW_DB = -15.0  # At or below this, a control is too low.


class Side(NamedTuple):
    """How the mixer treats a speaker or a microphone."""

    direction: Literal["Playback", "Capture"]
    controls: tuple[str, ...]
    unmute: str
    low_percent: int  # In place of LOW_DB, for a control with no scale in decibels.
    good_percent: str


SIDES: dict[Kind, Side] = {
    "speaker": Side(
        "Playback",
        # "Mic" is left out, since its playback feeds the microphone to the speaker.
        ("Master", "PCM", "Speaker", "Headphone", "Headset", "Digital", "Line Out", "Playback"),
        unmute="unmute",
        low_percent=75,
        good_percent="100%",
    ),
    "microphone": Side(
        "Capture",
        ("Capture", "Mic", "Headset", "PCM"),
        unmute="cap",
        low_percent=0,
        good_percent="75%",
    ),
}


class Control(NamedTuple):
    name: str  # As amixer takes it: 'PCM',0
    percent: int | None
    decibels: float | None
    muted: bool
    low: bool

    def __str__(self) -> str:
        level = "" if self.percent is None else f" {self.percent}%"
        decibels = "" if self.decibels is None else f" ({self.decibels:.0f} dB)"
        label = self.name.split("'")[1]
        return f"{label}{level}{decibels}{', muted' * self.muted}"


def read_controls(card: int, kind: Kind) -> list[Control]:
    """Raises OSError if amixer can't be run."""
    side, controls = SIDES[kind], []
    for block in _amixer(card, "scontents").split("Simple mixer control ")[1:]:
        name = block.partition("\n")[0]
        # Its first channel, such as "Mono: Playback 17 [46%] [-20.00dB] [on]".
        state = re.search(rf"{side.direction}(?: -?\d+)?((?: \[[^]]+\])+)", block)
        if state and name.split("'")[1] in side.controls:
            found = re.search(r"(\d+)%", state[1]), re.search(r"(-?[\d.]+)dB", state[1])
            percent, decibels = found[0] and int(found[0][1]), found[1] and float(found[1][1])
            if decibels is None:
                low = percent is not None and percent <= side.low_percent
            else:
                low = decibels <= LOW_DB and percent != 100
            controls.append(Control(name, percent, decibels, "[off]" in state[1], low))
    return controls


def raise_if_untouched(card: int, name: str, kind: Kind, data: Path) -> None:
    """Never fails: a card without a mixer plays as it is."""
    side, file = SIDES[kind], data / f"{kind}-levels.json"
    first_levels: dict[str, int | None] = {}
    with suppress(OSError, ValueError):
        first_levels = msgspec.json.decode(file.read_bytes(), type=dict[str, int | None])
    before = dict(first_levels)
    with suppress(OSError):
        for control in read_controls(card, kind):
            key = f"{name} {control.name}"
            reset = control.low and first_levels.get(key) == control.percent
            if (key not in first_levels or reset) and (control.low or control.muted):
                level = side.good_percent if control.decibels is None else "0dB"
                changes = [level] * control.low + [side.unmute] * control.muted
                _amixer(card, "sset", control.name, side.direction.lower(), *changes)
            first_levels.setdefault(key, control.percent)
        if first_levels != before:
            data.mkdir(parents=True, exist_ok=True)
            file.write_bytes(msgspec.json.encode(first_levels))


def _amixer(card: int, *arguments: str) -> str:
    try:
        return subprocess.run(
            ["amixer", "-c", str(card), *arguments],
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
