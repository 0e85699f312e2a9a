import os
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest

from host.core.controls import Control
from host.core.errors import UserError
from host.core.requests import Command, Pick, Press, Rename
from host.session.moves.saving import decode
from tests.table import Table

FORMATS = sorted((Path(__file__).parent / "formats").glob("*/*"))
SAVED_POINTS = {
    "v1": {"two-some": [2, 0], "mixed-company": [6, 2, 0, 0]},
    "v2": {"two-some": [2, 0], "mixed-company": [3, 1, 0, 0]},
    "v3": {"two-some": [2, 0]},
}


def restarted(data, **options):
    return Table(None, 0, data=data, **options)


def test_the_host_offers_to_resume_says_the_scores_and_repeats_the_question(tmp_path):
    before = Table("two-some", data=tmp_path)
    before.say("different", "same", "same")
    table = restarted(tmp_path)
    assert table.listening["kind"] == "resume"
    said = table.say("yes")
    assert all(text in said for text in ("Ann and Ben, 2", *before.board))
    assert table.listening == before.listening
    table.say("undo", "undo")
    assert table.points == [0, 0]


def test_declining_to_resume_starts_a_new_party(tmp_path):
    Table("two-some", data=tmp_path).join("Ann")
    table = restarted(tmp_path)
    table.say("no")
    assert (table.listening["kind"], table.session.seat_of("token of Ann")) == ("regulars", None)
    table.say("no")
    assert table.listening["kind"] == "game"


@pytest.mark.parametrize("reply", [Press("Dev", 2), Command("Dev", Control.RESUME)])
def test_any_button_or_the_resume_control_takes_up_the_offer(tmp_path, reply):
    Table("two-some", data=tmp_path).say("different", "same")
    table = restarted(tmp_path)
    table.send(reply)
    assert (table.points, table.listening["kind"]) == ([2, 0], "reveal")


@pytest.mark.parametrize("replace", ["declined", "same command"])
def test_an_unfinished_game_that_a_new_party_replaces_can_be_brought_back(tmp_path, replace):
    before = Table("two-some", data=tmp_path)
    before.say("different", "same")
    before.close()
    table = restarted(tmp_path) if replace == "declined" else Table("two-some", data=tmp_path)
    table.say("no")
    table.close()
    assert "party.previous.db" in table.hints[0]
    (tmp_path / "party.previous.db").replace(tmp_path / "party.db")
    assert restarted(tmp_path, resume=True).points == [2, 0]


def test_the_timers_remainder_and_the_phones_seats_survive(tmp_path):
    before = Table("mixed-company", way="classic", voice=False, data=tmp_path)
    before.join(*before.names).play_until("talk")
    while before.view().seconds_left is None:  # The host pauses in a long reading.
        before.wait(2)
    before.wait(100)
    table = restarted(tmp_path, resume=True, voice=False)
    assert table.view().seconds_left == 260
    assert table.session.seat_of("token of Cat") == "Cat"
    assert table.view("Cat").hand == before.view("Cat").hand
    assert b"token of" not in b"".join(file.read_bytes() for file in tmp_path.iterdir())


def test_a_retry_across_a_restart_counts_once(tmp_path):
    before = Table("two-some", voice=False, data=tmp_path).join("Ann")
    pick = Pick("Ann", before.ask("Ann").id, "blue")
    before.send(pick)
    table = restarted(tmp_path, resume=True, voice=False)
    state = table.state
    table.send(pick)
    assert table.state == state


def test_a_saved_game_does_not_depend_on_the_decks(tmp_path):
    before = Table("two-some", data=tmp_path)
    table = restarted(tmp_path, resume=True, cards=())
    assert table.board == before.board
    table.say("different", "same")
    assert table.points == [2, 0]


def unpack(fixture, folder):
    for dump in fixture.glob("*.sql"):
        with closing(sqlite3.connect(folder / f"{dump.stem}.db")) as connection:
            connection.executescript(dump.read_text())


def edit(file, sql):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"not a database" * 500),
        lambda file: os.truncate(file, 6000),
        lambda file: edit(file, "UPDATE states SET json = substr(json, 1, 99)"),
        lambda file: edit(file, "DELETE FROM states"),
        lambda file: edit(file, "DROP TABLE party"),
    ],
)
def test_a_damaged_save_is_set_aside_and_the_host_still_starts(tmp_path, damage):
    Table("two-some", data=tmp_path).close()
    damage(tmp_path / "party.db")
    damaged = (tmp_path / "party.db").read_bytes()
    table = restarted(tmp_path, resume=True)
    assert "damaged" in table.said()
    assert (tmp_path / "party.damaged-1.db").read_bytes() == damaged
    assert len(table.memory.heard) == 2
    table.say("two some", "two", "Ann", "Ben")
    assert restarted(tmp_path, resume=True).board == table.board


def test_a_save_from_a_newer_version_is_left_untouched(tmp_path):
    Table("two-some", data=tmp_path).close()
    files = [tmp_path / "party.db", tmp_path / "cards.db"]
    for file in files:
        edit(file, "PRAGMA user_version = 99")
    before = [file.read_bytes() for file in files]
    table = Table("two-some", data=tmp_path)
    table.say("different", "same")
    table.close()
    assert (table.said().count("newer version"), table.points) == (1, [2, 0])
    assert [file.read_bytes() for file in files] == before


def test_with_nowhere_to_save_it_warns_once_plays_on_and_catches_up_later(tmp_path):
    data = tmp_path / "unmounted"
    table = Table("two-some", data=data)
    table.say("different", "same", "different")
    assert (table.said().count("disk"), table.points) == (1, [2, 0])
    data.mkdir()
    table.say("same")
    later = restarted(data, resume=True)
    later.say("undo", "undo", "undo")
    assert (later.view().round, later.listening["who"]) == (1, ("Cat", "Dev"))


@pytest.mark.parametrize("fixture", FORMATS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_every_released_format_still_opens_whole(tmp_path, fixture):
    """Each fixture was saved in round 2, with Ann on a phone, a banned card and a guest's card."""
    unpack(fixture, tmp_path)
    table = restarted(tmp_path, resume=True)
    assert table.journal.troubles == table.memory.troubles == []
    assert (table.view().game, table.view().round) == (fixture.name, 2)
    assert table.points == SAVED_POINTS[fixture.parent.name][fixture.name]
    if (fixture / "regulars.sql").exists():
        last_table = table.regulars.last_table.names
        assert table.regulars.champions("two-some", last_table) == ("Ann", "Ben")
    assert table.session.seat_of("token of Ann") == "Ann"
    assert (len(table.memory.banned), len(table.memory.guests)) == (1, 1)
    assert table.memory.heard
    state = table.state
    table.say("hey host, undo")
    assert table.state != state
    assert table.play_until(rng=Random(1)).view().winners


@pytest.mark.parametrize("fixture", FORMATS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_in_every_format_a_token_a_card_and_a_title_follow_a_rename(tmp_path, fixture):
    unpack(fixture, tmp_path)
    table = restarted(tmp_path, resume=True)
    table.send(Rename("Ann", "Ann", "Annie"))
    table.restart()
    assert table.session.seat_of("token of Ann") == "Annie"
    assert [guest.by for guest in table.view("Annie").guest_cards] == ["Annie"]
    if (fixture / "regulars.sql").exists():
        assert table.regulars.champions("two-some", table.state.table.names) == ("Annie", "Ben")


def test_the_evenings_wins_in_format_2_are_still_their_winners():
    party = b'{"seed":"1","wins":{"1":["Ann","Ben"]}}'
    table = Table("two-some")
    rows = [msgspec.json.encode(table.parts.history.step)]
    saved = decode(table.games, party, rows, table.parts.script.check).party
    assert [saved.people[winner] for winner in saved.wins[1]] == ["Ann", "Ben"]


def test_resuming_in_an_action_reads_the_action(tmp_path):
    before = Table("mixed-company", data=tmp_path)
    before.say("first", "hey host, action", "now", "Ann on Ben")
    assert before.board[0] in restarted(tmp_path).say("carry on")


def test_a_game_that_was_finished_or_is_above_the_rating_cap_is_not_resumed(tmp_path):
    finished = Table("mixed-company", data=tmp_path).play_until()
    finished.session.close(finished.now)
    assert restarted(tmp_path, resume=True).view().game == "lobby"
    Table("mixed-company", rating="pink", data=tmp_path)
    family = restarted(tmp_path, resume=True, settings=["party.max_rating=green"])
    assert (family.view().game, "rating limit" in family.said()) == ("lobby", True)


def test_resume_refuses_a_save_above_the_rating_asked_for_and_keeps_it(tmp_path):
    Table("mixed-company", rating="pink", data=tmp_path)
    with pytest.raises(UserError, match="rated pink"):
        restarted(tmp_path, resume=True, rating="green")
    assert restarted(tmp_path, resume=True).state.rating == "pink"
