"""Takes the host's own tunes out of what is heard, so that the ears can stay open under them.

A tune is a few pure tones, and a voice is spread over thousands of pitches. Notching out the ones
that have just been played needs neither the echo's delay nor a canceller that works.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from host.speech.audio import EAR_RATE, Samples, gain
from host.speech.synthesis.chimes import LISTEN_HZ

TAPS = 1024
DEPTH_DB = 26.0  # Each pitch is turned down until it is this far under the loudest.
NOTCH_TAPS, NOTCH_RADIUS = 160, 0.96


def filter_against(tones: Samples) -> Samples:
    """A filter that takes out the pitches in that sound. Being of minimum phase, it is prompt."""
    frames = sliding_window_view(tones, TAPS)[:: TAPS // 4] * np.hanning(TAPS)
    strength = np.abs(np.fft.rfft(frames, 2 * TAPS)).max(axis=0)
    allowed = strength.max() * gain(-DEPTH_DB) + 1e-9
    cepstrum = np.fft.irfft(-np.log(np.maximum(strength / allowed, 1)))[:TAPS]
    cepstrum[1:] *= 2
    return np.fft.irfft(np.exp(np.fft.rfft(cepstrum, 2 * TAPS)))[:TAPS].astype(np.float32)


def _notch(hertz: float) -> Samples:
    """Takes out about 300 Hz around that pitch, and adds no delay."""
    steps = np.arange(NOTCH_TAPS)
    turn = 2 * np.pi * hertz / EAR_RATE
    ringing = NOTCH_RADIUS**steps * np.sin(turn * (steps + 1)) / np.sin(turn)
    once = NOTCH_RADIUS * np.convolve([1, -2 * np.cos(turn), 1], ringing)
    return np.convolve(once, once).astype(np.float32)


PING_FILTER = _notch(LISTEN_HZ)
