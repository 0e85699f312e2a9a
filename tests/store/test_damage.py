"""Whatever is in the save, the host starts, and plays on from the newest state that it can."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from benchmarks.bit_flips import outcomes
from host.core.errors import UserError
from host.store.journal import SqliteJournal
from tests.table import Table


def edit(folder, *statements):
    with closing(sqlite3.connect(folder / "party.db")) as connection, connection:
        return [connection.execute(*statement).fetchall() for statement in statements][-1]


def played(folder, game="two-some", moves=3):
    table = Table(game, data=folder)
    for _ in range(moves):
        table.advance(Random(1))
    table.close()
    return table


def as_format_1(folder):
    """It had no checksums, so the session has to find the damage by itself."""
    edit(folder, ["DROP TABLE checksums"], ["PRAGMA user_version = 1"])


@pytest.mark.parametrize("format_1", [False, True])
def test_one_changed_letter_in_every_state_has_the_save_set_aside(tmp_path, format_1):
    played(tmp_path, "mixed-company")
    edit(tmp_path, ["""UPDATE states SET json = replace(json, '"seats"', '"seaty"')"""])
    as_format_1(tmp_path) if format_1 else None
    table = Table(None, 0, data=tmp_path, resume=True)
    assert ("damaged" in table.said(), table.view().game) == (True, "lobby")
    assert (tmp_path / "party.damaged-1.db").exists()


@pytest.mark.parametrize("format_1", [False, True])
def test_when_only_the_newest_state_is_damaged_it_goes_back_one_move(tmp_path, format_1):
    table = Table("two-some", data=tmp_path)
    table.say("different", "same", "different")
    table.close()
    sql = """UPDATE states SET json = replace(json, '"teams":[{', '"teams":[1,{') """
    edit(tmp_path, [sql + "WHERE depth = (SELECT max(depth) FROM states)"])
    as_format_1(tmp_path) if format_1 else None
    table = Table(None, 0, data=tmp_path, resume=True)
    assert " back" in table.said()
    assert (table.points, table.listening["who"]) == ([2, 0], ("Ann", "Ben"))


@pytest.mark.parametrize("place", ['"piles":{"', '"showing":[{"type":"', '"stock":[{"type":"'])
def test_a_card_with_no_pile_to_go_back_to_is_damage(tmp_path, place):
    played(tmp_path)
    edit(tmp_path, ["UPDATE states SET json = replace(json, ?1, ?1 || 's')", [place]])
    as_format_1(tmp_path)
    assert "damaged" in Table(None, 0, data=tmp_path, resume=True).said()


def test_a_team_with_a_stranger_in_it_is_damage_and_never_reaches_the_regulars(tmp_path):
    table = Table("two-some", 0, data=tmp_path)
    table.say("four", "Ann, Ben, Cat and Dev", "yes", "green")
    table.close()
    sql = """UPDATE states SET json = replace(json, '"teams":[["Ann"', '"teams":[["Bnn"')"""
    edit(tmp_path, [sql])
    as_format_1(tmp_path)
    Table(None, 0, data=tmp_path, resume=True).close()
    assert "Ann, Ben, Cat and Dev" in Table(None, 0, data=tmp_path, resume=False).say(
        "start afresh", "repeat"
    )


def test_a_sample_of_one_bit_changes_to_the_regulars_never_stops_a_party(tmp_path):
    table = Table("two-some", 0, data=tmp_path)
    table.say("four", "Ann, Ben, Cat and Dev", "yes", "green")
    table.close()
    with closing(sqlite3.connect(tmp_path / "regulars.db")) as connection:
        (record,) = connection.execute("SELECT json FROM regulars").fetchone()
    steps = set()
    for bit in range(0, 8 * len(record), 89):
        folder = tmp_path / str(bit)
        folder.mkdir()
        shutil.copy(tmp_path / "regulars.db", folder)
        flipped = (int.from_bytes(record) ^ 1 << bit).to_bytes(len(record))
        with closing(sqlite3.connect(folder / "regulars.db")) as connection, connection:
            connection.execute("UPDATE regulars SET json = ?", [flipped])
        table = Table("two-some", 0, data=folder)
        table.say("yes", "green")
        steps.add(table.view().step)
        table.close()
    assert steps == {"count", "reveal"}  # They were set aside, or are playing.


@pytest.mark.parametrize("value", [None, 7])
@pytest.mark.parametrize(
    ("store", "column"), [("regulars", "json"), *(("cards", c) for c in ("json", "id", "shelf"))]
)
def test_a_value_that_has_changed_its_type_has_the_file_set_aside(tmp_path, store, column, value):
    played(tmp_path)
    with closing(sqlite3.connect(tmp_path / f"{store}.db")) as connection, connection:
        # A flipped bit heeds no constraint.
        connection.executescript(
            f"ALTER TABLE {store} RENAME COLUMN {column} TO old;"
            f"ALTER TABLE {store} ADD COLUMN {column}"
        )
        connection.execute(f"UPDATE {store} SET {column} = ?", [value])
    assert "damaged" in Table("two-some", data=tmp_path).said()
    assert (tmp_path / f"{store}.damaged-1.db").exists()


def test_a_flipped_bit_that_shows_only_on_writing_never_stops_a_party(tmp_path):
    played(tmp_path)
    file = tmp_path / "regulars.db"
    file.write_bytes(file.read_bytes().replace(b"CHECK (id", b"CHECK (\xe9d"))
    table = Table("two-some", ["Eve", "Fay"], data=tmp_path)
    assert table.regulars.troubles and table.listening["kind"] == "reveal"


def test_every_one_bit_change_to_a_state_fails_its_checksum(tmp_path):
    journal, state = SqliteJournal(tmp_path), b'{"game":"any","state":{"round":2}}'
    journal.save(b"{}", {0: state, 1: state}, range(2))
    journal.close()
    for bit in range(8 * len(state)):
        flipped = (int.from_bytes(state) ^ 1 << bit).to_bytes(len(state))
        edit(tmp_path, ["UPDATE states SET json = ? WHERE depth = 0", [flipped]])
        assert SqliteJournal(tmp_path).load(lambda _, states: states) == [state]


@pytest.mark.parametrize("game", ["two-some", "mixed-company"])
def test_a_sample_of_one_bit_changes_to_an_unchecked_state_play_or_are_set_aside(game):
    counts = outcomes(game, every=397)
    assert counts["plays"] and counts["set aside"]
    assert counts.keys() <= {"plays", "set aside"}


def passed_over(folder):
    table = Table("two-some", data=folder)
    table.say("different", "same")
    return Table("two-some", data=folder)  # Neither is closed, as after a power cut.


def brought_back(folder):
    with closing(SqliteJournal(folder)) as journal:
        journal.bring_back()
    return Table(None, 0, data=folder, resume=True)


def test_a_game_that_was_passed_over_comes_back_whatever_was_left_in_the_log(tmp_path):
    running = passed_over(tmp_path)
    assert "--previous" in running.hints[0]
    assert (tmp_path / "party.db-wal").stat().st_size
    assert brought_back(tmp_path).points == [2, 0]


def test_an_unplayed_game_never_displaces_a_played_one(tmp_path):
    passed_over(tmp_path).close()
    Table("mixed-company", data=tmp_path).close()
    assert brought_back(tmp_path).points == [2, 0]


def test_bringing_a_game_back_keeps_the_one_that_it_replaces(tmp_path):
    table = passed_over(tmp_path)
    table.say("same", "different")
    table.close()
    brought_back(tmp_path).close()
    assert brought_back(tmp_path).points == [0, 2]


def test_asking_for_a_game_that_is_not_there_names_the_cause(tmp_path):
    with pytest.raises(UserError, match="No game has been passed over"):
        brought_back(tmp_path)
    played(tmp_path)
    with pytest.raises(UserError, match="saved game is two-some"):
        Table("mixed-company", 0, data=tmp_path, resume=True)
