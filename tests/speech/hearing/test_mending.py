import pytest

from host.speech.hearing.deciding.mending import mended
from host.speech.hearing.deciding.rules import TurnRules
from host.testing.moments import table_at


@pytest.fixture(scope="module")
def expect():
    return table_at("talk", ("Ann", "Kim", "Priya", "Dev")).speaker.expecting


@pytest.mark.parametrize(
    ("written", "action"),
    [
        ("and plays an action on death.", "0>3"),
        ("Kim please an action on Anne", "1>0"),
        ("pre yeah plays an action on Kim", "2>1"),
        ("deplease an action on Kim", "3>1"),
        ("amplease an action on death", "0>3"),
        ("please an action on Kim", ">1"),
        ("can I play an action on Kim", ">1"),
        ("Ann plays an action on him", None),
        ("Ann plays an action on Josephine", None),
        ("what's the weather like in Devon", None),
    ],
)
def test_a_misheard_name_is_mended_only_where_the_rest_bears_it_out(expect, written, action):
    found = mended(written, expect.woken_sentences, expect.names, TurnRules())
    assert (found and found[1]) == (action and f"standing:play-action:{action}")
