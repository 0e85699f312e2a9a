"""Findings about the sound set-up, for the doctor and for a host that is running."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from host.speech.audio import BLOCK_SAMPLES, EAR_RATE, Samples, frame_powers, power_db
from host.speech.devices.device import Device
from host.speech.devices.mixer import MixerControl, read_controls, selecting
from host.speech.devices.streams import Format
from host.speech.echo import EchoGuard, EchoState
from host.speech.findings import finding
from host.speech.listening.recognition import Recognition
from host.speech.synthesis.voice import Voice

NOISE_AND_LEVEL_PERCENTILES = (15, 97)
FULL_SCALE = 0.98
CLIPPING_SHARE = 0.005  # A recording clips if more of its samples than this are at full scale.
FAINT_DB = -55.0
NOISY_DB = -30.0


class Check(Struct, frozen=True):
    name: str
    status: Literal["ok", "warn", "fail"]
    detail: str
    cure: str = ""
    figures: dict[str, float] = {}


def failure(name: str, message: object) -> Check:
    """The message gives the cause in its first sentence, and then the cure."""
    cause, stop, cure = str(message).partition(". ")
    return Check(name, "fail", cause + stop.strip(), cure)


def warn(check: Check, cure: str) -> Check:
    return replace(check, status="warn", cure=cure)


def noise_and_level(room: Samples) -> tuple[float, float]:
    """The level of a recording's quiet blocks and of its loud ones, in dBFS."""
    noise, level = np.percentile(frame_powers(room, BLOCK_SAMPLES), NOISE_AND_LEVEL_PERCENTILES)
    return power_db(noise), power_db(level)


def microphone_fault(room: Samples) -> Literal["zeros", "clips", "faint", "noisy"] | None:
    """What is wrong with a recording of someone saying a few words."""
    if not room.any():
        return "zeros"
    if np.mean(np.abs(room) > FULL_SCALE) > CLIPPING_SHARE:
        return "clips"
    noise, level = noise_and_level(room)
    return "faint" if level < FAINT_DB else "noisy" if noise > NOISY_DB else None


def describe(form: Format, others: Sequence[str] = ()) -> str:
    also = finding("other_devices", names="; ".join(others)) if others else ""
    return finding("device", name=form.name, rate=form.rate, channels=form.channels, others=also)


def check_mixers(*devices: Device) -> Iterator[Check]:
    mixers = {d.kind: d.format.mixer for d in devices if d.format and d.format.mixer is not None}
    details, cures = [], []
    for kind, mixer in mixers.items():
        try:
            controls = read_controls(mixer, kind)
        except OSError:
            yield Check("mixer", "warn", finding("no_amixer"), finding("cure_no_amixer"))
            return
        settings = "; ".join(map(_setting, controls)) or finding("no_controls")
        details.append(f"{finding(kind).capitalize()}: {settings}.")
        if any(control.low or control.muted for control in controls):
            cures.append(finding("cure_mixer", kind=finding(kind), flag=" ".join(selecting(mixer))))
    if details:
        yield Check("mixer", "warn" if cures else "ok", " ".join(details), " ".join(cures))


def _setting(control: MixerControl) -> str:
    said = control.name.split("'")[1]
    if control.percent is not None:
        said += finding("control_percent", percent=control.percent)
    if control.decibels is not None:
        said += finding("control_decibels", decibels=round(control.decibels))
    return said + finding("control_muted") * control.muted


def judge_echo(guard: EchoGuard) -> Check:
    echo, figures = finding("no_echo"), {}
    if guard.delay is not None:
        figures = {"delay_seconds": round(guard.delay / EAR_RATE, 3)}
        echo = finding("echo", milliseconds=guard.delay * 1000 // EAR_RATE)
    if guard.interruptible:
        return Check("echo", "ok", finding("interruptible", echo=echo), figures=figures)
    check = Check("echo", "ok", finding("takes_turns", echo=echo), figures=figures)
    return warn(check, finding("cure_echo")) if guard.interrupting else check


def running_model(job: str, model: Voice | Recognition) -> Check:
    if isinstance(model, Recognition) and model.problem and not model.loaded:
        return failure(job, model.problem)
    check = Check(job, "ok", finding("in_use" if model.name else "loading", name=model.name))
    return warn(check, str(model.problem)) if model.problem else check


def running_devices(devices: list[Device], guard: EchoGuard, *, silent: bool) -> Iterator[Check]:
    """Judges by what is already known, so it plays nothing and opens nothing."""
    for device in devices:
        kind = device.kind
        if not (form := device.format):
            yield failure(kind, device.problem or finding("not_open", kind=finding(kind)))
            continue
        check = Check(kind, "ok", describe(form))
        yield warn(check, finding("cure_silent")) if silent and kind == "microphone" else check
    yield from check_mixers(*devices)
    if len(devices) == 2 and guard.state is not EchoState.SEARCHING:
        yield judge_echo(guard)
