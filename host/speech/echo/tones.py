"""Takes the host's own tunes out of what is heard, so that the ears can stay open under them.

A tune is a few pure tones, and a voice is spread over thousands of pitches. Notching out the ones
that have just been played needs neither the echo's delay nor a canceller that works.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from host.speech.audio import Samples, gain

TAPS = 1024
DEPTH_DB = 26.0  # Each pitch is turned down until it is this far under the loudest.


def filter_against(tones: Samples) -> Samples:
    """It is of minimum phase, so it adds no delay."""
    frames = sliding_window_view(tones, TAPS)[:: TAPS // 4] * np.hanning(TAPS)
    strength = np.abs(np.fft.rfft(frames, 2 * TAPS)).max(axis=0)
    allowed = strength.max() * gain(-DEPTH_DB) + 1e-9
    cepstrum = np.fft.irfft(-np.log(np.maximum(strength / allowed, 1)))[:TAPS]
    cepstrum[1:] *= 2
    return np.fft.irfft(np.exp(np.fft.rfft(cepstrum, 2 * TAPS)))[:TAPS].astype(np.float32)
