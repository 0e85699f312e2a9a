"""The party decides when it ends, and there is always a winner."""

import pytest

from host.core.cards import within
from tests.table import Table

ROUND = ("different", "same")  # Two points for Ann and Ben.
LEVEL = ("different", "different")


def two_some(*said, **options):
    table = Table("two-some", rating=options.pop("rating", "green"), **options)
    table.say(*said)
    return table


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


def test_goodnight_after_the_end_gets_a_reply_and_no_question():
    table = two_some(*ROUND, "stop the game", "yes")
    assert table.say("hey host, goodnight") and table.parts.modes.question is None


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


@pytest.mark.parametrize("game", ["two-some", "mixed-company"])
def test_milder_cards_keep_the_score_and_leave_no_bold_one(game):
    table = Table(game, way="voice" if game == "mixed-company" else None, rating="pink")
    while not table.prompt.rounds_scored:
        table.advance()
    points, rules = table.points, table.parts.history.game
    table.say("hey host, switch to the green cards")
    table.restart()
    cards = [card for kind in rules.card_types for card in rules.in_play(table.state, kind)]
    assert cards and all(within(card.rating, "green") for card in cards)
    assert (table.points, table.parts.history.rating) == (points, "green")


@pytest.mark.parametrize(("answer", "rating"), [("yes", "pink"), ("no", "green")])
def test_bolder_cards_need_a_yes(answer, rating):
    table = two_some(*ROUND)
    assert "adults" in table.say("switch to the pink cards")
    assert table.state.rating == "green"
    table.say(answer)
    assert (table.points, table.state.rating) == ([2, 0], rating)


def test_childrens_cards_keep_the_score_and_last_into_a_rematch():
    table = two_some(*ROUND, "children are playing", rating="pink")
    assert table.points == [2, 0] and all(card.children for card in table.prompt.cards)
    table.say("last round", *ROUND, "again")
    assert all(card.children for card in table.state.pile.stock)


def test_an_objection_corrects_the_team_that_is_being_asked():
    table = two_some(*LEVEL, "No, Ann and Ben were the same")
    assert (table.points, table.prompt.round) == ([0, 2], 2)
    assert table.parts.modes.spoken.who == ("Ann", "Ben")
