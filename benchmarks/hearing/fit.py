"""Fits each installed recogniser's calibration. Run `python -m benchmarks.hearing.fit`."""

import json

import numpy as np
from msgspec.structs import replace

from benchmarks.hearing import lessons, sounds
from benchmarks.hearing.remembered import Remembered
from benchmarks.hearing.trials import recognisers
from host.speech.hearing import Listener
from host.speech.hearing.calibration import FOLDER, Network, features
from host.speech.hearing.recordings import play_to

HIDDEN = 4
DECAY = 1e-3
STEPS, RATE = 600, 0.02


def evidence_in(recogniser, trial):
    """All that a listener weighs in a trial, if it never makes up its mind."""
    seen = []
    listener = Listener(recogniser, weigh=lambda evidence: seen.append(evidence) or 0.0)
    play_to(listener, replace(trial.expect, wake=()), [trial.samples.astype(np.float32)])
    return seen


def fit(examples, hidden=HIDDEN, decay=DECAY):
    """A network for pairs of evidence and whether it was right, by Adam on the log loss."""
    names = list(features(examples[0][0]))
    inputs = np.array([[*features(evidence).values()] for evidence, _ in examples], float)
    right = np.array([right for _, right in examples], float)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.05
    inputs = (inputs - mean) / spread
    rising = np.array([name.startswith("+") for name in names])
    rng = np.random.default_rng(0)
    shapes = (len(names), hidden), hidden, hidden, len(names), 1
    network = Network(*(rng.uniform(0, 0.3, shape) for shape in shapes))
    network.hidden_bias[:] = rng.normal(0, 1, hidden)
    speeds, sizes = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    for step in range(STEPS):
        slopes = _slopes(network, inputs, right, decay)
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
        bias=network.bias - (mean / spread) @ network.straight,
    )


def _slopes(network, inputs, right, decay):
    hidden = np.tanh(inputs @ network.hidden + network.hidden_bias)
    log_odds = hidden @ network.output + inputs @ network.straight + network.bias
    error = (1 / (1 + np.exp(-log_odds)) - right) / len(right)
    back = np.outer(error, network.output) * (1 - hidden**2)
    return Network(
        hidden=inputs.T @ back + decay * network.hidden,
        hidden_bias=back.sum(axis=0),
        output=error @ hidden + decay * network.output,
        straight=error @ inputs + decay * network.straight,
        bias=error.sum(keepdims=True),
    )


def save(name, network, inputs):
    fields = {"inputs": inputs} | {k: v.round(5).tolist() for k, v in network._asdict().items()}
    lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items()]
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    if not sounds.AUDIO.is_dir():
        raise SystemExit(f"The recordings are not in {sounds.AUDIO}.")
    for recogniser in map(Remembered, recognisers()):
        examples = []
        for name, trials in lessons.groups().items():
            examples += [
                (evidence, evidence.verdict.reading.meaning == trial.meant)
                for trial in trials
                for evidence in evidence_in(recogniser, trial)
            ]
            print(f"{recogniser.name}: {len(examples)} examples after {name}", flush=True)
        save(recogniser.name, fit(examples), list(features(examples[0][0])))


if __name__ == "__main__":
    main()
