"""A guest for tests to speak as, with nothing to download.

No single espeak-ng voice is clear on every word, so each phrase is said in the voice that
Moonshine hears best. That suits tests of the game, and would flatter a test of accuracy.
"""

import hashlib
import io
import os
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.recognisers.grammar import grammar_for
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.settings import SpeechSettings

VOICES = ("en-gb", "en-us", "en-us+m3", "en-gb-x-rp", "en-us+f3", "en-029", "en-gb+f2")
SPEEDS = (150, 175, 125)
CLEAR_ENOUGH = -2.0
PEAK = 0.5
CLIPS = Path(__file__).parents[1] / ".guest_cache"


@cache
def speak(text):
    """Float32 mono at 16 kHz, from the first sound of the phrase to its last."""
    # Choosing a take is slow, so it is kept on disk until this file changes.
    key = hashlib.sha256(Path(__file__).read_bytes() + text.encode()).hexdigest()
    clip = CLIPS / f"{key}.npy"
    if not clip.exists():
        CLIPS.mkdir(exist_ok=True)
        draft = CLIPS / f"{os.getpid()}-{key}.npy"  # Another test may be reading the clip.
        np.save(draft, _clearest(text))
        draft.replace(clip)
    return np.load(clip)


def _clearest(text):
    takes = []
    for speed in SPEEDS:
        for voice in VOICES:
            samples = espeak(text, voice, speed)
            takes.append((_clarity(samples, text), samples))
            if takes[-1][0] > CLEAR_ENOUGH:
                return samples
    return max(takes, key=lambda take: take[0])[1]


def espeak(text, voice="en-gb", speed=150):
    command = ["espeak-ng", "-v", voice, "-s", str(speed), "--stdin", "--stdout"]
    # A comma would make it pause for longer than people do.
    words = text.replace(",", "").encode()
    wav = subprocess.run(command, input=words, capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    samples = soxr.resample(samples, rate, RATE)
    samples *= PEAK / np.abs(samples).max()
    sounding = np.flatnonzero(np.abs(samples) > PEAK / 200)
    return samples[sounding[0] : sounding[-1] + 1]


def _clarity(samples, text):
    """Its worst score over a few alignments, since a stream may cut it anywhere."""
    grammar = grammar_for({text: text}, {}, ())
    worst = 0.0
    for lead in (4500, 4700, 4900):
        matches = _moonshine().match(np.pad(samples, (lead, RATE // 8)), grammar, amid_talk=False)
        worst = min(worst, max((match.score for match in matches), default=-99))
        if worst < CLEAR_ENOUGH:
            break
    return worst


@cache
def _moonshine():
    return open_recogniser(SpeechSettings(recogniser="moonshine"), Path("no models folder"))
