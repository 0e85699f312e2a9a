"""Subtracts what was played from what was heard.

Cancellers made for calls, such as WebRTC's, also mute whichever bands still hold echo. That chops
up a guest who talks over the host, and the recogniser then misses them. Subtraction alone harms
nobody's voice. This is a partitioned-block Kalman filter in the frequency domain: it learns the
path from the speaker to the microphone, and the louder everything else is, the less it learns.
"""

import numpy as np
from numpy.typing import NDArray

from host.speech.audio import BLOCK_SAMPLES, Samples

BINS = BLOCK_SAMPLES + 1
REACH_BLOCKS = 16  # This much of the room's response is modelled.
REACH_SAMPLES = REACH_BLOCKS * BLOCK_SAMPLES
STEADINESS = 0.998  # The share of the path that is expected to hold from one block to the next.
PITCHES = np.linspace(0, np.pi, BINS, dtype=np.float32)  # In radians per sample.
FIRST_DOUBT_FADING = 0.6  # Each later part of the response is expected to be this much weaker.
DIVERGED_POWER_RATIO = 4  # If subtracting makes a block this much louder, the path has changed.

# The speaker and the microphone each have a clock, and the two slowly drift apart.
FIRST_DRIFT_GAIN = 0.12  # The share of each measured slide that is believed, at first.
SETTLED_DRIFT_GAIN = 0.005
DRIFT_GAIN_DECAY = 0.997  # For each block that it learns from.
MOST_DRIFT_SAMPLES = 300e-6 * BLOCK_SAMPLES  # In each block.


class Canceller:
    def __init__(self) -> None:
        self._path = np.zeros((REACH_BLOCKS, BINS), np.complex64)
        fading = FIRST_DOUBT_FADING ** np.maximum(np.arange(REACH_BLOCKS, dtype=np.float32) - 2, 0)
        self._doubt = np.outer(fading, np.ones(BINS, np.float32))
        self._played = np.zeros((REACH_BLOCKS, BINS), np.complex64)
        self._previous = self._blank = np.zeros(BLOCK_SAMPLES, np.float32)
        self._others = np.zeros(BINS, np.float32)  # The power of all that is not echo.
        self._drift = 0.0  # Samples per block by which the two devices' clocks part.
        self._drift_gain = FIRST_DRIFT_GAIN
        self._lead = 0.0  # What they have parted by, less the whole samples moved into the path.

    def process(self, heard: Samples, played: Samples, *, learn: bool = True) -> Samples:
        """Takes the same whole number of blocks of each."""
        blocks = zip(
            heard.reshape(-1, BLOCK_SAMPLES), played.reshape(-1, BLOCK_SAMPLES), strict=True
        )
        return np.concatenate([self._subtract(*pair, learn=learn) for pair in blocks])

    def skip(self, samples: int) -> None:
        """Time passes while the host is silent, and the clocks drift on."""
        self._lead += self._drift * samples / BLOCK_SAMPLES
        if whole := round(self._lead):
            taps = np.roll(np.fft.irfft(self._path)[:, :BLOCK_SAMPLES], -whole)
            self._path[:] = np.fft.rfft(taps, 2 * BLOCK_SAMPLES)
            self._lead -= whole

    def _subtract(self, heard: Samples, played: Samples, *, learn: bool) -> Samples:
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate((self._previous, played)))
        self._previous = played
        spectra = self._played * np.exp(1j * self._lead * PITCHES)
        echo = np.fft.irfft((self._path * spectra).sum(axis=0))[BLOCK_SAMPLES:]
        rest = np.asarray(heard - echo, np.float32)
        if learn:
            self._learn(rest, spectra)
        self.skip(BLOCK_SAMPLES)
        return rest if rest @ rest <= DIVERGED_POWER_RATIO * (heard @ heard) else heard

    def _learn(self, rest: Samples, spectra: NDArray[np.complex64]) -> None:
        error = np.fft.rfft(np.concatenate((self._blank, rest)))
        self._others = 0.5 * self._others + 0.5 * np.abs(error) ** 2
        power = np.abs(spectra) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._others + 1e-7)
        taps = np.fft.irfft(step * spectra.conj() * error)
        change = np.fft.rfft(taps[:, :BLOCK_SAMPLES], 2 * BLOCK_SAMPLES)
        self._path += change
        strength = np.abs(self._path) ** 2
        self._doubt *= STEADINESS * (1 - 0.25 * step * power)
        self._doubt += (1 - STEADINESS) * strength
        # The part of the change that only slides the path in time says how the clocks differ.
        slide = (self._path.conj() * change).imag.sum(axis=0) @ PITCHES
        slide /= strength.sum(axis=0) @ PITCHES**2 + 1e-9
        self._drift += self._drift_gain * float(slide)
        self._drift = min(max(self._drift, -MOST_DRIFT_SAMPLES), MOST_DRIFT_SAMPLES)
        self._drift_gain = max(self._drift_gain * DRIFT_GAIN_DECAY, SETTLED_DRIFT_GAIN)
