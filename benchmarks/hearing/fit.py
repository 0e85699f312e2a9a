"""Fits each installed recogniser's calibration. Run `python -m benchmarks.hearing.fit`."""

import json
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from benchmarks.hearing import lessons, sounds
from benchmarks.hearing.remembered import Remembered
from benchmarks.hearing.trials import recognisers
from host.speech.hearing import Listener
from host.speech.hearing.deciding.calibration import FOLDER, ChanceNetwork, Evidence, features
from host.speech.hearing.deciding.opinion import JUDGED_WORDS, Opinion
from host.speech.hearing.recordings import play_to

HIDDEN = 8
DECAY, OPINION_DECAY = 1e-3, 60
STEPS, RATE = 600, 0.02
CAUTION = 0.15  # In log-odds. A table's talk holds more non-answers than the lessons do.
FOLDS, TRIALS_TOGETHER = 4, 15  # Neighbouring trials share a recording, so they share a fold.


class Example(NamedTuple):
    evidence: Evidence
    right: bool
    fold: int


def evidence_in(recogniser, trial):
    """All that a listener weighs in a trial, if it never makes up its mind."""
    seen = []
    listener = Listener(recogniser, weigh=lambda evidence: seen.append(evidence) or 0.0)
    play_to(listener, replace(trial.expect, wake=()), [trial.samples.astype(np.float32)])
    return seen


def examples_in(trials):
    """From each trial's meaning and its evidence."""
    return [
        Example(each, each.verdict.reading.meaning == meant, number // TRIALS_TOGETHER % FOLDS)
        for number, (meant, evidence) in enumerate(trials)
        for each in evidence
    ]


def fit(examples):
    """The network sees each second opinion as given by weights that never met that recording."""
    opinions = [fit_opinion([e for e in examples if e.fold != fold]) for fold in range(FOLDS)]
    rows = [features(each.evidence, opinions[each.fold]) for each in examples]
    network = fit_network(rows, np.array([each.right for each in examples], float))
    fields = {name: weights.round(5).tolist() for name, weights in network._asdict().items()}
    opinion = {word: w.round(6).tolist() for word, w in fit_opinion(examples).weights.items()}
    return {"inputs": list(rows[0]), **fields, "opinion": opinion}


def fit_opinion(examples):
    once = {id(e.evidence.sound): (e.evidence.sound, e.right) for e in examples}
    weights = {}
    for word in JUDGED_WORDS:
        heard = [(s.embedding, right) for s, right in once.values() if s and s.word == word]
        weights[word] = _logistic_regression(*map(np.array, zip(*heard, strict=True)))
    return Opinion(weights)


def _logistic_regression(inputs, right):
    """By Newton's method."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0)
    scaled = np.column_stack([(inputs - mean) / spread, np.ones(len(inputs))])
    weights = np.zeros(scaled.shape[1])
    for _ in range(10):
        chance = 1 / (1 + np.exp(-scaled @ weights))
        curve = scaled.T * (chance * (1 - chance)) @ scaled + OPINION_DECAY * np.eye(len(weights))
        weights -= np.linalg.solve(curve, scaled.T @ (chance - right) + OPINION_DECAY * weights)
    return np.append(weights[:-1] / spread, weights[-1] - (mean / spread) @ weights[:-1])


def fit_network(rows, right):
    """By Adam on the log loss."""
    names = list(rows[0])
    inputs = np.array([[*row.values()] for row in rows], float)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.05
    inputs = (inputs - mean) / spread
    rising = np.array([name.startswith("+") for name in names])
    rng = np.random.default_rng(0)
    shapes = (len(names), HIDDEN), HIDDEN, HIDDEN, len(names), 1
    network = ChanceNetwork(*(rng.uniform(0, 0.3, shape) for shape in shapes))
    network.hidden_bias[:] = rng.normal(0, 1, HIDDEN)
    speeds, sizes = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    for step in range(STEPS):
        slopes = _slopes(network, inputs, right)
        for weights, slope, speed, size in zip(network, slopes, speeds, sizes, strict=True):
            speed += 0.1 * (slope - speed)
            size += 0.01 * (slope**2 - size)
            weights -= RATE * (1 - step / STEPS) * speed / (np.sqrt(size) + 1e-8)
        for weights in (network.hidden, network.straight):
            weights[rising] = weights[rising].clip(min=0)
        network.output.clip(min=0, out=network.output)
    # The scaling goes into the weights, so that the listener needs none.
    return network._replace(
        hidden=network.hidden / spread[:, None],
        hidden_bias=network.hidden_bias - (mean / spread) @ network.hidden,
        straight=network.straight / spread,
        bias=network.bias - (mean / spread) @ network.straight - CAUTION,
    )


def _slopes(network, inputs, right):
    hidden = np.tanh(inputs @ network.hidden + network.hidden_bias)
    log_odds = hidden @ network.output + inputs @ network.straight + network.bias
    error = (1 / (1 + np.exp(-log_odds)) - right) / len(right)
    back = np.outer(error, network.output) * (1 - hidden**2)
    return ChanceNetwork(
        hidden=inputs.T @ back + DECAY * network.hidden,
        hidden_bias=back.sum(axis=0),
        output=error @ hidden + DECAY * network.output,
        straight=error @ inputs + DECAY * network.straight,
        bias=error.sum(keepdims=True),
    )


def save(name, fields):
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items()]
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    if not sounds.AUDIO.is_dir():
        raise SystemExit(f"The recordings are not in {sounds.AUDIO}.")
    for recogniser in map(Remembered, recognisers()):
        examples = []
        for name, trials in lessons.groups().items():
            examples += examples_in((t.meant, evidence_in(recogniser, t)) for t in trials)
            print(f"{recogniser.name}: {len(examples)} examples after {name}", flush=True)
        save(recogniser.name, fit(examples))


if __name__ == "__main__":
    main()
