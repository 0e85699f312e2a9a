"""Mono float samples: their rates, their loudness, and the trip to and from 16-bit PCM."""

import numpy as np
import soxr
from numpy.typing import NDArray

from host.speech.devices.streams import BLOCKS_PER_SECOND

Samples = NDArray[np.float32]

VOICE_RATE = 22_050  # In Hz, for all that is played, until it reaches the device.
EAR_RATE = 16_000  # In Hz, for all that is heard.
BLOCK_SAMPLES = EAR_RATE // BLOCKS_PER_SECOND

LOUDNESS_DB = -17.0  # Voices, names and chimes are all brought to this, at full volume.
MOST_BOOST_DB = 36.0  # Beyond this, a faint recording is only hiss.
PAUSE_POWER_RATIO = 100  # A frame this many times weaker than the loudest is a pause.
SILENCE_POWER_RATIO = 30_000  # Frames this many times weaker are trimmed from either end.
TRIM_FRAMES_PER_SECOND = 200
FADE_SAMPLES = 50
LIMITER_KNEE, LIMITER_CEILING = 0.7, 0.95  # Shares of full scale.


def from_pcm(pcm: bytes, channels: int = 1) -> Samples:
    samples: Samples = np.frombuffer(pcm, "<i2") * np.float32(1 / 32768)
    return samples if channels == 1 else samples.reshape(-1, channels).mean(axis=1)


def to_pcm(samples: Samples, channels: int = 1) -> bytes:
    whole = (samples * 32768).round().clip(-32768, 32767).astype("<i2")
    return whole.repeat(channels).tobytes()


def resample(samples: Samples, rate: int, new_rate: int) -> Samples:
    return np.asarray(samples if rate == new_rate else soxr.resample(samples, rate, new_rate))


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * VOICE_RATE), np.float32)


def span(seconds: float) -> int:
    """How many samples of heard audio last that long."""
    return round(seconds * EAR_RATE)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def level_db(samples: Samples) -> float:
    return power_db(float(np.square(samples).mean()) if len(samples) else 0.0)


def power_db(power: float) -> float:
    return 10 * float(np.log10(power + 1e-12))


def frame_powers(samples: Samples, size: int) -> Samples:
    padded = np.pad(samples, (0, -len(samples) % size))
    return np.asarray(np.square(padded).reshape(-1, size).mean(axis=1))


def loudness_db(samples: Samples, rate: int) -> float:
    """The level of the sound itself, without its pauses."""
    powers = frame_powers(samples, rate // BLOCKS_PER_SECOND)
    return power_db(float(powers[powers >= powers.max() / PAUSE_POWER_RATIO].mean()))


def mastered(samples: Samples, rate: int) -> Samples:
    """The sound at VOICE_RATE and the common loudness, with no silence at either end."""
    if not samples.any():
        return silence(0)
    size = rate // TRIM_FRAMES_PER_SECOND
    powers = frame_powers(samples, size)
    sounding = np.flatnonzero(powers >= powers.max() / SILENCE_POWER_RATIO)
    samples = resample(samples[sounding[0] * size : (sounding[-1] + 1) * size], rate, VOICE_RATE)
    samples = samples * gain(min(LOUDNESS_DB - loudness_db(samples, VOICE_RATE), MOST_BOOST_DB))
    edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    return _limited(samples * np.minimum(edge / FADE_SAMPLES, 1).astype(np.float32))


def _limited(samples: Samples) -> Samples:
    room = LIMITER_CEILING - LIMITER_KNEE
    excess = np.maximum(np.abs(samples) - LIMITER_KNEE, 0)
    return np.asarray(samples - np.sign(samples) * (excess - room * np.tanh(excess / room)))
