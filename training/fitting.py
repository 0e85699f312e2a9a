"""Gradient descent for the two kinds of model, in plain numpy."""

from collections import Counter

import numpy as np

from host.session.language.classifier import softmax

BATCH = 128
SMOOTHING = 0.02  # Of each label, since some sentences could mean two things.


def fit_linear(rows, labels, classes, rng, *, least, epochs=4, rate=0.12, dropout=0.3):
    """Fits rows of features. Gives the features that come `least` times or more, and weights."""
    counts = Counter(feature for row in rows for feature in row)
    features = sorted(feature for feature, count in counts.items() if count >= least)
    places = {feature: at for at, feature in enumerate(features)}
    rows = [np.array([places[f] for f in row if f in places], int) for row in rows]
    weights = np.zeros((len(features), classes), np.float32)
    squares = np.full_like(weights, 0.05)
    for batch in _batches(len(rows), epochs, rng):
        used, columns = np.unique(np.concatenate([rows[at] for at in batch]), return_inverse=True)
        present = np.zeros((len(batch), len(used)), np.float32)
        owners = np.repeat(np.arange(len(batch)), [len(rows[at]) for at in batch])
        present[owners, columns] = (rng.random(len(columns)) > dropout) / (1 - dropout)
        slope = present.T @ _error(present @ weights[used], labels[batch])
        squares[used] += slope**2
        weights[used] -= rate * slope / np.sqrt(squares[used])
    return features, weights


def fit_head(vectors, labels, classes, rng, *, width=384, epochs=5, rate=3e-3, dropout=0.2):
    """One hidden layer over each piece's vector, pooled by both its greatest and its mean."""
    size = vectors[0].shape[1]
    head = [
        rng.normal(0, size**-0.5, (size, width)).astype(np.float32),
        np.zeros(width, np.float32),
        np.zeros((2 * width, classes), np.float32),
        np.zeros(classes, np.float32),
    ]
    means, squares = ([np.zeros_like(part) for part in head] for _ in range(2))
    batches = _batches_by_length([len(each) for each in vectors], epochs, rng)
    for step, batch in enumerate(batches, 1):
        pieces = np.stack([vectors[at] for at in batch]).astype(np.float32)
        pieces *= (rng.random((len(batch), 1, size), np.float32) > dropout) / np.float32(
            1 - dropout
        )
        stride = rate * min(step / 100, 1 - step / (len(batches) + 1)) * len(batch) / BATCH
        slopes = _head_slopes(head, pieces, labels[batch], rng, dropout)
        for part, slope, mean, square in zip(head, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += max(0.005, 1 / step) * (slope**2 - square)
            part -= stride * (mean / (np.sqrt(square) + 1e-6) + 0.05 * part)
    return head


def _head_slopes(head, pieces, labels, rng, dropout):
    inner, inner_bias, outer, outer_bias = head
    flat = pieces.reshape(-1, pieces.shape[2])
    hidden = np.maximum(flat @ inner + inner_bias, 0).reshape(*pieces.shape[:2], -1)
    greatest = hidden.max(axis=1)
    kept = (rng.random((len(pieces), len(outer)), np.float32) > dropout) / np.float32(1 - dropout)
    pooled = np.concatenate([greatest, hidden.mean(axis=1)], axis=1) * kept
    error = _error(pooled @ outer + outer_bias, labels) / len(pieces)
    by_greatest, by_mean = np.split((error @ outer.T * kept)[:, None], 2, axis=2)
    back = (by_greatest * (hidden == greatest[:, None]) + by_mean / pieces.shape[1]) * (hidden > 0)
    back = back.reshape(len(flat), -1)
    return flat.T @ back, back.sum(axis=0), pooled.T @ error, error.sum(axis=0)


def _error(odds, labels):
    error = softmax(odds) - np.float32(SMOOTHING / odds.shape[1])
    error[np.arange(len(labels)), labels] -= 1 - SMOOTHING
    return error


def _batches(count, epochs, rng):
    for _ in range(epochs):
        yield from np.array_split(rng.permutation(count), count // BATCH + 1)


def _batches_by_length(lengths, epochs, rng):
    """Each batch holds sentences of one length, so that nothing needs padding."""
    groups = [np.flatnonzero(np.array(lengths) == length) for length in set(lengths)]
    batches = []
    for _ in range(epochs):
        epoch = [group[batch] for group in groups for batch in _batches(len(group), 1, rng)]
        batches += [epoch[at] for at in rng.permutation(len(epoch))]
    return batches
