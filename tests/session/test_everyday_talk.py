"""Things that guests say unprompted, which once got silence or the wrong deed."""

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


def test_someone_who_is_back_ends_the_hold_and_someone_who_is_coming_does_not():
    table = Table("two-some")
    table.say("Dev is sitting this one out", "he'll be back soon")
    assert table.view().step == "held"
    table = Table("two-some")
    table.say("Dev is sitting this one out", "Dev's back")
    assert table.view().step != "held"


@pytest.mark.parametrize("said", ["match", "nailed it", "we got it"])
def test_a_result_that_could_be_either_is_asked_for_again(said):
    table = Table("two-some")
    assert table.say(said)
    assert not table.state.results


@pytest.mark.parametrize("said", ["same here", "us too", "so did we"])
def test_likewise_is_not_scored_as_the_same_colour_after_a_team_that_differed(said):
    table = Table("two-some")
    table.say("different")
    assert table.say(said)
    assert len(table.state.results) == 1


def test_same_here_counts_after_a_team_that_picked_the_same():
    table = Table("two-some")
    table.say("same", "same here")
    assert table.prompt.rounds_scored == 1


def test_a_correction_may_start_with_two_apologies():
    table = Table("two-some", 6)
    table.say("same", "oops that was wrong we were different")
    assert table.state.results[0].outcome == "different"


@pytest.mark.parametrize("said", ["it's Devon, not Dev", "Dev's name is actually Devon"])
def test_a_name_is_put_right_by_giving_the_right_one(said):
    table = Table("two-some")
    table.say(said)
    assert table.state.table.names == ("Ann", "Ben", "Cat", "Devon")


def test_naming_another_player_is_no_change_of_name():
    table = Table("two-some")
    table.say("it's Ann, not Dev")
    assert not table.reported("heard")


def test_questions_about_the_rounds_and_who_rests():
    assert "1 of 12" in Table("two-some", 2).say("how many rounds left?")
    assert "1 of 3" in Table("mixed-company", way="quick").say("hey host, what round is it?")
    assert "Sitting out: Cat" in Table("two-some", 3).say("who's sitting out?")


def won():
    table = Table("two-some", settings=("two_some.think_seconds=0", "two_some.points_to_win=3"))
    table.say("be brief", "different", "same", "different", "same")
    assert table.view().winners
    return table


def test_praise_does_not_end_the_party():
    table = won()
    table.say("that was fun")
    assert table.view().winners
    table.say("that was fun, let's try the other one")
    assert table.listening["kind"] == "way"


def test_a_finished_game_is_told_as_finished():
    table = won()
    assert "As it stands" not in table.say("who won?", "who won?")
    assert "Ann and Ben" in table.say("who are the champions?")
    assert "strangers" in Table("two-some", 2).play_until().say("who won?")


def test_the_other_game_needs_no_name():
    table = Table("two-some")
    table.say("let's play the other game")
    assert table.listening["kind"] == "way"


def test_a_bored_table_gets_another_question_only_by_asking_the_host():
    table = Table("mixed-company", way="quick")
    before = table.board
    assert not table.say("this is boring")
    table.say("hey host, this is boring")
    assert table.board != before


def test_thats_it_closes_the_jury():
    table = Table("mixed-company", way="voice")
    table.say("first", "hey host, move on", "Ben", "okay, that's it")
    assert table.listening["kind"] == "trophy-target"


def test_a_correction_that_names_its_team_may_start_with_an_objection():
    table = Table("two-some", 6)
    table.say("different", "different", "hang on Ann and Ben were the same")
    assert [result.outcome for result in table.state.results] == ["same", "different"]


@pytest.mark.parametrize(
    ("said", "control"),
    [
        ("can I take that back", "undo"),
        ("take it back", "undo"),
        ("what now", "repeat"),
        ("get on with it", "next"),
        ("hey host, shut up", "brief"),
    ],
)
def test_no_two_controls_cancel_each_other_out(said, control):
    table = Table("two-some")
    table.say("different", said)
    assert table.reported("heard")[-1].get("control") == control


def test_starting_over_asks_first():
    table = Table("two-some")
    table.say("different", "same", "can we start again")
    assert table.points == [2, 0]
    table.say("yes")
    assert table.points == [0, 0]


def test_a_rematch_may_come_with_new_teams():
    table = won()
    table.say("one more time but with different teams")
    assert table.listening["kind"] == "partners"


def test_the_count_is_corrected_in_the_next_breath():
    assert lobby("two some", "five", "no wait, six").state.count == 6


def test_asking_for_a_game_lists_them():
    assert "Mixed Company" in lobby().say("can we play a game")


def test_the_trophy_is_read_again():
    table = Table("mixed-company", way="quick")
    table.say("hey host, move on")
    assert ", for " in table.say("what was the trophy?")


def test_it_says_how_long_a_game_takes_and_how_to_shorten_it():
    said = Table(None, 0).say("how long does this take?")
    assert "ten minutes" in said and "half an hour" in said
    assert "play to five" in Table("two-some").say("can we make it shorter")
    assert "host, move on" in Table("mixed-company", way="quick").say(
        "hey host, how long is a game"
    )
