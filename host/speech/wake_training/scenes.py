"""Turns a clean synthetic take into what a microphone might hear at a party."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from host.speech.audio import gain, loudness_db, resample
from host.speech.hearing.recognisers.recogniser import RATE, Samples


class Spread:
    """The ranges that scenes are drawn from."""

    SIZE = 0.84, 1.18  # Of the speaker: it moves pitch, formants and pace together.
    TONE_DB = 5.0  # The microphone's and the voice's colour, in each of a few bands.
    ECHO_SECONDS = 0.15, 0.6
    DIRECT_DB = 0.0, 12.0  # Over the echo.
    OVER_HISS_DB = 10.0, 55.0
    OVER_TALK_DB = 4.0, 20.0
    LEVEL_DB = -38.0, -14.0


class Share:
    """How many scenes have each thing."""

    ECHO = 0.5
    TALK_BEFORE = 0.25
    TALK_AFTER = 0.35
    HISS, ONE_TALKER = 0.2, 0.45  # The rest have a crowd.


class Scenery:
    def __init__(self, talk: Sequence[Samples], background: Samples, rng: Generator) -> None:
        """`talk` is synthetic. `background` is recorded, and may be empty."""
        self._rng = rng
        self._talk = [self._voiced(take)[0] for take in talk]
        self._noises = [np.concatenate(self._talk)]
        if len(background):
            self._noises += [background] * 2

    def ending_at(self, take: Samples, end: int, length: int) -> Samples:
        """A scene of that length, in which the take's last sound is at sample `end`."""
        rng, scene = self._rng, np.zeros(length, np.float32)
        voice, spoken = self._voiced(take)
        _add(scene, voice, end - spoken)
        if rng.random() < Share.TALK_BEFORE:
            other = self._any_talk()
            _add(scene, other, end - spoken - len(other) - int(rng.integers(RATE // 5)))
        if rng.random() < Share.TALK_AFTER:
            _add(scene, self._any_talk(), end + int(rng.integers(RATE // 5)))
        return self._in_a_room(scene)

    def other_talk(self) -> Samples:
        gaps = self._rng.choice([RATE // 20, RATE // 3, RATE], size=2)
        parts = [np.pad(self._any_talk(), (gap, RATE // 8)) for gap in gaps]
        return self._in_a_room(np.concatenate(parts))

    def _any_talk(self) -> Samples:
        return self._talk[self._rng.integers(len(self._talk))]

    def _voiced(self, take: Samples) -> tuple[Samples, int]:
        """Another speaker in another room, at 0 dB, and its length without the echo."""
        rng = self._rng
        voice = resample(take, RATE, int(round(RATE * rng.uniform(*Spread.SIZE), -2)))
        response = self._echo() if rng.random() < Share.ECHO else np.ones(1)
        heard = self._coloured(voice, response)
        return heard * gain(-loudness_db(heard, RATE)), len(voice)

    def _echo(self) -> np.ndarray:
        seconds = self._rng.uniform(*Spread.ECHO_SECONDS)
        dying = np.geomspace(1, 1e-3, int(seconds * RATE))
        response: np.ndarray = self._rng.standard_normal(len(dying)) * dying
        response *= gain(-self._rng.uniform(*Spread.DIRECT_DB)) / np.linalg.norm(response)
        response[0] = 1
        return response

    def _coloured(self, samples: np.ndarray, response: np.ndarray) -> Samples:
        length = len(samples) + len(response) - 1
        size = 1 << length.bit_length()
        spectrum = np.fft.rfft(samples, size) * np.fft.rfft(response, size)
        bands = 10 ** (self._rng.normal(0, Spread.TONE_DB, 8) / 20)
        spectrum *= np.interp(np.arange(len(spectrum)), np.linspace(0, 1, 8) ** 2 * size / 2, bands)
        return np.fft.irfft(spectrum, size)[:length].astype(np.float32)

    def _in_a_room(self, voices: Samples) -> Samples:
        rng, kind = self._rng, self._rng.random()
        if kind < Share.HISS:
            hiss = rng.standard_normal(len(voices))
            noise = self._coloured(hiss, rng.uniform(0, 0.98) ** np.arange(100))[: len(voices)]
            margin = rng.uniform(*Spread.OVER_HISS_DB)
        else:
            talkers = 1 if kind < Share.HISS + Share.ONE_TALKER else rng.integers(3, 9)
            noise = np.sum([self._stretch(len(voices)) for _ in range(talkers)], axis=0)
            margin = rng.uniform(*Spread.OVER_TALK_DB)
        mixed: Samples = voices + noise * (gain(-margin) / (float(noise.std()) + 1e-9))
        return mixed * gain(rng.uniform(*Spread.LEVEL_DB))

    def _stretch(self, length: int) -> Samples:
        noise = self._noises[self._rng.integers(len(self._noises))]
        return noise.take(np.arange(length) + self._rng.integers(len(noise)), mode="wrap")


def _add(scene: Samples, sound: Samples, start: int) -> None:
    """Whatever falls outside the scene is cut off."""
    room = scene[max(0, start) :]
    part = sound[max(0, -start) :][: len(room)]
    room[: len(part)] += part
