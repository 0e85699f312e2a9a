"""The fitted weights match their examples, and give chances for any text at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.core.controls import Control
from host.session.dialogue.steering import REQUESTS
from host.session.language.classifier import classifier
from host.session.language.quantities import seconds_in
from host.session.language.reader import common_kinds
from host.testing.moments import table_at
from tests.marks import long


def test_the_weights_know_every_file_of_examples():
    assert set(classifier().meanings) == set(common_kinds()), "run: python -m training"


def test_every_control_that_examples_name_exists():
    parts = (p for k in common_kinds().values() for t in k.targets for p in t.split(" + "))
    tables = (part.partition(":")[0].split(".", 1) for part in parts)
    named = {(table, key) for table, key in tables if table in ("controls", "woken")}
    assert {key for table, key in named if table == "controls" or key not in REQUESTS} == {*Control}


@pytest.mark.parametrize("kind", ["count", long("reveal"), long("trophy-target")])
def test_any_line_gets_chances_that_add_up(kind):
    understanding = table_at(kind).speaker.expecting.understanding
    words = st.sampled_from(["Ann", "'s", "mum", "and", "9" * 5000, "2.5", "٣", "more", "seconds"])

    @settings(max_examples=25, deadline=None, derandomize=True)
    @given(st.lists(words | st.text(max_size=8), max_size=8).map(" ".join), st.booleans())
    def check(text, woken):
        assert sum(g.chance for g in understanding.weigh(text, woken=woken)) == pytest.approx(1)
        understanding.read(0, text, woken=woken)
        assert (seconds_in(text) or 1) > 0

    check()
