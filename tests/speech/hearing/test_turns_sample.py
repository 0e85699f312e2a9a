"""A sample of `benchmarks.turns`, in the tests' Piper voice with its randomness off."""

import numpy as np
import pytest
import soxr

from benchmarks.hearing import sounds
from benchmarks.sentences import spoken
from benchmarks.turns import Table
from host.speech.hearing.recognisers.recogniser import RATE
from tests.encoder import ENCODER
from tests.speech.rig import piper_models

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def table(moonshine):
    from piper import PiperVoice, SynthesisConfig

    piper = PiperVoice.load(next(piper_models().glob("voice/*.onnx")))

    def voice(text, rng):
        chunks = list(piper.synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
        samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
        return 0.5 * sounds.trimmed(soxr.resample(samples, chunks[0].sample_rate, RATE))

    return Table(moonshine, voice, ENCODER, "tune")


def test_most_actions_are_taken_whole(table):
    counts = table.count(table.actions(spoken.quiet, every=3))
    assert counts["right"] >= 0.8 * counts.total(), counts


def test_few_sentences_are_left_with_the_meaning_of_their_first_word(table):
    counts = table.count(table.openers(spoken.quiet, every=3))
    assert counts["left with its opening"] <= 0.35 * counts.total(), counts
