"""The host remembers the last table and each group's champions, until it is told not to."""

import pytest

from host.__main__ import main
from tests.table import Table, win


@pytest.fixture
def last_week(tmp_path):
    table = win(Table("two-some", ["Priya", "Tom", "Jo", "Sam"], data=tmp_path))
    table.say("goodnight")
    table.close()
    return tmp_path


def test_one_yes_seats_the_regulars_with_their_partners_and_the_holders_are_known(last_week):
    table = Table("two-some", 0, data=last_week)
    assert "Priya" in table.said()
    table.say("yes")
    table.play_until("reveal")
    assert [score.who for score in table.view().scores] == [("Priya", "Tom"), ("Jo", "Sam")]
    assert table.state.holders == ("Priya", "Tom")


def test_another_group_has_its_own_champions(last_week):
    assert Table("two-some", data=last_week).state.holders == ()


def test_an_ending_that_is_undone_crowns_nobody(tmp_path):
    table = win(Table("two-some", data=tmp_path))
    assert table.regulars.champions("two-some", table.names) == ("Ann", "Ben")
    table.say("undo")
    assert table.regulars.champions("two-some", table.names) == ()


def test_the_evenings_standing_is_told_from_the_second_game_on():
    table = win(Table("two-some"))
    assert "1 win" not in table.said()
    table.say("again")
    assert "Ann and Ben on 2 wins" in win(table).said()


def test_forget_us_asks_first_and_then_erases_and_learns_nothing_more(last_week):
    Table("two-some", ["Priya", "Tom"], data=last_week).say("same")
    table = Table("two-some", data=last_week)
    table.say("forget us", "no")
    assert table.regulars.titles
    table.say("forget us", "yes")
    win(table).say("goodnight")
    assert {file.name for file in last_week.glob("*.db")} == {"cards.db", "party.db"}
    assert Table("two-some", 0, data=last_week).listening["kind"] == "count"


def test_a_command_lists_and_erases_them(last_week, capsys):
    def run(action):
        assert main(["regulars", action, "--data", str(last_week)]) == 0
        return capsys.readouterr().out

    assert "Priya & Tom" in run("list")
    run("forget")
    assert "Nobody" in run("list")
    assert not any(b"Priya" in file.read_bytes() for file in last_week.iterdir())


@pytest.mark.parametrize("command", [["regulars", "forget"], ["cards", "reset", "heard"]])
def test_a_mistyped_folder_is_named_and_not_made(tmp_path, capsys, command):
    assert main([*command, "--data", str(tmp_path / "dtaa")]) == 2
    assert "dtaa" in capsys.readouterr().err
    assert not (tmp_path / "dtaa").exists()
