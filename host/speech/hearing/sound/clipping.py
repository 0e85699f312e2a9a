"""Mends the peaks that a cheap microphone flattens when people shout their answers."""

import numpy as np

from host.speech.hearing.recognisers.recogniser import Samples

FLAT_SHARE = 0.98  # This is of the peak, since resampling or gain may put the ceiling anywhere.
FEWEST_FLAT_SAMPLES = 20
MOST_ARCH_CEILINGS = 3.0


def declipped(samples: Samples) -> Samples:
    """Puts an arch on each flat top, as steep as the wave that runs into it."""
    ceiling = np.abs(samples).max()
    flat = np.abs(samples) > ceiling * FLAT_SHARE
    if flat.sum() < FEWEST_FLAT_SAMPLES:
        return samples
    mended, slopes = samples.copy(), np.abs(np.diff(samples))
    for start, end in np.flatnonzero(np.diff(flat, prepend=False, append=False)).reshape(-1, 2):
        if end - start < 2 or start < 2 or end > len(samples) - 2:
            continue
        slope = (slopes[start - 2 : start].sum() + slopes[end - 1 : end + 1].sum()) / 4
        along, width = np.arange(1, end - start + 1), end - start + 1
        arch = np.minimum(slope * along * (width - along) / width, MOST_ARCH_CEILINGS * ceiling)
        mended[start:end] += np.sign(samples[start:end]) * arch
    mended *= ceiling / np.abs(mended).max()
    return mended
