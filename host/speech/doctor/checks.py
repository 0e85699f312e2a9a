"""Findings about the sound set-up, for the doctor and for a host that is running."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from host.speech.audio import BLOCK_SAMPLES, EAR_RATE, Samples, frame_powers, power_db
from host.speech.devices.device import Device
from host.speech.devices.mixer import read_controls, selecting
from host.speech.echo import EchoGuard, EchoState
from host.speech.listening.recognition import Recognition
from host.speech.synthesis.voice import Voice

CLIPPING = 0.005  # The share of samples at full scale.
FAINT_DB = -55.0
NOISY_DB = -30.0


class Check(Struct, frozen=True):
    name: str
    status: Literal["ok", "warn", "fail"]
    detail: str
    cure: str = ""
    figures: dict[str, float] = {}


def failure(name: str, message: object) -> Check:
    """From a message that gives the cause in its first sentence, and then the cure."""
    cause, stop, cure = str(message).partition(". ")
    return Check(name, "fail", cause + stop.strip(), cure)


def warn(check: Check, cure: str) -> Check:
    return replace(check, status="warn", cure=cure)


def noise_and_level(room: Samples) -> tuple[float, float]:
    """In dBFS."""
    noise, level = np.percentile(frame_powers(room, BLOCK_SAMPLES), (15, 97))
    return power_db(noise), power_db(level)


def microphone_fault(room: Samples) -> Literal["zeros", "clips", "faint", "noisy"] | None:
    """From a recording of someone saying a few words."""
    if not room.any():
        return "zeros"
    if np.mean(np.abs(room) > 0.98) > CLIPPING:
        return "clips"
    noise, level = noise_and_level(room)
    return "faint" if level < FAINT_DB else "noisy" if noise > NOISY_DB else None


def check_mixers(*devices: Device) -> Iterator[Check]:
    cards = {d.kind: d.format.mixer for d in devices if d.format and d.format.mixer is not None}
    if not cards:
        return
    try:
        found = {kind: read_controls(card, kind) for kind, card in cards.items()}
    except OSError:
        cure = "Run: sudo apt install alsa-utils"
        yield Check("mixer", "warn", "The sound card's levels can't be read or raised.", cure)
        return
    detail = " ".join(
        f"{kind.capitalize()}: {'; '.join(map(str, controls)) or 'no controls'}."
        for kind, controls in found.items()
    )
    cures = [
        f"Unmute the {kind} and turn it up (alsamixer {' '.join(selecting(cards[kind]))}, then F5)."
        for kind, controls in found.items()
        if any(control.low or control.muted for control in controls)
    ]
    yield Check("mixer", "warn" if cures else "ok", detail, " ".join(cures))


def judge_echo(guard: EchoGuard) -> Check:
    detail, figures = "The microphone doesn't pick up the speaker.", {}
    if guard.delay is not None:
        figures = {"delay_seconds": round(guard.delay / EAR_RATE, 3)}
        detail = f"The microphone hears the speaker {guard.delay * 1000 // EAR_RATE} ms later."
    if guard.interruptible:
        return Check("echo", "ok", f"{detail} Guests can interrupt the host.", figures=figures)
    check = Check("echo", "ok", f"{detail} The host will take turns.", figures=figures)
    if guard.interrupting:
        return warn(check, "For interrupting, turn the speaker down or move it further away.")
    return check


def running_speech(voice: Voice | None, recognition: Recognition | None) -> Iterator[Check]:
    if voice:
        yield _model_in_use("voice", voice.name, voice.problem)
    if recognition and (recognition.loaded or not recognition.problem):
        yield _model_in_use("recogniser", recognition.name, recognition.problem)
    elif recognition:
        yield failure("recogniser", recognition.problem)


def running_devices(devices: list[Device], guard: EchoGuard, *, silent: bool) -> Iterator[Check]:
    """From what is already known: it plays nothing, and opens nothing."""
    for device in devices:
        if not (form := device.format):
            yield failure(device.kind, device.problem or f"The {device.kind} isn't open.")
            continue
        check = Check(device.kind, "ok", f"'{form.name}', {form.rate} Hz, {form.channels} ch.")
        if silent and device.kind == "microphone":
            check = warn(check, "It gives only zeros. Unmute it (alsamixer, then F4).")
        yield check
    yield from check_mixers(*devices)
    if len(devices) == 2 and guard.state is not EchoState.SEARCHING:
        yield judge_echo(guard)


def _model_in_use(job: str, name: str, problem: Exception | None) -> Check:
    check = Check(job, "ok", f"{name} is in use." if name else "It is loading.")
    return warn(check, str(problem)) if problem else check
