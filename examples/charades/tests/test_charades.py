import pytest

from host.testing import Contract, Driver


class TestContract(Contract):
    game, keeps_secrets = "charades", True


@pytest.fixture
def table():
    return Driver("charades", players=4, settings=["charades.rounds=1"]).join("Ann", "Ben")


def test_the_team_that_guesses_most_in_a_minute_wins(table):
    table.say("ready", "got it", "pass", "he guessed it", "oh you nailed that")
    assert table.wait(59) == ""
    assert "Ann and Ben" in table.wait(1)
    table.say("ready", "got it", "oh this is just impossible", "next", "correct")
    table.wait(60)
    assert (table.points, table.view().winners) == ([3, 2], ("Ann", "Ben"))


def test_only_the_actor_sees_the_card(table):
    table.pick("Ann", "ready")
    (card,) = table.state.showing
    assert [item.text for item in table.view("Ann").board] == [card.text]
    table.say("repeat", "help", "more time", "undo")
    assert card.text not in repr([table.view(), table.view("Ben"), table.events])


def test_an_actor_with_no_phone_makes_up_their_own_and_uses_up_no_cards():
    table = Driver("charades", players=4)
    assert "make up your own" in table.said()
    table.say("ready", "got it")
    assert (table.points, table.board, dict(table.memory.heard)) == ([1, 0], [], {})


def test_the_clock_runs_on_from_card_to_card_and_through_a_power_cut(table):
    table.say("ready")
    table.wait(20)
    table.say("got it", "pass", "more time")
    table.restart()
    assert (table.points, table.view().seconds_left) == ([1, 0], 70)


def test_a_point_can_be_taken_back_after_the_time_is_up(table):
    table.say("ready", "got it", "got it")
    table.wait(60)
    table.say("undo")
    assert (table.points, table.view().waiting_for) == ([1, 0], ("Cat",))
