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
SMALL_WORDS = 50  # That many at the start of words.txt make up half of any talk.
PAUSING = 0.25  # The share of takes that keep their commas.
ONSETS = ("b", "d", "f", "g", "k", "l", "m", "n", "p", "r", "s", "t", "w", "sh", "th")


class Speaker(NamedTuple):
    say: Callable[[str, Generator], Samples]  # Never twice in the same way.
    takes: int  # Of each phrase. A slow speaker with one voice gives fewer.


def espeak_speaker() -> Speaker:
    def say(text: str, rng: Generator) -> Samples:
        voice = f"{rng.choice(ACCENTS)}+{rng.choice(TIMBRES)}"
        style = ["-s", str(rng.integers(120, 200)), "-p", str(rng.integers(25, 80))]
        command = ["espeak-ng", "-v", voice, *style, "--stdin", "--stdout"]
        try:
            wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            raise UserError("Training needs eSpeak NG. Run: sudo apt install espeak-ng") from None
        samples, rate = soundfile.read(io.BytesIO(wav.stdout), dtype="float32")
        return _trimmed(resample(samples, rate, RATE))

    return Speaker(say, takes=150)


def piper_speaker(model: Path, takes: int = 30) -> Speaker:
    voice = Piper(model)

    def say(text: str, _: Generator) -> Samples:
        pcm, rate = voice.render(text)
        return _trimmed(resample(from_pcm(pcm), rate, RATE))

    return Speaker(say, takes)


def intoned(words: str, rng: Generator) -> str:
    """People pause at a comma only some of the time, but a synthetic voice always does."""
    said = words if rng.random() < PAUSING else words.replace(",", "")
    return said + str(rng.choice(list(".,?!")))


def small_talk(rng: Generator) -> str:
    """Words in any order, which gives more kinds of sound than sentences would."""
    return " ".join(_word(rng) for _ in range(rng.choice([1, 2, 2, 3, 5, 8, 10])))


def near_miss(phrase: str, rng: Generator) -> str:
    """Part of the phrase among other words, or a rhyme: "the host", "hey toast"."""
    words = fold(phrase).split()
    at = int(rng.integers(len(words)))
    if len(words) == 1:  # One new sound in a long word is more likely an accent.
        half, word = len(words[0]) // 2, words[0]
        return (
            f"{word[:half]} {_word(rng)}" if rng.random() < 0.5 else f"{_word(rng)} {word[half:]}"
        )
    rhyme = re.sub("^[^aeiou]*", str(rng.choice(ONSETS)), words[at])
    other = rhyme if len(words) == 2 and rng.random() < 0.25 else _word(rng)
    if other == words[at]:
        return near_miss(phrase, rng)
    return " ".join([*words[:at], other, *words[at + 1 :]])


def _word(rng: Generator) -> str:
    words = _words()
    return words[rng.integers(SMALL_WORDS if rng.random() < 0.5 else len(words))]


@cache
def _words() -> list[str]:
    return Path(__file__).with_name("words.txt").read_text(encoding="utf-8").split()


def _trimmed(samples: Samples) -> Samples:
    if not samples.any():
        return samples[:0]
    size = RATE // 50
    powers = frame_powers(samples, size)
    sounding = np.flatnonzero(powers >= powers.max() / 1000)
    return samples[sounding[0] * size : (sounding[-1] + 1) * size]
