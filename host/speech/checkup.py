"""The doctor's checks of sound and speech. They use the same parts as a game does."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Cue, Expect, Heard
from host.speech import audio
from host.speech.audio import BLOCK, EAR_RATE, VOICE_RATE, Samples, span
from host.speech.devices.device import Device, DeviceLost
from host.speech.devices.microphone import Microphone
from host.speech.devices.mixer import read_controls
from host.speech.devices.playback import Piece, Playback
from host.speech.devices.streams import Format
from host.speech.echo import EchoGuard
from host.speech.echo.played import Played
from host.speech.faults import Faults
from host.speech.listening.recognition import Recognition
from host.speech.settings import SpeechSettings
from host.speech.synthesis.chimes import chime_samples
from host.speech.synthesis.voice import Voice

TEST_LINE = (
    "This is the party host, checking the speaker and the microphone. "
    "I am listening for my own echo, so please stay quiet for a moment longer. "
    "Now, say a few words from where you will sit."
)
TEST_PHRASE = "what are the scores"
LISTEN_SECONDS = 3.0
CLIPPING = 0.005
FAINT_DB = -55.0
NOISY_DB = -30.0
SLOW_RECOGNITION_SECONDS = 0.6
SLOW_VOICE = 1.0  # Seconds of rendering for each second of speech.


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


def check_sound(
    settings: SpeechSettings, models: Path, data: Path | None = None
) -> Iterator[Check]:
    """With the data folder, a new sound card is turned up as it would be for a game."""
    verdict, line, phrase = _check_voice(settings, models)
    yield verdict
    yield _check_recogniser(settings, models, phrase)
    yield from _check_devices(settings, line, data)


def _check_voice(settings: SpeechSettings, models: Path) -> tuple[Check, Samples, Samples]:
    nothing = audio.silence(0)
    uncached = replace(settings, cache_megabytes=0)
    try:
        voice = Voice(uncached, models, Path(os.devnull), fail=lambda _: None)
    except UserError as error:
        return failure("voice", error), nothing, nothing
    with closing(voice):
        phrase = voice.render(TEST_PHRASE)  # This one pays for the loading.
        began = time.monotonic()
        line = voice.render(TEST_LINE)
        seconds = time.monotonic() - began
    if voice.problem or not len(line):
        problem = voice.problem or "The voice made no sound. Run the set-up again."
        return failure("voice", problem), line, phrase
    pace = seconds / (len(line) / VOICE_RATE)
    detail = f"{voice.name} renders a second of speech in {pace * 1000:.0f} ms."
    check = Check("voice", "ok", detail, figures={"seconds_per_second": round(pace, 4)})
    if pace > SLOW_VOICE:
        check = _warn(check, "Check the power supply and cooling, or set speech.voice to pyttsx3.")
    return check, line, phrase


def _check_recogniser(settings: SpeechSettings, models: Path, phrase: Samples) -> Check:
    errors: list[UserError] = []
    try:
        recognition = Recognition(settings, models, Faults(errors.append))
    except UserError as error:
        return failure("recogniser", error)
    with closing(recognition):
        began = time.monotonic()
        recognition.load_in_background()
        while recognition.loading:
            time.sleep(0.01)
        loading = time.monotonic() - began
        if not recognition.loaded:
            crashed = "The recogniser crashed while loading. Run the set-up again."
            return failure("recogniser", errors[0] if errors else crashed)
        recognition.expect = Expect(1, {TEST_PHRASE: "scores"}, {}, settings.wake_phrases)
        clip = np.pad(audio.resample(phrase, VOICE_RATE, EAR_RATE), span(1.0))
        slowest, heard = 0.0, False
        for block in np.split(clip, range(BLOCK, len(clip), BLOCK)):
            began = time.monotonic()
            events = recognition.feed(block)
            slowest = max(slowest, time.monotonic() - began)
            heard |= any(isinstance(event, Heard) for event in events)
    check = Check("recogniser", "ok", f"{recognition.name} loads in {loading:.1f} s.")
    if not len(phrase):
        return _warn(check, "Mend the voice, which speaks the phrase that tests recognition.")
    check = replace(
        check,
        detail=f"{check.detail} It {'knew' if heard else 'missed'} a test phrase "
        f"in {slowest * 1000:.0f} ms.",
        figures={"load_seconds": round(loading, 2), "recognition_seconds": round(slowest, 3)},
    )
    if not heard:
        return _warn(check, "Check that its model is English, or try the other speech.recogniser.")
    if slowest > SLOW_RECOGNITION_SECONDS:
        return _warn(check, "Answers will lag. Check the power supply and the cooling.")
    return check


def _check_devices(settings: SpeechSettings, line: Samples, data: Path | None) -> Iterator[Check]:
    with ExitStack() as stack:
        speaker = stack.enter_context(closing(Device("speaker", settings.speaker, data)))
        microphone = stack.enter_context(closing(Device("microphone", settings.microphone, data)))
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
                seconds += len(samples) / VOICE_RATE + 0.5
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
            yield Check("speaker", "ok", f"{about[speaker]} It played a chime.")
        else:
            yield failure("speaker", speaker.problem)
        yield from _check_mixers(speaker, microphone)
        if not form or room is None:
            yield failure("microphone", microphone.problem)
            return
        yield judge_microphone(about[microphone], room)
        if output and len(line) and room.any():
            yield _judge_echo(guard, settings)


def _check_mixers(*devices: Device) -> Iterator[Check]:
    """Nothing where a sound server keeps the levels."""
    cards = {d.kind: d.format.card for d in devices if d.format and d.format.card is not None}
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
        f"Unmute the {kind} and turn it up (alsamixer -c {cards[kind]}, then F5)."
        for kind, controls in found.items()
        if any(control.low or control.muted for control in controls)
    ]
    yield Check("mixer", "warn" if cures else "ok", detail, " ".join(cures))


def _listen(microphone: Microphone, form: Format, guard: EchoGuard, seconds: float) -> Samples:
    """Studies the echo for that long, and returns what the room sounds like afterwards."""
    chunks, length = [], 0
    while length < span(seconds + LISTEN_SECONDS):
        chunk = microphone.read(form, span(0.1))
        guard.process(chunk.samples, chunk.start)
        chunks.append(chunk.samples)
        length += len(chunk.samples)
    return np.concatenate(chunks)[-span(LISTEN_SECONDS) :]


def judge_microphone(description: str, room: Samples) -> Check:
    if not room.any():
        cure = "Unmute it (alsamixer, then F4), or speak up: some microphones mute a quiet room."
        return Check("microphone", "warn", f"{description} It gave only zeros.", cure)
    noise, level = map(audio.power_db, np.percentile(audio.frame_powers(room, BLOCK), (15, 97)))
    detail = f"{description} Level {level:.0f} dBFS, noise {noise:.0f} dBFS."
    figures = {"level_dbfs": round(level, 1), "noise_dbfs": round(noise, 1)}
    check = Check("microphone", "ok", detail, figures=figures)
    if np.mean(np.abs(room) > 0.98) > CLIPPING:
        return _warn(check, "It clips. Turn its gain down (alsamixer, then F4).")
    if level < FAINT_DB:
        return _warn(check, "If you spoke, move it closer or turn it up (alsamixer, then F4).")
    if noise > NOISY_DB:
        return _warn(check, "That is noisy. Move it away from fans and music, or turn it down.")
    return check


def _judge_echo(guard: EchoGuard, settings: SpeechSettings) -> Check:
    detail, figures = "The microphone doesn't pick up the speaker.", {}
    if guard.delay is not None:
        figures = {"delay_seconds": round(guard.delay / EAR_RATE, 3)}
        detail = f"The microphone hears the speaker {guard.delay * 1000 // EAR_RATE} ms later."
    if guard.interruptible:
        return Check("echo", "ok", f"{detail} Guests can interrupt the host.", figures=figures)
    check = Check("echo", "ok", f"{detail} The host will take turns.", figures=figures)
    if settings.interrupting:
        return _warn(check, "For interrupting, turn the speaker down or move it further away.")
    return check


def _describe(device: Device) -> str:
    if not (form := device.format):
        return ""
    others = [name for name in device.names() if name != form.name]
    also = f" (also here: {'; '.join(others)})" if others else ""
    return f"'{form.name}', {form.rate} Hz, {form.channels} ch{also}."


def _warn(check: Check, cure: str) -> Check:
    return replace(check, status="warn", cure=cure)
