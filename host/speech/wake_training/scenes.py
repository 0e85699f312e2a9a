"""Turns a clean synthetic take into what a microphone might hear at a party."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from host.speech.audio import gain, loudness_db, resample
from host.speech.hearing.recognisers.recogniser import RATE, Samples

# Each scene draws from these ranges.
SPEAKER_SIZES = 0.84, 1.18  # Size moves pitch, formants and pace together.
TONE_DB, TONE_BANDS = 5.0, 8  # The microphone and the voice colour each band by about this much.
ECHO_SECONDS = 0.15, 0.6
OVER_ECHO_DB = 0.0, 12.0
OVER_HISS_DB = 10.0, 55.0
OVER_TALK_DB = 4.0, 20.0
LEVEL_DB = -38.0, -14.0
CROWD_TALKERS = 3, 9
HISS_DULLNESS, HISS_FILTER_SAMPLES = (0.0, 0.98), 100  # From white noise to a rumble.
MOST_GAP_SAMPLES = RATE // 5  # Between the take and any talk beside it.
TALK_GAP_SAMPLES, TALK_TAIL_SAMPLES = (RATE // 20, RATE // 3, RATE), RATE // 8

# These shares of the scenes have each thing. Those with neither hiss nor one talker have a crowd.
ECHO_SHARE, TALK_BEFORE_SHARE, TALK_AFTER_SHARE = 0.5, 0.25, 0.35
HISS_SHARE, ONE_TALKER_SHARE = 0.2, 0.45


class Scenery:
    def __init__(self, talk: Sequence[Samples], background: Samples, rng: Generator) -> None:
        """`talk` is synthetic. `background` is recorded, and may be empty."""
        self._rng = rng
        self._talk = [self._voiced(take)[0] for take in talk]
        self._noises = [np.concatenate(self._talk)]
        if len(background):
            self._noises += [background] * 2

    def ending_at(self, take: Samples, end: int, length: int) -> Samples:
        """Makes a scene of that length, in which the take's last sound is at sample `end`."""
        rng, scene = self._rng, np.zeros(length, np.float32)
        voice, spoken = self._voiced(take)
        _add(scene, voice, end - spoken)
        if rng.random() < TALK_BEFORE_SHARE:
            other = self._any_talk()
            _add(scene, other, end - spoken - len(other) - int(rng.integers(MOST_GAP_SAMPLES)))
        if rng.random() < TALK_AFTER_SHARE:
            _add(scene, self._any_talk(), end + int(rng.integers(MOST_GAP_SAMPLES)))
        return self._in_a_room(scene)

    def other_talk(self) -> Samples:
        gaps = self._rng.choice(TALK_GAP_SAMPLES, size=2)
        parts = [np.pad(self._any_talk(), (gap, TALK_TAIL_SAMPLES)) for gap in gaps]
        return self._in_a_room(np.concatenate(parts))

    def _any_talk(self) -> Samples:
        return self._talk[self._rng.integers(len(self._talk))]

    def _voiced(self, take: Samples) -> tuple[Samples, int]:
        """Gives the take as another speaker in another room, and its length without the echo."""
        rng = self._rng
        voice = resample(take, RATE, int(round(RATE * rng.uniform(*SPEAKER_SIZES), -2)))
        response = self._echo() if rng.random() < ECHO_SHARE else np.ones(1)
        heard = self._coloured(voice, response)
        return heard * gain(-loudness_db(heard, RATE)), len(voice)

    def _echo(self) -> np.ndarray:
        seconds = self._rng.uniform(*ECHO_SECONDS)
        dying = np.geomspace(1, gain(-60), int(seconds * RATE))
        response: np.ndarray = self._rng.standard_normal(len(dying)) * dying
        response *= gain(-self._rng.uniform(*OVER_ECHO_DB)) / np.linalg.norm(response)
        response[0] = 1
        return response

    def _coloured(self, samples: np.ndarray, response: np.ndarray) -> Samples:
        length = len(samples) + len(response) - 1
        size = 1 << length.bit_length()
        spectrum = np.fft.rfft(samples, size) * np.fft.rfft(response, size)
        bands = 10 ** (self._rng.normal(0, TONE_DB, TONE_BANDS) / 20)
        centres = np.linspace(0, 1, TONE_BANDS) ** 2 * size / 2
        spectrum *= np.interp(np.arange(len(spectrum)), centres, bands)
        return np.fft.irfft(spectrum, size)[:length].astype(np.float32)

    def _in_a_room(self, voices: Samples) -> Samples:
        rng, kind = self._rng, self._rng.random()
        if kind < HISS_SHARE:
            hiss = rng.standard_normal(len(voices))
            dulling = rng.uniform(*HISS_DULLNESS) ** np.arange(HISS_FILTER_SAMPLES)
            noise = self._coloured(hiss, dulling)[: len(voices)]
            margin = rng.uniform(*OVER_HISS_DB)
        else:
            talkers = 1 if kind < HISS_SHARE + ONE_TALKER_SHARE else rng.integers(*CROWD_TALKERS)
            noise = np.sum([self._stretch(len(voices)) for _ in range(talkers)], axis=0)
            margin = rng.uniform(*OVER_TALK_DB)
        mixed: Samples = voices + noise * (gain(-margin) / (float(noise.std()) + 1e-9))
        return mixed * gain(rng.uniform(*LEVEL_DB))

    def _stretch(self, length: int) -> Samples:
        noise = self._noises[self._rng.integers(len(self._noises))]
        return noise.take(np.arange(length) + self._rng.integers(len(noise)), mode="wrap")


def _add(scene: Samples, sound: Samples, start: int) -> None:
    """Whatever falls outside the scene is cut off."""
    room = scene[max(0, start) :]
    part = sound[max(0, -start) :][: len(room)]
    room[: len(part)] += part
