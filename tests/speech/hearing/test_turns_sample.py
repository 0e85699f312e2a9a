"""A quick sample of `benchmarks.turns`, in voices that need no download."""

import pytest

from benchmarks.sentences import spoken
from benchmarks.turns import Table
from tests.encoder import ENCODER

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def table(moonshine):
    return Table(moonshine, spoken.espeak, ENCODER, "tune")


def test_most_actions_are_taken_whole(table):
    counts = table.actions(spoken.quiet, every=3)
    assert counts["right"] >= 0.5 * counts.total(), counts


def test_few_sentences_are_left_with_the_meaning_of_their_first_word(table):
    counts = table.openers(spoken.quiet, every=3)
    assert counts["left with its opening"] <= 0.25 * counts.total(), counts
