"""A guest for tests to speak as, with nothing to download.

No single espeak-ng voice is clear on every word, so each phrase is said in the voice that
Moonshine hears best. That suits tests of the game, and would flatter a test of accuracy.

Choosing a take is slow, so takes.tsv lists the choices for the tests' phrases. New ones gather in
.guest_cache/takes.tsv, and may be moved over. Delete a row to have its take chosen again.
"""

import io
import re
import subprocess
from functools import cache
from itertools import product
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
KNOWN_TAKES = Path(__file__).with_name("takes.tsv")  # espeak-ng's release, voice, speed and text.
NEW_TAKES = Path(__file__).parents[1] / ".guest_cache" / "takes.tsv"


@cache
def speak(text):
    """Float32 mono at 16 kHz, from the first sound of the phrase to its last."""
    if not (take := _chosen_before(text)):
        take = _clearest(text)
        NEW_TAKES.parent.mkdir(exist_ok=True)
        with NEW_TAKES.open("a", encoding="utf-8") as file:
            file.write(f"{_release()}\t{take[0]}\t{take[1]}\t{text}\n")
    return espeak(text, *take)


def _chosen_before(text):
    files = (file for file in (KNOWN_TAKES, NEW_TAKES) if file.exists())
    rows = (line.split("\t") for file in files for line in file.read_text("utf-8").splitlines())
    return next((row[1:3] for row in rows if row[::3] == [_release(), text]), None)


@cache
def _release():
    about = subprocess.check_output(["espeak-ng", "--version"], text=True)
    return re.search(r"\d\S*", about)[0]


def _clearest(text):
    clarity = {}
    for speed, voice in product(SPEEDS, VOICES):
        clarity[voice, speed] = _clarity(espeak(text, voice, speed), text)
        if clarity[voice, speed] > CLEAR_ENOUGH:
            break
    return max(clarity, key=clarity.get)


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
