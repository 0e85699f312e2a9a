"""A sample of benchmarks/sentences, with floors a little under what it measures."""

import shutil

import pytest

from benchmarks.hearing.trials import recognisers
from benchmarks.sentences import spoken, typed
from benchmarks.sentences.rows import UNSEEN, read_rows, shares
from tests.encoder import ENCODER, needs_encoder
from tests.marks import long


def check(rows, outcomes, *, right, amiss):
    rates = {name: count / total for name, (count, total) in shares(rows, outcomes).items()}
    assert (rates["answers"] + rates["requests"]) / 2 >= right, rates
    assert max(rates["wrong"], rates["side talk"]) <= amiss, rates


@pytest.mark.slow
@pytest.mark.parametrize(
    ("encoder", "every", "right", "amiss"),
    [
        (None, 12, 0.87, 0.07),
        pytest.param(ENCODER, 12, 0.91, 0.05, marks=needs_encoder),
        long(None, 4, 0.85, 0.06),
        pytest.param(ENCODER, 4, 0.85, 0.06, marks=[needs_encoder, pytest.mark.long]),
    ],
)
def test_typed_sentences(encoder, every, right, amiss):
    rows = read_rows(UNSEEN)[::every]
    check(rows, typed.outcomes(rows, encoder), right=right, amiss=amiss)


@pytest.mark.slow
@needs_encoder
@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
@pytest.mark.long
def test_spoken_sentences():
    rows = read_rows(UNSEEN)[::10]
    outcomes = spoken.outcomes(rows, next(recognisers()), spoken.espeak, spoken.quiet, ENCODER)
    check(rows, outcomes, right=0.3, amiss=0.15)
