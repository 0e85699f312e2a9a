import numpy as np

from host.speech.hearing.sound.clipping import declipped

WAVE = np.sin(np.arange(4000) * 0.08).astype(np.float32)


def distortion(samples):
    return np.abs(samples / np.abs(samples).max() - WAVE).mean()


def test_flat_tops_are_rounded_again():
    clipped = WAVE.clip(-0.5, 0.5)
    assert distortion(declipped(clipped)) < distortion(clipped) / 3
    assert np.abs(declipped(clipped)).max() <= 0.5001


def test_what_is_not_clipped_is_left_alone():
    for samples in (WAVE * np.geomspace(1, 0.01, len(WAVE)), np.zeros(100)):
        assert np.array_equal(declipped(samples), samples)
