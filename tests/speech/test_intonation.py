"""The tune of a question, on made-up vowels whose pitch is known."""

import numpy as np
import pytest

from host.speech.audio import VOICE_RATE, level_db
from host.speech.synthesis.prosody import rising, should_rise, tune_of

FORMANT = 900


def vowel(hertz, ending, seconds=1.0):
    """Level, until its last quarter glides by `ending` semitones."""
    along = np.linspace(0, 1, round(seconds * VOICE_RATE))
    pitch = hertz * 2 ** (np.interp(along, (0.75, 0.9), (0, ending)) / 12)
    since_pulse = np.cumsum(pitch / VOICE_RATE) % 1 / pitch
    ring = np.exp(-600 * since_pulse) * np.sin(2 * np.pi * FORMANT * since_pulse)
    return (0.5 * ring).astype(np.float32)


def last_tenth(samples):
    return samples[-VOICE_RATE // 10 :]


@pytest.mark.parametrize(
    ("question", "rises"),
    [
        ("Ready?", True),
        ("Do you know why?", True),
        ("Ann, who's next?", False),
        ("Tea or gin?", False),
    ],
)
def test_only_a_question_that_takes_yes_or_no_rises(question, rises):
    assert should_rise(question) == rises


@pytest.mark.parametrize(
    ("hertz", "ending"), [(95, -3), (95, 0), (130, -6), (210, -8), (210, -3), (210, 1)]
)
def test_it_ends_high_however_far_the_voice_fell(hertz, ending):
    said = vowel(hertz, ending)
    assert tune_of(said).final_rise == pytest.approx(ending, abs=0.5)
    assert 3 < tune_of(rising(said)).final_rise < 7


def test_only_the_tune_of_the_last_syllable_changes():
    said = vowel(210, -8)
    asked = rising(said)
    assert len(asked) == len(said)
    assert np.array_equal(asked[: VOICE_RATE // 2], said[: VOICE_RATE // 2])
    assert level_db(last_tenth(asked)) == pytest.approx(level_db(last_tenth(said)), abs=4)
    strongest = 10 * np.abs(np.fft.rfft(last_tenth(asked))).argmax()
    assert strongest == pytest.approx(FORMANT, rel=0.15)


def test_a_voice_that_rose_by_itself_is_left_alone():
    said = vowel(210, 5)
    assert np.array_equal(rising(said), said)


@pytest.mark.parametrize("seed", range(5))
def test_any_sound_keeps_its_length_and_gets_no_louder(seed):
    random = np.random.default_rng(seed)

    def piece():
        voice = vowel(random.uniform(50, 500), random.uniform(-15, 15), random.uniform(0, 0.4))
        return random.choice([0, 1, 1]) * voice + random.normal(
            0, random.choice([0, 0.2]), len(voice)
        )

    for _ in range(100):
        said = np.concatenate([piece() for _ in range(random.integers(1, 5))]).astype(np.float32)
        asked = rising(said)
        assert asked.shape == said.shape and asked.dtype == said.dtype
        assert np.abs(asked).max(initial=0) <= np.abs(said).max(initial=0) + 1e-6


@pytest.mark.parametrize("length", [0, 1, VOICE_RATE])
def test_silence_stays_silent(length):
    assert np.array_equal(rising(np.zeros(length, np.float32)), np.zeros(length))
