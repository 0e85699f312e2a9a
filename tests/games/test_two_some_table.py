"""Two Some at a real table: teaching, questions, comings and goings, and what screens show."""

import pytest

from host.core.controls import Control
from host.core.errors import UserError
from host.core.requests import Command
from host.core.views import RevealPart
from tests.games.test_two_some import THINKING, rounds, teams, two_some

EVERYONE = ("Ann", "Ben", "Cat", "Dev")


def leave(table, name):
    return table.send(Command(name, Control.LEAVE))


@pytest.mark.parametrize(("players", "goal"), [(4, "First to 10"), (2, "soulmates")])
def test_a_new_table_hears_how_to_win_before_its_first_quirks(players, goal):
    table = two_some(players)
    teaching = next(e["text"] for e in table.reported("say") if goal in e["text"])
    assert table.said().index(teaching) < table.said().index(table.board[0])
    assert len(teaching.split()) <= 40  # Twenty seconds, at two words a second.
    assert teaching not in rounds(table, *["ds"] * (5 if players == 4 else 6)) + table.say("again")
    assert table.view().round == 1


def test_questions_are_answered_and_change_nothing():
    table = two_some(settings=THINKING)
    blue, yellow = table.board
    said = table.say("what was yellow")
    assert (yellow in said, blue in said) == (True, False)
    assert "10" in table.say("how many to win")
    assert "Cat and Dev" in table.say("who's my partner")
    assert "Cat and Dev" in table.say("who is Dev with")
    assert "better at" in table.say("help")
    assert "10" in table.say("how do you play")
    assert (table.view().step, table.board) == ("think", [blue, yellow])


@pytest.mark.parametrize("total", [3, 20])
def test_the_setting_gives_the_total(total):
    table = two_some(settings=["two_some.think_seconds=0", f"two_some.points_to_win={total}"])
    rounds(table, *["dd"] * (total - 1))
    assert table.view().winners is None
    rounds(table, "sd")
    assert table.view().winners == ("Cat", "Dev")


@pytest.mark.parametrize("total", [2, 21])
def test_a_total_out_of_range_is_refused(total):
    with pytest.raises(UserError, match="points_to_win"):
        two_some(settings=[f"two_some.points_to_win={total}"])


def test_the_table_may_play_to_another_total_but_not_to_one_that_has_been_reached():
    table = two_some()
    rounds(table, "ds", "ds")
    assert "4 already" in table.say("play to four")
    table.say("play to five")
    assert (table.points, table.view().winners) == ([4, 0], None)
    rounds(table, "dd")
    assert table.view().winners == ("Ann", "Ben")


@pytest.mark.parametrize(
    ("phrases", "shown"),
    [
        (["blue", "same"], "both blue"),
        (["yellow", "different"], "yellow and blue"),
        (["blue", "both yellow"], "both yellow"),
        (["both two"], "both yellow"),
        (["one and two"], "blue and yellow"),
    ],
)
def test_a_team_may_finish_its_report_any_way_and_speak_of_fingers(phrases, shown):
    table = two_some()
    table.say(*phrases)
    assert [reveal.text for reveal in table.view().reveals] == [shown]


@pytest.mark.parametrize("earlier", [(), ("different",)])
def test_after_show_a_skip_means_the_same_at_every_call(earlier):
    table = two_some(settings=THINKING)
    table.say("ready", *earlier)
    board, called = table.board, table.listening["who"]
    assert " and ".join(called) in table.say("skip")
    assert (table.board, table.listening["who"]) == (board, called)
    table.say("skip")
    assert (called, "skipped") in [(r.who, r.text) for r in table.view().reveals]


def test_after_show_the_cards_can_still_be_skipped_by_name():
    table = two_some(settings=THINKING)
    board = table.board
    table.say("ready", "skip the card")
    assert not set(board) & set(table.board)


def test_two_players_are_not_called_as_if_others_were_there():
    table = two_some(2)
    for _ in range(8):
        table.say("different")
        assert "Ann" not in table.reported("say")[-1]["text"]
        assert table.listening["who"] == ("Ann", "Ben")


def test_a_shared_streak_keeps_the_teams_apart():
    said = rounds(two_some(), *["dd"] * 8, "ss", "ds")
    assert "Ann and Ben; Cat and Dev" in said


def test_next_before_anyone_votes_leaves_everyone_on_their_phones():
    table = two_some(settings=THINKING).join(*EVERYONE)
    for _ in range(4):
        table.send(Command("Ann", Control.NEXT))
    assert (table.listening, table.points) == (None, [0, 0])
    assert all(table.ask(name).kind == "colour" for name in EVERYONE)


def test_a_leaver_holds_the_game_and_then_the_team_that_was_ahead_wins():
    table = two_some()
    rounds(table, "ds")
    leave(table, "Ann")
    assert (table.view().step, table.view().winners, table.points) == ("held", None, [2, 0])
    assert [choice["id"] for choice in table.listening["choices"]] == ["end", "wait", "fill"]
    table.advance()
    assert table.view().winners == ("Ann", "Ben")


@pytest.mark.parametrize(("results", "winners"), [(["dd"], EVERYONE), ([], ())])
def test_a_game_that_is_ended_level_is_shared_if_anyone_has_scored(results, winners):
    table = two_some()
    rounds(table, *results)
    leave(table, "Ann")
    table.say("end the game")
    assert table.view().winners == winners


@pytest.mark.parametrize("players", [2, 4])
def test_the_table_may_wait_in_peace_and_whoever_comes_back_keeps_their_points(players):
    table = two_some(players)
    rounds(table, "d" * (players // 2))
    leave(table, "Ann")
    table.say("wait")
    assert table.wait(3600) == ""
    table.join("Ann")
    assert (teams(table)[0], table.points[0], table.view().round) == (("Ann", "Ben"), 1, 2)
    assert table.view().step != "held"


@pytest.mark.parametrize("by_phone", [False, True])
def test_the_seat_may_be_filled(by_phone):
    table = two_some()
    rounds(table, "ds")
    leave(table, "Ann")
    table.say("fill the seat")
    table.join("Zoe") if by_phone else table.say("Zoe")
    assert (teams(table)[0], table.points) == (("Zoe", "Ben"), [2, 0])
    assert table.play_until("reveal").view().round == 2


def test_a_retired_team_that_comes_back_keeps_its_points():
    table = two_some(6)
    rounds(table, "dss", "dss")
    leave(table, "Ann")
    table.say("new player", "Ann", "no")
    rounds(table, "dd")
    assert (teams(table)[0], table.points) == (("Ann", "Ben"), [4, 1, 1])


def test_a_team_sits_rounds_out_and_keeps_its_points():
    table = two_some(6)
    rounds(table, "dss")
    table.say("Ben is sitting out")
    rounds(table, "dd", "dd")
    assert table.points == [2, 2, 2]
    table.say("Ben is back")
    rounds(table, "ss")
    assert table.listening["who"] == ("Ann", "Ben")


def test_a_team_of_three_plays_on_while_one_sits_out():
    table = two_some(5)
    table.say("Cat is sitting out")
    for _ in range(3):
        table.say("same")
        assert table.listening["who"] == ("Dev", "Eve")
        table.say("same")


def test_one_team_plays_on_alone_only_if_the_table_says_so_and_gets_no_bonus():
    table = two_some().join("Ben")
    table.pick("Ben", kind="sit-out")
    assert table.listening["kind"] == "held"
    table.say("play on", "different")
    assert table.points == [0, 1]
    table.pick("Ben", kind="back")
    table.say("same")
    assert "Ben" in table.view().waiting_for


def test_a_second_team_does_not_find_the_game_won_already():
    table = two_some(2)
    rounds(table, *"d" * 10)
    table.say("new player", "Cat", "yes", "Dev", "no", "different")
    rounds(table, "ds")
    assert (table.points, table.view().winners) == ([13, 11], ("Ann", "Ben"))


def test_a_reveal_says_who_claimed_which_quirk_and_nothing_shows_before_it():
    table = two_some(voice=False).join(*EVERYONE)
    blue, yellow = table.view().board
    assert (blue.tone, yellow.tone) == ("blue", "yellow")
    for name, colour in zip(EVERYONE, ("yellow", "blue", "blue", "blue"), strict=True):
        assert table.view().reveals == ()
        table.pick(name, colour)
    first, second = table.view().reveals
    assert first.parts == (
        RevealPart("Ann", yellow.text, "yellow"),
        RevealPart("Ben", blue.text, "blue"),
    )
    shown = [(line.reveal.parts, line.reveal.points) for line in table.state.news if line.reveal]
    assert shown == [(first.parts, 1), (second.parts, 0), (first.parts, 2)]


def test_each_phone_is_told_its_partner_or_why_it_is_waiting():
    table = two_some(7).join("Zoe")
    table.say("Cat is sitting out")
    notes = {name: table.view(name).note for name in table.state.table.names}
    assert "Ben" in notes["Ann"]
    assert "sitting out" in notes["Cat"]
    assert "Waiting for Cat" in notes["Dev"]
    assert "sit this round out" in notes["Gus"]
    assert "next round" in notes["Zoe"]


def test_two_players_see_their_verdict_and_not_a_win():
    table = two_some(2)
    rounds(table, *"s" * 10, *"dd")
    assert "strangers" in table.view().headline
