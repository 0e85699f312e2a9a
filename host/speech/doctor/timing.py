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
from host.speech.devices.streams import BUFFER_SECONDS
from host.speech.doctor.checks import Check, failure, warn
from host.speech.faults import Faults
from host.speech.findings import finding
from host.speech.listening.recognition import Recognition
from host.speech.settings import SpeechSettings
from host.speech.synthesis.voice import Voice
from host.speech.wording import label

SLOW_RECOGNITION_SECONDS = 0.6
SLOW_REPLY_SECONDS = 1.0
SLOW_VOICE_RATIO = 1.0  # Seconds of rendering for each second of speech.
TRIES = 5
LOAD_POLL_SECONDS = 0.01
LEAD_SAMPLES, TAIL_SAMPLES = span(0.5), span(1.5)  # The silence around the test phrase.


class VoiceTiming(NamedTuple):
    """What the voice made of the test's texts. The samples are empty if it failed."""

    check: Check
    line: Samples = audio.silence(0)
    phrase: Samples = audio.silence(0)
    reply_seconds: float = 0.0  # How long a short reply took to render.


def time_voice(settings: SpeechSettings, models: Path) -> VoiceTiming:
    uncached = replace(settings, cache_megabytes=0)
    try:
        voice = Voice(uncached, models, Path(os.devnull), Faults(lambda _: None))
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
        problem = voice.problem or finding("no_sound")
        return VoiceTiming(failure("voice", problem), line, phrase)
    pace = seconds / (len(line) / VOICE_RATE)
    detail = finding("voice_pace", name=voice.name, milliseconds=round(pace * 1000))
    check = Check("voice", "ok", detail, figures={"seconds_per_second": round(pace, 4)})
    if pace > SLOW_VOICE_RATIO:
        check = warn(check, finding("cure_slow_voice"))
    return VoiceTiming(check, line, phrase, reply_seconds)


def time_hearing(settings: SpeechSettings, models: Path, voice: VoiceTiming) -> list[Check]:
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
            time.sleep(LOAD_POLL_SECONDS)
        loading = time.monotonic() - began
        if not recognition.loaded:
            return [failure("recogniser", errors[0] if errors else finding("crashed"))]
        loads = finding("loads", name=recognition.name, seconds=f"{loading:.1f}")
        if not len(voice.phrase):
            return [Check("recogniser", "warn", loads, finding("cure_no_phrase"))]
        phrase, tries = audio.resample(voice.phrase, VOICE_RATE, EAR_RATE), []
        answers = {label("test_phrase"): "it"}
        for token in range(TRIES):
            recognition.expect = Expect(token, answers, {}, settings.wake_phrases)
            tries.append(_hear(recognition, phrase))
    slowest = median(seconds for seconds, _ in tries)
    waits = [wait for _, wait in tries if wait is not None]
    outcome = "knew_phrase" if waits else "missed_phrase"
    detail = finding(outcome, loads=loads, milliseconds=round(slowest * 1000))
    figures = {"load_seconds": round(loading, 2), "recognition_seconds": round(slowest, 3)}
    check = Check("recogniser", "ok", detail, figures=figures)
    if not waits:
        return [warn(check, finding("cure_missed_phrase"))]
    if slowest > SLOW_RECOGNITION_SECONDS:
        check = warn(check, finding("cure_lagging"))
    return [check, _reply(median(waits), voice.reply_seconds)]


def _hear(recognition: Recognition, phrase: Samples) -> tuple[float, float | None]:
    """How many seconds the slowest block took, and how long after its end the phrase was heard.

    Nothing sleeps. Each block is counted as starting once it has arrived and the last is done.
    """
    clip = np.pad(phrase, (LEAD_SAMPLES, TAIL_SAMPLES))
    ends = (LEAD_SAMPLES + len(phrase)) / EAR_RATE
    clock, slowest, wait = 0.0, 0.0, None
    for start in range(0, len(clip) - BLOCK_SAMPLES, BLOCK_SAMPLES):
        began = time.monotonic()
        events = recognition.feed(clip[start : start + BLOCK_SAMPLES], after_gap=not start)
        seconds = time.monotonic() - began
        clock = max(clock, (start + BLOCK_SAMPLES) / EAR_RATE) + seconds
        slowest = max(slowest, seconds)
        if wait is None and any(isinstance(event, Heard) for event in events):
            wait = max(clock - ends, 0.0)
    return slowest, wait


def _reply(hearing_seconds: float, rendering_seconds: float) -> Check:
    gap = hearing_seconds + sum(BUFFER_SECONDS.values())
    fresh = gap + rendering_seconds
    detail = finding("reply_gap", gap=round(gap * 1000), fresh=round(fresh * 1000))
    figures = {"gap_seconds": round(gap, 3), "unrendered_gap_seconds": round(fresh, 3)}
    check = Check("reply", "ok", detail, figures=figures)
    return warn(check, finding("cure_lagging")) if gap > SLOW_REPLY_SECONDS else check
