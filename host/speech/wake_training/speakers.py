"""Synthetic speakers, and what they are given to say."""

import io
import re
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.random import Generator

from host.core.errors import UserError
from host.core.text import fold
from host.speech.audio import frame_powers, from_pcm, resample
from host.speech.hearing.recognisers.recogniser import RATE, Samples
from host.speech.synthesis.engines import Piper

ACCENTS = (
    *("en-us", "en-us", "en-us", "en-us-nyc", "en-029"),
    *("en-gb", "en-gb-x-rp", "en-gb-scotland", "en-gb-x-gbclan", "en-gb-x-gbcwmd"),
)
TIMBRES = (
    *("m1", "m2", "m3", "m4", "m5", "m6", "m7", "f1", "f2", "f3", "f4", "f5"),
    *("klatt", "klatt2", "klatt3", "klatt4"),
)
WORDS_A_MINUTE, PITCHES = (120, 200), (25, 80)
ESPEAK_TAKES, PIPER_TAKES = 150, 30  # Piper is slow, and a model has only one voice.
SMALL_WORDS, SMALL_WORD_SHARE = 50, 0.5  # The first words of words.txt make up much of any talk.
TALK_WORDS = (1, 2, 2, 3, 5, 8, 10)
PAUSING_SHARE = 0.25  # These takes keep their commas.
RHYME_SHARE = 0.25
TRIM_SAMPLES, TRIM_POWER_RATIO = RATE // 50, 1000
ONSETS = ("b", "d", "f", "g", "k", "l", "m", "n", "p", "r", "s", "t", "w", "sh", "th")


class SyntheticSpeaker(NamedTuple):
    say: Callable[[str, Generator], Samples]  # It never says a thing the same way twice.
    takes: int  # How many times it says each phrase.


def espeak_speaker() -> SyntheticSpeaker:
    def say(text: str, rng: Generator) -> Samples:
        voice = f"{rng.choice(ACCENTS)}+{rng.choice(TIMBRES)}"
        style = ["-s", str(rng.integers(*WORDS_A_MINUTE)), "-p", str(rng.integers(*PITCHES))]
        command = ["espeak-ng", "-v", voice, *style, "--stdin", "--stdout"]
        try:
            wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            raise UserError("Training needs eSpeak NG. Run: sudo apt install espeak-ng") from None
        samples, rate = soundfile.read(io.BytesIO(wav.stdout), dtype="float32")
        return _trimmed(resample(samples, rate, RATE))

    return SyntheticSpeaker(say, ESPEAK_TAKES)


def piper_speaker(model: Path) -> SyntheticSpeaker:
    voice = Piper(model)

    def say(text: str, _: Generator) -> Samples:
        pcm, rate = voice.render(text)
        return _trimmed(resample(from_pcm(pcm), rate, RATE))

    return SyntheticSpeaker(say, PIPER_TAKES)


def intoned(words: str, rng: Generator) -> str:
    """People pause at a comma only some of the time, but a synthetic voice always does."""
    said = words if rng.random() < PAUSING_SHARE else words.replace(",", "")
    return said + str(rng.choice(list(".,?!")))


def small_talk(rng: Generator) -> str:
    """Strings words together at random, which gives more kinds of sound than sentences would."""
    return " ".join(_word(rng) for _ in range(rng.choice(TALK_WORDS)))


def near_miss(phrase: str, rng: Generator) -> str:
    """Gives part of the phrase among other words, or a rhyme: "the host", "hey toast"."""
    words = fold(phrase).split()
    at = int(rng.integers(len(words)))
    if len(words) == 1:  # One new sound in a long word is more likely an accent.
        half, word = len(words[0]) // 2, words[0]
        keeps_start, other = rng.random() < 1 / 2, _word(rng)
        return f"{word[:half]} {other}" if keeps_start else f"{other} {word[half:]}"
    rhyme = re.sub("^[^aeiou]*", str(rng.choice(ONSETS)), words[at])
    other = rhyme if len(words) == 2 and rng.random() < RHYME_SHARE else _word(rng)
    if other == words[at]:
        return near_miss(phrase, rng)
    return " ".join([*words[:at], other, *words[at + 1 :]])


def _word(rng: Generator) -> str:
    words = _words()
    return words[rng.integers(SMALL_WORDS if rng.random() < SMALL_WORD_SHARE else len(words))]


@cache
def _words() -> list[str]:
    return Path(__file__).with_name("words.txt").read_text(encoding="utf-8").split()


def _trimmed(samples: Samples) -> Samples:
    if not samples.any():
        return samples[:0]
    powers = frame_powers(samples, TRIM_SAMPLES)
    sounding = np.flatnonzero(powers >= powers.max() / TRIM_POWER_RATIO)
    return samples[sounding[0] * TRIM_SAMPLES : (sounding[-1] + 1) * TRIM_SAMPLES]
