"""Answers that could go either way, and corrections of an answer or a name."""

import pytest

from tests.table import Table, two_some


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


def test_thats_it_closes_the_jury():
    table = Table("mixed-company", way="voice")
    table.say("first", "hey host, move on", "Ben", "okay, that's it")
    assert table.listening["kind"] == "trophy-target"


def test_a_correction_that_names_its_team_may_start_with_an_objection():
    table = Table("two-some", 6)
    table.say("different", "different", "hang on Ann and Ben were the same")
    assert [result.outcome for result in table.state.results] == ["same", "different"]


def test_undo_says_what_it_took_back():
    table = Table("two-some")
    assert "Ann and Ben, Same" in table.say("same", "oops")


def test_a_correction_changes_the_last_answer_and_says_so():
    table = Table("two-some")
    said = table.say("same", "that's wrong, we were different")
    assert "Ann and Ben, Different" in said
    table.say("same")
    assert table.points == [2, 0]


@pytest.mark.parametrize("think", [0, 6])
def test_a_correction_reaches_one_team_back_without_replaying_the_others(think):
    table = Table("two-some", 6, settings=[f"two_some.think_seconds={think}"])
    table.wait(15)
    table.say("same", "different", "different")
    board = table.board
    table.say("that's wrong, we were different")
    assert (table.points, table.board, table.view().round) == ([1, 1, 1], board, 2)
    assert [score["points"] for score in table.reported("scores")[-1]["scores"]] == [1, 1, 1]


def test_an_objection_corrects_the_team_that_is_being_asked():
    table = two_some("different", "different", "No, Ann and Ben were the same")
    assert (table.points, table.prompt.round) == ([0, 2], 2)
    assert table.parts.modes.spoken.who == ("Ann", "Ben")
