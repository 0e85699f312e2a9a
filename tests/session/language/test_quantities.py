"""Numbers and lengths of time, as guests say them."""

import pytest

from host.session.language.quantities import number_in, seconds_in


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
