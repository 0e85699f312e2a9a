"""What guests say unprompted while the host sets up the table."""

import pytest

from host.core.names import names_in
from tests.table import Table


def lobby(*said):
    table = Table(None, (), microphone=True)
    table.say(*said)
    return table


@pytest.mark.parametrize(
    "said",
    [
        ["Sue, Dave, Priya and Tom"],
        ["four", "Sue and Dave", "hi, I'm Priya and this is Tom"],
        ["four", "Sue", "Dave, Priya & Tom"],
    ],
)
def test_typed_names_may_come_as_a_list(said):
    assert "Sue and Dave against Priya and Tom" in lobby("two some", *said).said(-3)


def test_a_list_of_names_stops_at_one_that_is_refused():
    assert lobby("two some", "four", "Sue, Sue and Tom").state.table.names == ("Sue",)


@pytest.mark.parametrize(
    "said",
    ["gin and tonic", "Ann and Ben are late", "I'm Jonathan and everyone calls me Jon", "Ann, Ben"],
)
def test_other_talk_is_no_list_of_names(said):
    assert names_in(said) == ()


@pytest.mark.parametrize("said", ["myself", "yourself", "opposite"])
def test_an_everyday_word_takes_no_seat(said):
    assert lobby("two some", "four", said).state.table.names == ()


def test_the_lobby_describes_an_option_by_its_place():
    assert lobby().say("what's the second one about?").startswith("Mixed Company is three")
    table = lobby("mixed company", "Ann, Ben and Cat", "yes")
    assert table.say("what's the second one?").startswith("The short one")


def test_the_lobby_says_what_each_game_and_way_is():
    table = lobby()
    table.ports.invitation = lambda: ("10.0.0.1", "1234")  # Classic is for phones.
    table.say("mixed company", "Ann, Ben and Cat", "yes")
    for start in ("Two Some is", "Mixed Company is", "The main", "The short", "The phone"):
        assert start in table.said()
    assert "Two Some is" in lobby().say("hello, what is this?")


def test_bolder_cards_asked_for_out_of_turn_get_a_reply_and_a_later_check():
    table = lobby("mixed company", "Ann, Ben and Cat", "yes")
    assert table.say("the dirty ones")
    table.say("ok go")
    assert table.listening["kind"] == "confirm_rating"


def test_the_count_is_corrected_in_the_next_breath():
    assert lobby("two some", "five", "no wait, six").state.count == 6


def test_asking_for_a_game_lists_them():
    assert "Mixed Company" in lobby().say("can we play a game")
