"""A sample of benchmarks/sentences, with floors a little under what it measures."""

import shutil

import pytest

from benchmarks.hearing.trials import recognisers
from benchmarks.sentences import spoken, typed
from benchmarks.sentences.rows import UNSEEN, read_rows, shares


def rates(outcomes):
    return [count / total for count, total in shares(outcomes)]


@pytest.mark.slow
def test_typed_sentences():
    right, wrong, side_talk = rates(typed.outcomes(read_rows(UNSEEN)[::3]))
    assert right >= 0.7
    assert wrong <= 0.04
    assert side_talk <= 0.1


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_spoken_sentences():
    rows = read_rows(UNSEEN)[::8]
    outcomes = spoken.outcomes(rows, next(recognisers()), spoken.espeak, spoken.quiet)
    right, wrong, side_talk = rates(outcomes)
    assert right >= 0.4
    assert wrong <= 0.08
    assert side_talk <= 0.2
