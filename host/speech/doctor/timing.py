"""Times speech, recognition and the gap before a reply, on this machine. It opens no device."""

import os
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Expect, Heard
from host.speech import audio
from host.speech.audio import BLOCK_SAMPLES, EAR_RATE, VOICE_RATE, Samples, span
from host.speech.devices.streams import Buffers
from host.speech.doctor.checks import Check, failure, warn
from host.speech.faults import Faults
from host.speech.listening.recognition import Recognition
from host.speech.settings import SpeechSettings
from host.speech.synthesis.voice import Voice
from host.speech.wording import label

SLOW_RECOGNITION_SECONDS = 0.6
SLOW_REPLY_SECONDS = 1.0
SLOW_VOICE = 1.0  # Seconds of rendering for each second of speech.
TRIES = 5
LAGGING = "Answers will lag. Check the power supply and the cooling."


class VoiceTiming(NamedTuple):
    """What the voice made of the test's texts. The samples are empty if it failed."""

    check: Check
    line: Samples = audio.silence(0)
    phrase: Samples = audio.silence(0)
    reply_seconds: float = 0.0  # To render a short reply.


def time_voice(settings: SpeechSettings, models: Path) -> VoiceTiming:
    uncached = replace(settings, cache_megabytes=0)
    try:
        voice = Voice(uncached, models, Path(os.devnull), fail=lambda _: None)
    except UserError as error:
        return VoiceTiming(failure("voice", error))
    with closing(voice):
        phrase = voice.render(label("test_phrase"))  # This one pays for the loading.
        began = time.monotonic()
        line = voice.render(label("test_line"))
        seconds = time.monotonic() - began
        voice.render(label("test_reply"))
        reply_seconds = time.monotonic() - began - seconds
    if voice.problem or not len(line):
        problem = voice.problem or "The voice made no sound. Run the set-up again."
        return VoiceTiming(failure("voice", problem), line, phrase)
    pace = seconds / (len(line) / VOICE_RATE)
    detail = f"{voice.name} renders a second of speech in {pace * 1000:.0f} ms."
    check = Check("voice", "ok", detail, figures={"seconds_per_second": round(pace, 4)})
    if pace > SLOW_VOICE:
        check = warn(check, "Check the power supply and cooling, or set speech.voice to pyttsx3.")
    return VoiceTiming(check, line, phrase, reply_seconds)


def time_hearing(settings: SpeechSettings, models: Path, spoken: VoiceTiming) -> list[Check]:
    """The recogniser's check, and the reply's if the test phrase was heard."""
    errors: list[UserError] = []
    try:
        recognition = Recognition(settings, models, Faults(errors.append))
    except UserError as error:
        return [failure("recogniser", error)]
    with closing(recognition):
        began = time.monotonic()
        recognition.load_in_background()
        while recognition.loading:
            time.sleep(0.01)
        loading = time.monotonic() - began
        if not recognition.loaded:
            crashed = "The recogniser crashed while loading. Run the set-up again."
            return [failure("recogniser", errors[0] if errors else crashed)]
        check = Check("recogniser", "ok", f"{recognition.name} loads in {loading:.1f} s.")
        if not len(spoken.phrase):
            return [warn(check, "Mend the voice, which speaks the phrase that tests recognition.")]
        phrase, tries = audio.resample(spoken.phrase, VOICE_RATE, EAR_RATE), []
        for token in range(TRIES):
            recognition.expect = Expect(
                token, {label("test_phrase"): "it"}, {}, settings.wake_phrases
            )
            tries.append(_hear(recognition, phrase))
    slowest = median(seconds for seconds, _ in tries)
    waits = [wait for _, wait in tries if wait is not None]
    check = replace(
        check,
        detail=f"{check.detail} It {'knew' if waits else 'missed'} a test phrase "
        f"in {slowest * 1000:.0f} ms.",
        figures={"load_seconds": round(loading, 2), "recognition_seconds": round(slowest, 3)},
    )
    if not waits:
        return [warn(check, "Check that its model is English, or try the other speech.recogniser.")]
    if slowest > SLOW_RECOGNITION_SECONDS:
        check = warn(check, LAGGING)
    return [check, _reply(median(waits), spoken.reply_seconds)]


def _hear(recognition: Recognition, phrase: Samples) -> tuple[float, float | None]:
    """The longest step's seconds, and those from the phrase's end until it was heard.

    Nothing sleeps. Each block is counted as starting once it has arrived and the last is done.
    """
    clip = np.pad(phrase, (span(0.5), span(1.5)))
    ends = (span(0.5) + len(phrase)) / EAR_RATE
    clock, slowest, wait = 0.0, 0.0, None
    for start in range(0, len(clip) - BLOCK_SAMPLES, BLOCK_SAMPLES):
        began = time.monotonic()
        events = recognition.feed(clip[start : start + BLOCK_SAMPLES], after_gap=not start)
        seconds = time.monotonic() - began
        clock, slowest = (
            max(clock, (start + BLOCK_SAMPLES) / EAR_RATE) + seconds,
            max(slowest, seconds),
        )
        if wait is None and any(isinstance(event, Heard) for event in events):
            wait = max(clock - ends, 0.0)
    return slowest, wait


def _reply(hearing_seconds: float, rendering_seconds: float) -> Check:
    gap = hearing_seconds + Buffers.MICROPHONE + Buffers.SPEAKER
    fresh = gap + rendering_seconds
    detail = (
        f"A reply starts about {gap * 1000:.0f} ms after a keyword, "
        f"or {fresh * 1000:.0f} ms if it wasn't rendered ahead."
    )
    figures = {"gap_seconds": round(gap, 3), "unrendered_gap_seconds": round(fresh, 3)}
    check = Check("reply", "ok", detail, figures=figures)
    return warn(check, LAGGING) if gap > SLOW_REPLY_SECONDS else check
