"""Looks for the waveform of what was played in what was heard."""

from typing import NamedTuple

import numpy as np

from host.speech.audio import Samples


class Likeness(NamedTuple):
    delay: int  # In samples, at the best match.
    clarity: float  # How far that match stands out from all other delays, in deviations.
    share: float  # Correlation at that delay, from 0 to 1: how much of the sound it explains.


def likeness(heard: Samples, played: Samples) -> Likeness:
    """Both end at the same moment. `played` starts earlier, by the longest delay to consider."""
    longest = len(played) - len(heard)
    size = 1 << (len(played) - 1).bit_length()
    # Taking differences lifts the treble. The bass of any two voices is much alike.
    heard, played = np.diff(heard), np.diff(played)
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    strength = np.abs(cross)
    # With every frequency given equal weight, an echo is one sharp peak even under babble.
    sharp = np.abs(np.fft.irfft(cross / (strength + strength.mean() * 0.05 + 1e-12))[: longest + 1])
    best = int(sharp.argmax())
    clarity = sharp[best] / (np.sqrt(np.square(sharp).mean()) + 1e-12)
    aligned = played[best : best + len(heard)]
    share = abs(aligned @ heard) / (np.sqrt((aligned @ aligned) * (heard @ heard)) + 1e-12)
    return Likeness(longest - best, float(clarity), float(share))
