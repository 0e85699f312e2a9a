"""Synthetic speakers: three Piper voices, each at four pitches and paces."""

import hashlib
import json
import os
import shutil
import urllib.request
from functools import cache
from typing import NamedTuple

import numpy as np
import onnxruntime
import platformdirs
import soundfile
import soxr

from benchmarks.hearing.sounds import read, trimmed
from host.speech.hearing.recognisers.recogniser import RATE

CACHE = platformdirs.user_cache_path("party-host-benchmarks")
SOURCE = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en"
MODELS = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")


class Voice(NamedTuple):
    model: str
    pitch: float  # Moves the formants too, as a smaller or larger speaker would.
    slowness: float


def voices(half):
    styles = {"tune": [(1.0, 1.0), (0.9, 0.9)], "report": [(1.08, 1.15), (0.95, 1.0)]}
    styles["all"] = styles["tune"] + styles["report"]
    return [Voice(model, *style) for style in styles[half] for model in MODELS]


def say(text, voice):
    """Piper never says a thing the same way twice, so takes are kept."""
    name = hashlib.sha256(repr((text, tuple(voice))).encode()).hexdigest()[:20]
    file = CACHE / "takes" / f"{name}.wav"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        part = file.with_suffix(f".{os.getpid()}")
        soundfile.write(part, _render(text, voice), RATE, format="WAV")
        part.rename(file)
    return read(file)


def _render(text, voice):
    from piper import SynthesisConfig

    settings = SynthesisConfig(length_scale=voice.slowness)
    chunks = list(_piper(voice.model).synthesize(text, settings))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return 0.5 * trimmed(soxr.resample(samples, chunks[0].sample_rate * voice.pitch, RATE))


@cache
def _piper(model):
    from piper import PiperConfig, PiperVoice

    CACHE.mkdir(parents=True, exist_ok=True)
    for file in (CACHE / f"{model}.onnx", CACHE / f"{model}.onnx.json"):
        if not file.exists():
            url = f"{SOURCE}/{model.replace('-', '/')}/{file.name}"
            part = file.with_suffix(".part")
            with urllib.request.urlopen(url, timeout=60) as response, part.open("wb") as target:
                shutil.copyfileobj(response, target)
            part.rename(file)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # More only spin on a small machine.
    session = onnxruntime.InferenceSession(CACHE / f"{model}.onnx", options)
    config = json.loads((CACHE / f"{model}.onnx.json").read_bytes())
    return PiperVoice(session, PiperConfig.from_dict(config))
