"""python -m training [--crowd clinc.tsv]: refits host/english/party/weights.npz."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.encoder import encoder
from host.session.language.classifier import (
    BLURT_WORDS,
    ROLES,
    WEIGHTS,
    role_features,
    word_features,
)
from host.session.language.encoder import Encoder
from host.session.language.lexicon import LEXICON
from training.corpus import CROWD_FILE, Varier, everyday_words, written
from training.fitting import fit_head, fit_linear

VARIED_COPIES = 2
JUMBLE_EVERY = 12
BLURT_COPIES = 3  # A short line has few features, so it needs more lessons.
FAINTEST = 0.04  # A weight under this is stored as nothing, which keeps the file small.


def examples_of(rows):
    varier = Varier(rows)
    examples = [varier.plain(*row) for row in rows]
    examples += [varier.varied(*row, copy) for row in rows for copy in range(VARIED_COPIES)]
    examples += [
        each for each in examples[: len(rows)] if len(each.roles) <= BLURT_WORDS
    ] * BLURT_COPIES
    examples += [varier.jumble(text) for _, text in rows[::JUMBLE_EVERY]]
    heard = [varier.plain(meaning, heard) for meaning, _, heard in varier.misheard]
    return [each for each in examples if each.roles], [each for each in heard if each.roles]


def fit_roles(examples, everyday, rng):
    rows, labels = [], []
    for meaning, sentence, roles in examples:
        features = role_features(sentence, meaning, everyday)
        for word, role, row in zip(sentence.said, roles, features, strict=True):
            if role or word not in LEXICON.kin:  # A "mum" that was written out may be anyone.
                rows.append(row)
                labels.append(ROLES.index(role))
    return fit_linear(rows, np.array(labels), len(ROLES), rng, least=3, epochs=2, dropout=0.1)


def as_bytes(name, features, weights):
    weights = weights - np.median(weights, axis=1, keepdims=True)
    weights[np.abs(weights) < FAINTEST] = 0
    scale = max(FAINTEST, np.abs(weights).max() / 127)
    used = np.flatnonzero(weights.any(axis=1))
    return {
        f"{name}_features": as_lines(features[at] for at in used),
        f"{name}_rows": np.round(weights[used] / scale).astype(np.int8),
        f"{name}_scale": scale,
    }


def as_lines(lines):
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--crowd", type=Path, default=CROWD_FILE, help="CLINC150's intent and said")
    crowd = parser.parse_args().crowd
    if not crowd.is_file():
        parser.error(f"there is no {crowd}. docs/sentences.md says where it comes from")
    rows, rng = written(crowd), np.random.default_rng  # Each model has a stream of its own.
    (examples, heard), everyday = examples_of(rows), everyday_words(rows)
    meanings = sorted({example.meaning for example in examples})
    print(f"{len(rows)} sentences and {len(heard)} mishearings of {len(meanings)} meanings")
    weights = {"meanings": as_lines(meanings), "everyday": as_lines(everyday)}
    weights |= as_bytes("roles", *fit_roles(examples, frozenset(everyday), rng(0)))

    sentences = [example.sentence.words for example in examples + heard]
    labels = np.array([meanings.index(example.meaning) for example in examples + heard])
    features = [word_features(words) for words in sentences]
    weights |= as_bytes("words", *fit_linear(features, labels, len(meanings), rng(1), least=4))
    encode = Encoder(encoder()).encode
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        vectors = list(pool.map(lambda words: encode(words).astype(np.float16), sentences))
    head = fit_head(vectors, labels, len(meanings), rng(2))
    weights |= {f"head_{n}": part.astype(np.float16) for n, part in enumerate(head)}
    np.savez_compressed(WEIGHTS, **weights)
    print(f"Wrote {WEIGHTS}: {WEIGHTS.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
