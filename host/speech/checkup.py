"""The doctor's checks of sound and speech. They use the same parts as a game does."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Cue, Expect, Heard
from host.speech import audio
from host.speech.audio import BLOCK, EAR_RATE, VOICE_RATE, Samples, span
from host.speech.checks import Check, check_mixers, failure, judge_echo, warn
from host.speech.devices.device import Device, DeviceLost
from host.speech.devices.microphone import Microphone
from host.speech.devices.playback import Piece, Playback
from host.speech.devices.streams import Format
from host.speech.echo import EchoGuard
from host.speech.echo.played import Played
from host.speech.faults import Faults
from host.speech.listening.recognition import Recognition
from host.speech.settings import SpeechSettings
from host.speech.synthesis.chimes import chime_samples
from host.speech.synthesis.voice import Voice

__all__ = ["Check", "check_sound", "judge_microphone"]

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
        check = warn(check, "Check the power supply and cooling, or set speech.voice to pyttsx3.")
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
        return warn(check, "Mend the voice, which speaks the phrase that tests recognition.")
    check = replace(
        check,
        detail=f"{check.detail} It {'knew' if heard else 'missed'} a test phrase "
        f"in {slowest * 1000:.0f} ms.",
        figures={"load_seconds": round(loading, 2), "recognition_seconds": round(slowest, 3)},
    )
    if not heard:
        return warn(check, "Check that its model is English, or try the other speech.recogniser.")
    if slowest > SLOW_RECOGNITION_SECONDS:
        return warn(check, "Answers will lag. Check the power supply and the cooling.")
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
        yield from check_mixers(speaker, microphone)
        if not form or room is None:
            yield failure("microphone", microphone.problem)
            return
        yield judge_microphone(about[microphone], room)
        if output and len(line) and room.any():
            yield judge_echo(guard)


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
        return warn(check, "It clips. Turn its gain down (alsamixer, then F4).")
    if level < FAINT_DB:
        return warn(check, "If you spoke, move it closer or turn it up (alsamixer, then F4).")
    if noise > NOISY_DB:
        return warn(check, "That is noisy. Move it away from fans and music, or turn it down.")
    return check


def _describe(device: Device) -> str:
    if not (form := device.format):
        return ""
    others = [name for name in device.names() if name != form.name]
    also = f" (also here: {'; '.join(others)})" if others else ""
    return f"'{form.name}', {form.rate} Hz, {form.channels} ch{also}."
