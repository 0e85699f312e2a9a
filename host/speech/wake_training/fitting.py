"""Fits a spotter's one hidden layer with Adam. It is small enough for numpy."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from host.speech.hearing.wake.spotter import Floats, Spotter


class Fit:
    UNITS = 48
    STEPS = 1500
    RATE = 2e-3  # It falls to nothing by the last step.
    DECAY = 0.05
    DROPOUT = 0.4  # Of the inputs. It keeps any one trait of a synthetic voice from deciding.
    RIGHT, WRONG = 32, 48  # In a batch: of the phrase, and of each kind of other sound.
    BIAS = -3.0


def fit(right: Floats, wrong: Sequence[Floats], seconds: float, rng: Generator) -> Spotter:
    """Each array has a row for each window. Every kind of wrong window counts the same."""
    size = right.shape[1]
    sample = np.concatenate([_draw(kind, 500, rng) for kind in wrong])
    centre, spread = sample.mean(axis=0), sample.std(axis=0)
    weights = [
        rng.standard_normal((size, Fit.UNITS), np.float32) / (2 * size**0.5),
        np.zeros(Fit.UNITS, np.float32),
        rng.standard_normal(Fit.UNITS, np.float32) / Fit.UNITS**0.5,
    ]
    momenta, powers = ([np.zeros_like(each) for each in weights] for _ in range(2))
    truth = np.arange(Fit.RIGHT + Fit.WRONG * len(wrong)) < Fit.RIGHT
    masks = (rng.random((1024, size)) > Fit.DROPOUT) / (spread * np.float32(1 - Fit.DROPOUT))
    for step in range(1, Fit.STEPS + 1):
        drawn = [_draw(right, Fit.RIGHT, rng), *(_draw(kind, Fit.WRONG, rng) for kind in wrong)]
        batch = (np.concatenate(drawn) - centre) * _draw(masks, len(truth), rng)
        rate = Fit.RATE * (1 - step / Fit.STEPS)
        slopes = _slopes(weights, batch, truth)
        for weight, slope, momentum, power in zip(weights, slopes, momenta, powers, strict=True):
            momentum += 0.1 * (slope - momentum)
            power += 0.01 * (slope**2 - power)
            change = momentum / (np.sqrt(power / (1 - 0.99**step)) + 1e-8)
            weight -= rate * (change + Fit.DECAY * weight)
    hidden = weights[0] / spread[:, None]  # So that it takes embeddings as they come.
    return Spotter(hidden, weights[1] - centre @ hidden, weights[2], Fit.BIAS, seconds)


def _slopes(weights: Sequence[Floats], batch: Floats, truth: np.ndarray) -> list[Floats]:
    """Of the cross-entropy, for each of the weights."""
    hidden, hidden_bias, output = weights
    units = np.maximum(batch @ hidden + hidden_bias, 0)
    errors = (0.5 + 0.5 * np.tanh((units @ output + Fit.BIAS) / 2) - truth) / len(batch)
    blame = np.outer(errors, output) * (units > 0)
    return [batch.T @ blame, blame.sum(axis=0), units.T @ errors]


def _draw(rows: Floats, count: int, rng: Generator) -> Floats:
    return rows[rng.integers(len(rows), size=count)]
