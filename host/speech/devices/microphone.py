"""The microphone's audio, whatever its format, as mono at EAR_RATE and placed in time."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import soxr

from host.speech.audio import BLOCK_SAMPLES, EAR_RATE, Samples, from_pcm, span
from host.speech.devices.device import Device
from host.speech.devices.streams import Format

log = logging.getLogger(__name__)

RECORDING_CHUNK_SAMPLES = span(0.1)


class Chunk(NamedTuple):
    samples: Samples
    start: int  # In samples on the monotonic clock, like the moments in `echo/played.py`.
    after_gap: bool
    all_zeros: bool


class Microphone:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._warned = False
        self._format: Format | None = None
        self._next_block = self._dropouts = 0

    def record(self, form: Format, seconds: float) -> Iterator[Chunk]:
        """Reads until it has at least that much audio. Raises DeviceLost."""
        samples_left = span(seconds)
        while samples_left > 0:
            yield (chunk := self.read(form, RECORDING_CHUNK_SAMPLES))
            samples_left -= len(chunk.samples)

    def read(self, form: Format, samples_wanted: int) -> Chunk:
        """Waits for about that much, and returns all there is. Raises DeviceLost."""
        pcm, at = self._device.call("read", max(1, -(-samples_wanted // BLOCK_SAMPLES)))
        fresh = form is not self._format
        gap = fresh or (at.block, at.dropouts) != (self._next_block, self._dropouts)
        if gap:
            if not (fresh or self._warned):
                self._warned = True
                log.warning("Listening fell behind, so some old audio was dropped.")
            # The better qualities hold back twice as much audio, for a band that no model uses.
            self._resampler = soxr.ResampleStream(form.rate, EAR_RATE, 1, quality="LQ")
            self._spare: Samples = np.zeros(0, np.float32)
            self._offset = (at.block - 1) * BLOCK_SAMPLES  # A block is stamped when it is complete.
        self._device.dropouts = at.dropouts
        raw = from_pcm(pcm, form.channels)
        self._format, self._dropouts = form, at.dropouts
        self._next_block = at.block + len(raw) // form.block_frames
        samples = np.concatenate((self._spare, self._resampler.resample_chunk(raw)))
        whole = len(samples) - len(samples) % BLOCK_SAMPLES  # The canceller takes whole blocks.
        start = round(at.origin * EAR_RATE) + self._offset
        self._spare, self._offset = samples[whole:], self._offset + whole
        if tap := self._device.tap:
            tap(samples[:whole])
        return Chunk(samples[:whole], start, gap, not raw.any())
