"""Recordings of real people, and the rooms and microphones to put them through."""

import csv
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from host.speech.hearing.recognisers.recogniser import RATE

AUDIO = Path(__file__).resolve().parents[3] / "shared" / "audio"
MARGIN = int(0.6 * RATE)  # Of noise, before and after a word.


def half_of(name):
    """Speakers are split by their names: thresholds were set on one half only."""
    return ("tune", "report")[zlib.crc32(name.encode()) % 2]


def read(path):
    return soundfile.read(path, dtype="float32")[0]


def words(names, half):
    files = [file for name in names for file in sorted((AUDIO / "words" / name).glob("*.wav"))]
    return [(f.parent.name, read(f)) for f in files if half in ("all", half_of(f.stem[:8]))]


def chatter(half):
    files = sorted((AUDIO / "chatter").glob("*.wav"))
    return [read(file) for file in files if half in ("all", half_of(file.stem))]


def phrases(half):
    """Speakers aren't labelled, but neighbouring takes may share one, so they stay together."""
    files = sorted((AUDIO / "phrases").glob("*/*.flac"), key=lambda f: (int(f.stem), f.parent.name))
    takes = part_of(files, half)
    return [(file.parent.name.replace("-", " "), read(file)) for file in takes]


class Sentence(NamedTuple):
    file: Path
    speaker: str
    child: bool
    text: str


def read_sentences(half):
    """Read aloud by learners of English. A file's name begins with its speaker's number."""
    with (AUDIO / "sentences" / "index.tsv").open() as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    return [
        Sentence(AUDIO / "sentences" / r["file"], r["file"][:5], int(r["age"]) < 18, r["text"])
        for r in rows
        if half in ("all", half_of(r["file"][:5]))
    ]


def part_of(recording, half):
    """Tuning has the first half of a noise, and the report the second."""
    middle = len(recording) // 2
    return {"tune": recording[:middle], "report": recording[middle:], "all": recording}[half]


@cache
def cafe(half="all"):
    return part_of(read(AUDIO / "noise" / "cafe.wav"), half)


@cache
def music(name, half):
    return part_of(read(AUDIO / "music" / f"{name}.flac"), half)


@cache
def talkers(half):
    """Each is one person's recordings run together, pauses and all."""
    speakers = {}
    for sentence in read_sentences(half):
        speakers.setdefault(sentence.speaker, []).append(sentence.file)
    learners = [np.concatenate([read(file) for file in files]) for files in speakers.values()]
    return learners + chatter(half)


@cache
def crowd(half="all"):
    """Eight people talking at once: unlike the café, all of it is speech."""
    orders = [at_power(trimmed(order), 1) for order in chatter(half)]
    lanes = [np.resize(np.concatenate(orders[lane::8]), 30 * RATE) for lane in range(8)]
    return 0.02 * sum(lanes)


def frame_powers(samples):
    frames = samples[: len(samples) // 320 * 320].reshape(-1, 320)
    return np.mean(frames**2, axis=1)


def power(samples):
    """Over the 20 ms frames that are within 20 dB of the loudest."""
    powers = frame_powers(samples)
    return float(powers[powers >= powers.max() / 100].mean())


def trimmed(samples):
    powers = frame_powers(samples)
    sounding = np.flatnonzero(powers >= powers.max() / 1000)
    return samples[sounding[0] * 320 : (sounding[-1] + 1) * 320]


def at_power(samples, wanted):
    return samples * np.float32(np.sqrt(wanted / power(samples)))


def stretch(noise, length, rng):
    return np.resize(np.roll(noise, -rng.integers(len(noise))), length)


def in_noise(samples, noise, decibels, rng):
    gain = np.sqrt(power(samples) / np.mean(noise**2) / 10 ** (decibels / 10))
    padded = np.pad(samples, MARGIN)
    mix = padded + np.float32(gain) * stretch(noise, len(padded), rng)
    return mix / max(1, np.abs(mix).max())


def room_response(rng, decay_seconds, direct_decibels):
    """The direct sound, then a dying hiss of echoes."""
    time = np.arange(int(decay_seconds * RATE)) / RATE
    tail = np.convolve(rng.standard_normal(len(time)), [1, 0.6], "same")
    tail *= 10 ** (-3 * time / decay_seconds) * (time > 0.004)
    response = tail / np.sqrt(tail @ tail) * 10 ** (-direct_decibels / 20)
    response[0] = 1
    return response


def convolved(samples, response):
    size = len(samples) + len(response)
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size), size)


def echoing(samples, rng, decay_seconds=0.5, direct_decibels=3):
    """By default a bare living room, from across the table."""
    wet = convolved(samples, room_response(rng, decay_seconds, direct_decibels))
    return (wet * np.abs(samples).max() / np.abs(wet).max()).astype(np.float32)


def faint(samples):
    """A sixteen-bit microphone with its gain far too low: peaks at -46 dB."""
    return np.round(samples / np.abs(samples).max() * 164) / 32768


def clipped(samples):
    """The gain 12 dB too high."""
    return np.clip(samples / np.abs(samples).max() * 4, -1, 1)


def laughter(rng):
    """A breathy "ha" about five times a second, falling in pitch. An imitation, not a recording."""
    pitch, beat, bursts = rng.uniform(180, 420), rng.uniform(0.17, 0.24), []
    time = np.arange(int(beat * RATE)) / RATE
    for count in range(rng.integers(4, 10)):
        tones = np.arange(1, 20) * pitch * 0.96**count
        formants = sum(1 / (1 + ((tones - f) / 150) ** 2) for f in (800, 1250, 2700))
        voice = formants @ np.sin(2 * np.pi * np.outer(tones, time * (1 - 0.3 * time)))
        breath = 0.25 * rng.standard_normal(len(time))
        bursts.append((voice + breath) * np.exp(-(((time / beat - 0.4) / 0.22) ** 2)) * 0.92**count)
    laugh = np.concatenate(bursts)
    return (0.7 * laugh / np.abs(laugh).max()).astype(np.float32)
