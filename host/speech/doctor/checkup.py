"""The doctor's checks of sound and speech. They use the same parts as a game does."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from host.core.sound import Cue
from host.speech.audio import VOICE_RATE, Samples, span
from host.speech.devices.device import Device, DeviceLost
from host.speech.devices.microphone import Microphone
from host.speech.devices.playback import Piece, Playback
from host.speech.devices.streams import Format
from host.speech.doctor.checks import (
    Check,
    check_mixers,
    describe,
    failure,
    judge_echo,
    microphone_fault,
    noise_and_level,
    warn,
)
from host.speech.doctor.timing import time_hearing, time_voice
from host.speech.echo import EchoGuard
from host.speech.echo.played import Played
from host.speech.findings import finding
from host.speech.kept import Kept
from host.speech.settings import SpeechSettings
from host.speech.synthesis.chimes import chime_samples

LISTEN_SECONDS = 3.0  # The room is recorded for this long after the host has spoken.
SLACK_SECONDS = 0.5  # Each sound is given this much longer than it lasts.


def check_sound(
    settings: SpeechSettings, models: Path, data: Path | None = None
) -> Iterator[Check]:
    """With the data folder, a new sound card is turned up as it would be for a game."""
    kept = Kept(settings, models, data or Path(os.devnull))
    voice = time_voice(kept.settings, models)
    yield voice.check
    yield from time_hearing(kept.settings, models, voice)
    yield from _check_devices(kept, voice.line, data)


def _check_devices(kept: Kept, line: Samples, data: Path | None) -> Iterator[Check]:
    settings = kept.settings
    with ExitStack() as stack:
        speaker = stack.enter_context(closing(kept.device("speaker", data)))
        microphone = stack.enter_context(closing(kept.device("microphone", data)))
        output, form = speaker.open(), microphone.open()
        about = {device: _describe(device) for device in (speaker, microphone)}
        played, lost = Played(), threading.Event()
        playback = Playback(speaker, played, None, lambda _: None, lambda _: lost.set())
        playback.volume = settings.volume
        seconds = 0.0
        if output:
            stack.callback(playback.close)
            threading.Thread(target=playback.run, daemon=True).start()
            for cue, samples in (Cue(1, chime="point"), chime_samples("point")), (Cue(2), line):
                playback.add(Piece(cue, samples, first=True))
                seconds += len(samples) / VOICE_RATE + SLACK_SECONDS
        guard = EchoGuard(played, interrupting=settings.interrupting)
        room = None
        try:
            if form:
                room = _listen(Microphone(microphone), form, guard, seconds)
            else:
                time.sleep(seconds)
        except DeviceLost:
            pass
        if output and not lost.is_set():
            yield Check("speaker", "ok", finding("played", device=about[speaker]))
        else:
            yield failure("speaker", speaker.problem)
        yield from check_mixers(speaker, microphone)
        if not form or room is None:
            yield failure("microphone", microphone.problem)
            return
        yield judge_microphone(about[microphone], room)
        if output and len(line) and room.any():
            yield judge_echo(guard)


def _listen(microphone: Microphone, form: Format, guard: EchoGuard, seconds: float) -> Samples:
    """Studies the echo for that long, and returns what the room sounds like afterwards."""
    chunks = []
    for chunk in microphone.record(form, seconds + LISTEN_SECONDS):
        guard.process(chunk.samples, chunk.start)
        chunks.append(chunk.samples)
    return np.concatenate(chunks)[-span(LISTEN_SECONDS) :]


def judge_microphone(device: str, room: Samples) -> Check:
    fault = microphone_fault(room)
    if fault == "zeros":
        return Check("microphone", "warn", finding("zeros", device=device), finding("cure_zeros"))
    noise, level = noise_and_level(room)
    detail = finding("levels", device=device, level=round(level), noise=round(noise))
    figures = {"level_dbfs": round(level, 1), "noise_dbfs": round(noise, 1)}
    check = Check("microphone", "ok", detail, figures=figures)
    return warn(check, finding(f"cure_{fault}")) if fault else check


def _describe(device: Device) -> str:
    form = device.format
    return describe(form, [name for name in device.names() if name != form.name]) if form else ""
