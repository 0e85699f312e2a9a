"""Ways to find what was played in what was heard."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from host.speech.audio import BLOCK_SAMPLES, Samples, frame_powers

FRAME_SAMPLES = 512
SPEECH_BINS = slice(4, 130)  # 125 Hz to 4 kHz.
LINGER_SHARE = 0.6  # The share of a sound's power that a living room still holds 16 ms later.
UNMOVED_DB = 2.0
WHITENING_FLOOR = 0.05  # Frequencies weaker than this share of the mean are not lifted fully.


class EchoMatch(NamedTuple):
    delay: int  # In samples, at which the two match best.
    clarity: float  # How far that match stands out from all other delays, in deviations.
    share: float  # Correlation at that delay, from 0 to 1: how much of the sound it explains.


def likeness(heard: Samples, played: Samples) -> EchoMatch:
    """Matches two waveforms that end together. `played` starts earlier by the longest delay."""
    longest = len(played) - len(heard)
    size = 1 << (len(played) - 1).bit_length()
    # Taking differences lifts the treble. The bass of any two voices is much alike.
    heard, played = np.diff(heard), np.diff(played)
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    strength = np.abs(cross)
    # With every frequency given equal weight, an echo is one sharp peak even under babble.
    whitened = cross / (strength + strength.mean() * WHITENING_FLOOR + 1e-12)
    sharp = np.abs(np.fft.irfft(whitened)[: longest + 1])
    best = int(sharp.argmax())
    clarity = sharp[best] / (np.sqrt(np.square(sharp).mean()) + 1e-12)
    aligned = played[best : best + len(heard)]
    share = abs(aligned @ heard) / (np.sqrt((aligned @ aligned) * (heard @ heard)) + 1e-12)
    return EchoMatch(longest - best, float(clarity), float(share))


def resemblance(heard: Samples, played: Samples) -> float:
    """The correlation of the spectrograms of two aligned stretches.

    Reverberation scrambles a waveform, but keeps the rhythm and the pitch that this compares.
    """
    ours, theirs = _spectrogram(heard), _spectrogram(played)
    for frame in range(1, len(theirs)):
        theirs[frame] += LINGER_SHARE * theirs[frame - 1]
    ours, theirs = (np.sqrt(powers).ravel() for powers in (ours, theirs))
    ours, theirs = ours - ours.mean(), theirs - theirs.mean()
    return float(ours @ theirs / (np.sqrt((ours @ ours) * (theirs @ theirs)) + 1e-12))


def unmoved_by(played: Samples, heard: Samples) -> bool:
    """Whether what was heard is no louder on the played syllables than between them."""
    powers = frame_powers(heard, BLOCK_SAMPLES)[frame_powers(played, BLOCK_SAMPLES).argsort()]
    quarter = len(powers) // 4
    between, on = np.median(powers[:quarter]), np.median(powers[-quarter:])
    return bool(on <= between * 10 ** (UNMOVED_DB / 10))


def _spectrogram(samples: Samples) -> Samples:
    frames = sliding_window_view(np.diff(samples), FRAME_SAMPLES)[:: FRAME_SAMPLES // 2]
    spectra = np.fft.rfft(frames * np.hanning(FRAME_SAMPLES))
    return np.asarray(np.abs(spectra[:, SPEECH_BINS]) ** 2, np.float32)
