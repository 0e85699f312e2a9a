"""Fits a spotter's one hidden layer with Adam. It is small enough for numpy."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from host.speech.hearing.wake.spotter import Floats, Spotter

UNITS = 48
STEPS = 1500
FIRST_RATE = 2e-3  # The rate of learning falls to nothing by the last step.
WEIGHT_DECAY = 0.05
MOMENTUM_RATE, POWER_RATE = 0.1, 0.01  # How fast Adam's two averages move.
DROPOUT = 0.4  # Dropping inputs keeps any one trait of a synthetic voice from deciding.
DROPOUT_MASKS = 1024
RIGHT_ROWS, WRONG_ROWS = 32, 48  # A batch has these of the phrase, and of each other kind of sound.
SCALING_ROWS = 500  # The inputs are standardised on this many of each kind.
BIAS_NATS = -3.0


def fit(right: Floats, wrong: Sequence[Floats], seconds: float, rng: Generator) -> Spotter:
    """Each array has a row for each window. Every kind of wrong window counts the same."""
    size = right.shape[1]
    sample = np.concatenate([_draw(kind, SCALING_ROWS, rng) for kind in wrong])
    centre, spread = sample.mean(axis=0), sample.std(axis=0)
    weights = [
        rng.standard_normal((size, UNITS), np.float32) / (2 * size**0.5),
        np.zeros(UNITS, np.float32),
        rng.standard_normal(UNITS, np.float32) / UNITS**0.5,
    ]
    momenta, powers = ([np.zeros_like(each) for each in weights] for _ in range(2))
    truth = np.arange(RIGHT_ROWS + WRONG_ROWS * len(wrong)) < RIGHT_ROWS
    masks = (rng.random((DROPOUT_MASKS, size)) > DROPOUT) / (spread * np.float32(1 - DROPOUT))
    for step in range(1, STEPS + 1):
        drawn = [_draw(right, RIGHT_ROWS, rng), *(_draw(kind, WRONG_ROWS, rng) for kind in wrong)]
        batch = (np.concatenate(drawn) - centre) * _draw(masks, len(truth), rng)
        rate = FIRST_RATE * (1 - step / STEPS)
        slopes = _slopes(weights, batch, truth)
        for weight, slope, momentum, power in zip(weights, slopes, momenta, powers, strict=True):
            momentum += MOMENTUM_RATE * (slope - momentum)
            power += POWER_RATE * (slope**2 - power)
            change = momentum / (np.sqrt(power / (1 - (1 - POWER_RATE) ** step)) + 1e-8)
            weight -= rate * (change + WEIGHT_DECAY * weight)
    hidden = weights[0] / spread[:, None]  # The spotter takes embeddings unscaled.
    return Spotter(hidden, weights[1] - centre @ hidden, weights[2], BIAS_NATS, seconds)


def _slopes(weights: Sequence[Floats], batch: Floats, truth: np.ndarray) -> list[Floats]:
    """Gives the gradient of the cross-entropy for each of the weights."""
    hidden, hidden_bias, output = weights
    units = np.maximum(batch @ hidden + hidden_bias, 0)
    errors = (0.5 + 0.5 * np.tanh((units @ output + BIAS_NATS) / 2) - truth) / len(batch)
    blame = np.outer(errors, output) * (units > 0)
    return [batch.T @ blame, blame.sum(axis=0), units.T @ errors]


def _draw(rows: Floats, count: int, rng: Generator) -> Floats:
    return rows[rng.integers(len(rows), size=count)]
