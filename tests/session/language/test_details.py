"""Numbers and lengths of time, and the examples that the weights were fitted to."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.core.controls import Control
from host.session.dialogue.steering import REQUESTS
from host.session.language.classifier import classifier
from host.session.language.quantities import number_in, seconds_in
from host.session.language.reader import common_kinds
from host.testing.moments import table_at


@pytest.mark.parametrize(
    ("said", "number"),
    [
        ("four adults and two kids", 6),
        ("three couples", 6),
        ("two couples and my mum", 5),
        ("me and three mates", 4),
        ("just me and my wife", 2),
        ("only my wife and me", 2),
        ("party of four, baby", 4),
        ("five of us and the dog", 5),
        ("seven including me", 7),
        ("half a dozen", 6),
        ("two girls, three boys, so that's 5", 5),
        ("four, sorry, five", 5),
        ("we are six now but one more is coming", 6),
        ("play to twenty five", 25),
        ("play to seven ten will take all night", 7),
        ("ten is too long can we play till five", 5),
        ("not ten i said five points", 5),
        ("change it from ten to five", 5),
        ("we are for people", 4),
        ("is it good for kids", None),
    ],
)
def test_a_number(said, number):
    assert number_in(said) == number


@pytest.mark.parametrize(
    ("said", "seconds"),
    [
        ("another minute", 60),
        ("half a minute", 30),
        ("a minute and a half", 90),
        ("2.5 more minutes", 150),
        ("one minute and twenty seconds", 80),
        ("two minutes, no, three minutes", 180),
        ("give us another five", 300),
        ("forty five seconds", 45),
        ("a bit longer", None),
    ],
)
def test_a_length_of_time(said, seconds):
    assert seconds_in(said) == seconds


def test_the_weights_know_every_file_of_examples():
    assert set(classifier().meanings) == set(common_kinds()), "run: python -m training"


def test_every_control_that_examples_name_exists():
    parts = (p for k in common_kinds().values() for t in k.targets for p in t.split(" + "))
    tables = (part.partition(":")[0].split(".", 1) for part in parts)
    named = {(table, key) for table, key in tables if table in ("controls", "woken")}
    assert {key for table, key in named if table == "controls" or key not in REQUESTS} == {*Control}


@pytest.mark.parametrize("kind", ["count", "reveal", "trophy-target"])
def test_any_line_gets_chances_that_add_up(kind):
    understanding = table_at(kind).speaker.expecting.understanding
    words = st.sampled_from(["Ann", "'s", "mum", "and", "9" * 5000, "2.5", "٣", "more", "seconds"])

    @settings(max_examples=60, deadline=None, derandomize=True)
    @given(st.lists(words | st.text(max_size=8), max_size=8).map(" ".join), st.booleans())
    def check(text, woken):
        assert sum(g.chance for g in understanding.weigh(text, woken=woken)) == pytest.approx(1)
        understanding.read(0, text, woken=woken)
        assert (seconds_in(text) or 1) > 0

    check()
