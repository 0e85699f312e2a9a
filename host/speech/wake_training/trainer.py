"""Gathers examples of a phrase and of everything else, and fits its spotter."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from host.core.errors import UserError
from host.speech.audio import gain, loudness_db
from host.speech.hearing.recognisers.recogniser import RATE, Samples
from host.speech.hearing.recordings import read_audio
from host.speech.hearing.wake.embedding import HOP_SAMPLES, REACH_SAMPLES, embedder, samples_for
from host.speech.hearing.wake.spotter import CONTEXT_HOPS, LAG_SECONDS, Floats, Spotter, windows_of
from host.speech.wake_training.fitting import fit
from host.speech.wake_training.scenes import Scenery
from host.speech.wake_training.speakers import SyntheticSpeaker, intoned, near_miss, small_talk

AUDIO_SUFFIXES = (".wav", ".flac", ".ogg", ".mp3")
COMMA_SECONDS = 0.5  # The recogniser's clip must hold the phrase even if someone pauses in it.
NO_BACKGROUND: Samples = np.zeros(0, np.float32)

MOST_BACKGROUND_SECONDS = 1800  # More would not fit in a Pi's memory.
BACKGROUND_DB = -24.0
ENOUGH_BACKGROUND_SECONDS = 180  # With less, a spotter has not met real voices...
UNMET_COST_NATS = 4.0  # ...which score higher than synthetic ones, so its scores are lowered.

SCENE_HOPS = 8  # A scene's first window ends before the phrase does, and teaches "not yet".
RIGHT_HOPS = 3  # Its last ones end about `LAG_SECONDS` after the phrase.
BATCH_HOPS = 100


class SceneCounts(NamedTuple):
    phrase: int = 700
    near_misses: int = 300
    other_talk: int = 300


def read_background(folder: Path) -> Samples:
    """Joins the recordings in a folder and below it, or a fair sample if there are too many."""
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}. Give --background a folder of recordings.")
    found = (file for file in sorted(folder.rglob("*")) if not file.name.startswith("."))
    files = [file for file in found if file.suffix.lower() in AUDIO_SUFFIXES and file.is_file()]
    return levelled(map(_start_of, np.random.default_rng(0).permutation(np.array(files))), folder)


def levelled(recordings: Iterable[Samples], source: Path) -> Samples:
    parts, room = [], MOST_BACKGROUND_SECONDS * RATE
    for samples in recordings:
        if samples.any():
            parts.append(samples[:room] * gain(BACKGROUND_DB - loudness_db(samples, RATE)))
            room -= len(parts[-1])
        if not room:
            break
    if not parts:
        raise UserError(f"{source} holds no recordings with any sound. Use WAV, FLAC, Ogg or MP3.")
    return np.concatenate(parts)


def _start_of(file: Path) -> Samples:
    seconds = zip(range(MOST_BACKGROUND_SECONDS), read_audio(file), strict=False)
    return np.concatenate([samples for _, samples in seconds])


class Trainer:
    """Prepares the other talk once, and trains any number of phrases against it."""

    def __init__(
        self,
        speakers: Sequence[SyntheticSpeaker],
        background: Samples,
        counts: SceneCounts | None = None,
    ) -> None:
        self._speakers, self._counts = speakers, counts or SceneCounts()
        rng = self._rng = np.random.default_rng(0)
        talk = [
            s.say(intoned(small_talk(rng), rng), rng) for s in speakers for _ in range(2 * s.takes)
        ]
        self._scenery = Scenery(talk, background, rng)
        scenes = [self._scenery.other_talk() for _ in range(self._counts.other_talk)]
        self._other = [_windows_in(np.concatenate(scenes))]
        if len(background) >= samples_for(CONTEXT_HOPS):
            self._other.append(_windows_in(background))
        self.has_met_people = len(background) >= ENOUGH_BACKGROUND_SECONDS * RATE

    def train(self, phrase: str) -> Spotter:
        rng, speakers = self._rng, self._speakers
        takes = [[s.say(intoned(phrase, rng), rng) for _ in range(s.takes)] for s in speakers]
        if not all(len(take) for spoken in takes for take in spoken):
            raise UserError(f"The voice can't say {phrase!r}. Spell it as it sounds in English.")
        misses = [
            [s.say(intoned(near_miss(phrase, rng), rng), rng) for _ in range(s.takes)]
            for s in speakers
        ]
        said = np.stack(list(self._scenes(takes, self._counts.phrase)))
        missed = np.stack(list(self._scenes(misses, self._counts.near_misses)))
        close = np.concatenate([said[:, 0], *missed[:, -RIGHT_HOPS:]])
        seconds = float(np.median([len(take) for spoken in takes for take in spoken])) / RATE
        seconds += COMMA_SECONDS * phrase.count(",")
        spotter = fit(np.concatenate(said[:, -RIGHT_HOPS:]), [*self._other, close], seconds, rng)
        cost = 0.0 if self.has_met_people else UNMET_COST_NATS
        return spotter._replace(output_bias=spotter.output_bias - cost)

    def _scenes(self, takes: Sequence[Sequence[Samples]], count: int) -> Iterator[Floats]:
        """Gives the windows of each scene. The speakers take turns."""
        length = samples_for(CONTEXT_HOPS - 1 + SCENE_HOPS)
        for number in range(count):
            turn, speaker = divmod(number, len(takes))
            take = takes[speaker][turn % len(takes[speaker])]
            after = LAG_SECONDS * RATE + HOP_SAMPLES * (
                RIGHT_HOPS // 2 + self._rng.uniform(-0.5, 0.5)
            )
            yield windows_of(embedder()(self._scenery.ending_at(take, length - int(after), length)))


def _windows_in(samples: Samples) -> Floats:
    starts = range(0, len(samples) - REACH_SAMPLES + 1, BATCH_HOPS * HOP_SAMPLES)
    parts = [embedder()(samples[start : start + samples_for(BATCH_HOPS)]) for start in starts]
    return windows_of(np.concatenate(parts))
