"""The party decides when it ends, and there is always a winner."""

import pytest

from tests.table import ROUND, Table, hear, keys, two_some, win

LEVEL = ("different", "different")


def winners(table):
    return [tuple(event["winners"]) for event in table.reported("over")]


def test_a_table_that_has_to_go_hears_the_winner_and_then_goodnight():
    table = two_some(*ROUND, microphone=True)
    ending = table.say("we have to go", "yes")
    assert winners(table) == [("Ann", "Ben")]
    assert ending.index("Ann and Ben") < ending.index("let's play")
    assert "again?" not in ending and table.parts.history.in_lobby


def test_a_game_with_no_score_is_stopped_with_no_winner():
    table = two_some("stop the game", "yes")
    assert not winners(table) and table.parts.history.in_lobby


def test_a_tie_is_offered_a_tie_break_and_only_its_result_counts():
    table = two_some("last round")
    assert "tie-break" in table.say(*LEVEL)
    table.say("a tie break please", *ROUND)
    assert winners(table) == [("Ann", "Ben", "Cat", "Dev"), ("Ann", "Ben")]
    assert table.regulars.champions("two-some", table.names) == ("Ann", "Ben")
    assert [len(won) for won in table.parts.standings.wins.values()] == [2]
    assert "tie-break" not in [choice.id for choice in table.parts.modes.spoken.choices]


@pytest.mark.parametrize("game", ["two-some", "mixed-company"])
def test_ten_minutes_bring_a_winner_in_time_however_slow_the_table(game):
    table = Table(game, way="voice" if game == "mixed-company" else None, rating="green")
    assert "10 minutes" in table.say("we've got ten minutes")
    table.advance()
    table.wait(570)
    table.wait(30)
    assert table.view().winners is not None and table.parts.time_limit.seconds_left is None


def test_the_last_round_is_called_before_the_limit():
    table = two_some("we've got ten minutes")
    assert "nearly" in table.wait(520)
    table.say(*ROUND)
    assert winners(table) == [("Ann", "Ben")]


def test_the_limit_outlasts_a_power_cut():
    table = two_some(*ROUND, "we've got ten minutes")
    table.wait(300)
    assert "5 minutes" in table.restart()
    table.wait(300)
    assert winners(table) == [("Ann", "Ben")]


def test_a_limit_given_before_the_game_holds_for_it():
    table = Table(None, ())
    table.say("we've got ten minutes", "two some", "Ann, Ben, Cat and Dev", "yes", "green", *ROUND)
    table.wait(600)
    assert winners(table) == [("Ann", "Ben")]


def test_undo_lifts_the_limit():
    table = two_some(*ROUND, "we've got ten minutes")
    assert "time limit" in table.say("undo")
    table.wait(900)
    assert not winners(table)


def test_another_total_keeps_the_score_and_outlasts_a_correction():
    table = two_some(*ROUND, "play to four")
    assert table.points == [2, 0]
    table.say("that's wrong, Cat and Dev were different", *ROUND, *ROUND)
    assert winners(table) == [("Ann", "Ben")] and table.points == [5, 1]


def test_shorter_rounds_shorten_the_one_being_played():
    table = Table("mixed-company", way="quick", rating="green").play_until("talk")
    before = table.parts.clocks.seconds_left(table.now)
    table.say("hey host, shorter rounds")
    assert 0 < table.parts.clocks.seconds_left(table.now) < before


def test_after_a_break_the_host_checks_in_once_and_stays_paused():
    table = two_some("give us ten minutes")
    assert not table.wait(595)
    assert "break" in table.wait(10)
    assert not table.wait(3600) and table.parts.modes.paused


def test_a_table_that_is_back_early_is_not_checked_on():
    table = two_some("give us ten minutes", "continue")
    assert "break" not in table.wait(900)


@pytest.mark.parametrize("then", [(), ("mixed company",)])
def test_the_time_limit_is_told_between_games(then):
    table = win(two_some())
    table.say("we've got twenty minutes", *then)
    said = keys(table, "how long have we got")
    assert "host.limit_left" in said and "host.no_clock" not in said


@pytest.mark.parametrize("request_", ["rounds-to-go", "extra-rounds"])
def test_then_well_stop_is_part_of_the_length(request_):
    table = two_some()
    table.say("different", "different")
    hear(table, f"standing:table:{request_}\nstop", "two more rounds then we'll stop")
    assert table.prompt.rounds == 3 and table.parts.modes.question is None


@pytest.mark.parametrize("half", ["table:deadline", "table:length", "length:3"])
def test_a_total_and_a_time_limit_in_one_breath_both_count(half):
    table = two_some()
    hear(table, f"standing:{half}", "can we just play to three, we've only got five minutes")
    assert (table.state.goal, table.parts.time_limit.minutes_left) == (3, 5)


@pytest.mark.parametrize("said, rounds", [("one more and then bed", 2), ("last round", 1)])
def test_one_more_in_a_conversation_is_another_after_it(said, rounds):
    table = Table("mixed-company", 2, rating="green")
    hear(table, "last-round", said)
    assert table.prompt.rounds == rounds


def test_it_says_how_long_a_game_takes_and_how_to_shorten_it():
    said = Table(None, 0).say("how long does this take?")
    assert "ten minutes" in said and "half an hour" in said
    assert "play to five" in Table("two-some").say("can we make it shorter")
    assert "host, move on" in Table("mixed-company", way="quick").say(
        "hey host, how long is a game"
    )
