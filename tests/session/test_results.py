"""The host tells who won, tonight and last week, and offers what comes after a win."""

import pytest

from tests.table import ROUND, Table, keys, two_some, win


@pytest.fixture
def two_games(tmp_path):
    """Cat and Dev win Two Some, and then Ann wins Mixed Company."""
    table = win(two_some(data=tmp_path), ("same", "different"))
    table.say("mixed company", "quick")
    assert table.play_until("over").view().winners == ("Ann",)
    return table


def tells(said, *, two_some, mixed):
    return (
        "Cat and Dev" in said,
        "Mixed Company went to Ann" in said or "Ann won Mixed" in said,
    ) == (
        two_some,
        mixed,
    )


@pytest.mark.parametrize("first", [(), ("two some", "same", "stop the game"), ("goodnight",)])
def test_who_won_gives_every_game_of_tonight_at_any_question(two_games, first):
    two_games.say(*first)
    assert tells(two_games.say("who won"), two_some=True, mixed=True)


def test_a_game_that_is_named_gets_its_own_result_and_is_not_started(two_games):
    assert tells(two_games.say("who won Two Some"), two_some=True, mixed=False)
    assert two_games.view().winners == ("Ann",)


def test_last_weeks_winners_are_told_before_the_regulars_are_confirmed(two_games):
    two_games.close()
    table = Table(None, 0, data=two_games.data)
    assert tells(table.say("who won last week"), two_some=True, mixed=True)
    assert "Mixed" not in table.say("who won Two Some")
    assert table.state.game is None and table.listening["kind"] == "regulars"


def test_the_evenings_wins_keep_the_sides_apart(two_games):
    assert "Cat and Dev on 1 win; Ann on 1 win" in two_games.said()


def test_a_verdict_and_a_game_with_no_score_are_never_wins(tmp_path):
    table = win(two_some(players=2, data=tmp_path), ("same",))
    table.say("mixed company")
    said = table.play_until("over").say("who won")
    assert "strangers" in said and "No score" in said
    table.close()
    next_week = keys(Table(None, 0, data=tmp_path), "who won last week")
    assert "host.played" in next_week
    assert "host.won" not in {*next_week, *table.parts.announcer.said}


def test_it_knows_who_won_after_goodnight_and_next_week(tmp_path):
    table = two_some(*ROUND, "stop the game", "yes", data=tmp_path)
    reply = table.say("hey host, who won?")
    assert "Two Some" in reply and "Ann and Ben, 2" in reply
    table.close()
    reply = Table(None, (), data=tmp_path).say("who won?")
    assert "Two Some" in reply and "Ann and Ben" in reply and "Cat" not in reply.split(".")[0]


def test_a_table_that_is_forgotten_has_never_won():
    table = two_some(*ROUND, "stop the game", "yes", "hey host, forget us", "yes")
    assert "Ann" not in table.say("hey host, who won?")


def won():
    table = Table("two-some", settings=("two_some.think_seconds=0", "two_some.points_to_win=3"))
    table.say("be brief", "different", "same", "different", "same")
    assert table.view().winners
    return table


def test_a_finished_game_is_told_as_finished():
    table = won()
    assert "As it stands" not in table.say("who won?", "who won?")
    assert "Ann and Ben" in table.say("who are the champions?")
    assert "strangers" in Table("two-some", 2).play_until().say("who won?")


def test_praise_does_not_end_the_party():
    table = won()
    table.say("that was fun")
    assert table.view().winners
    table.say("that was fun, let's try the other one")
    assert table.listening["kind"] == "way"


def test_a_rematch_may_come_with_new_teams():
    table = won()
    table.say("one more time but with different teams")
    assert table.listening["kind"] == "partners"
