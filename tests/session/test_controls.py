from random import Random

import pytest

from host.core.controls import Control
from host.core.errors import Refused
from host.core.requests import Command
from tests.table import TO_THE_TALK, Table

EVERY_SETUP = [
    (None, None),
    ("two-some", None),
    *(("mixed-company", way) for way in ("classic", "voice", "quick")),
]


@pytest.mark.parametrize(("game", "way"), EVERY_SETUP)
def test_pause_holds_every_step(game, way):
    table, rng = Table(game, 3 if game else 0, way=way, settings=()), Random(1)
    while not table.view().winners:
        table.say("hey host, pause")
        state, left = table.state, table.view().seconds_left
        assert table.wait(1000) == ""
        table.say("hey host, skip", "hey host, next", "different", "first")
        assert table.view().paused
        table.say("resume")
        assert (table.state, table.view().seconds_left) == (state, left)
        table.advance(rng)


def test_a_phone_cannot_answer_while_paused():
    table = Table("two-some", voice=False).join("Ann")
    table.send(Command("Ann", Control.PAUSE))
    with pytest.raises(Refused, match="paused"):
        table.pick("Ann")


def test_undo_reopens_the_question_under_a_new_id_and_corrects_the_scores():
    table = Table("two-some")
    table.say("different")
    asked, board = table.listening, table.board
    table.say("same", "undo")
    assert (table.listening["who"], table.board, table.points) == (asked["who"], board, [0, 0])
    assert table.listening["id"] != asked["id"]
    table.say("different")
    assert table.points == [1, 1]


def test_undo_with_nothing_to_undo_says_so():
    assert "othing to" in Table("two-some").say("undo")


def test_undo_does_not_unseat_someone_who_joined_by_phone():
    table = Table("two-some")
    table.say("different")
    table.join("Eve").say("undo")
    assert "Eve" in [seat.name for seat in table.view().seats]


def test_repeat_reads_the_cards_and_calls_the_team_again():
    table = Table("two-some")
    table.say("same")
    said = table.say("repeat")
    assert all(text in said for text in (*table.board, "Cat and Dev"))


def test_scores_and_help_are_answered_and_the_question_is_put_again():
    table = Table("two-some")
    table.say("same", "different")
    assert "Cat and Dev, 2; Ann and Ben, 0" in table.say("scores")
    assert "same" in table.say("help")
    assert table.events[-1]["event"] == "listen"


def test_more_time_extends_the_clock():
    table = Table("two-some", settings=())
    table.wait(4)
    table.say("more time")
    assert table.view().seconds_left == 15 - 4 + 15


def test_louder_and_quieter_reach_the_speaker():
    table = Table("two-some", microphone=True)
    table.say("louder", "louder", "quieter")
    assert table.speaker.volume == 1


def test_the_room_code_is_said_when_asked():
    table = Table("two-some")
    table.ports.invitation = lambda: ("10.0.0.1:8080", "0451")
    assert "0 4 5 1" in table.say("what's the room code")


def test_stop_asks_first_and_ends_the_party():
    table = Table("two-some", microphone=True).join("Ann")
    table.say("stop the game", "no")
    assert table.view().game == "two-some"
    forgotten = table.speaker.forgotten
    table.say("stop the game", "yes")
    assert (table.view().game, table.view().seats) == ("lobby", ())
    assert table.session.seat_of("token of Ann") is None
    assert table.speaker.forgotten == forgotten + 1, "name clips go when the party ends"
    assert table.wait(1000) == ""
    table.say("hey host, let's play")
    assert table.listening["kind"] == "regulars"


def test_a_misheard_control_that_nobody_answers_lapses():
    table = Table("two-some")
    table.say("stop the game")
    table.wait(25)
    assert table.listening["kind"] == "reveal"


def test_one_word_starts_a_rematch_or_the_other_game_with_fresh_cards():
    table = Table("two-some").play_until(rng=Random(1))
    heard = {card.text for card in table.memory.heard.values()}
    table.say("again")
    assert (table.view().round, table.points) == (1, [0, 0])
    assert not heard & set(table.board)
    table.play_until(rng=Random(1)).say("mixed company", "voice", "green")
    assert (table.view().game, table.view().step) == ("mixed-company", "ballot")


def test_once_finishes_after_the_winner_with_no_further_question():
    table = Table("two-some", once=True).play_until(rng=Random(1))
    assert table.session.finished
    assert table.events[-1]["event"] == "over"


def test_undo_takes_back_more_time_and_nothing_else():
    table = Table("two-some", settings=())
    table.say("ready", "different", "same", "more time", "undo")
    assert (table.points, table.view().seconds_left) == ([2, 0], 15)


def test_after_an_undo_another_question_gets_a_whole_round():
    table = Table("mixed-company")
    table.say("first")
    table.wait(340)
    table.say("hey host, undo", "second", *TO_THE_TALK[1:])
    assert table.view().seconds_left == 360


def test_undo_does_not_wind_back_a_clock_that_has_run_out():
    table = Table("mixed-company")
    table.say("first", "hey host, action", "now", "Ann on Ben", "yes")
    table.wait(360)
    table.say("undo", "no")
    assert table.listening["kind"] == "time-up"


def test_an_undone_goodbye_keeps_its_phone_and_a_claimed_seat_is_not_undone():
    table = Table("two-some", 6).join("Ann")
    table.say("someone's leaving", "Ann", "no")
    assert table.session.seat_of("token of Ann") is None
    table.say("undo", "new player", "Gus", "no")
    table.join("Gus").say("undo")
    assert [table.session.seat_of(f"token of {name}") for name in ("Ann", "Gus")] == ["Ann", "Gus"]


def test_a_game_that_ends_while_paused_still_announces_its_winner():
    table = Table("two-some", once=True)
    table.say("same", "different", "pause")
    said = [table.send(Command(name, Control.LEAVE)) for name in table.names]
    assert "Cat and Dev" in said[-1]
    assert table.session.finished


def test_a_game_that_is_stopped_ends_with_its_scores():
    table = Table("two-some")
    ending = table.say("different", "same", "stop the game", "yes").split("?")[-1]
    assert "2 points" in ending and table.reported("over")[-1]["winners"] == ("Ann", "Ben")


@pytest.mark.parametrize("term", ["title", "rematch", "time limit", "ban", "deck", "caption"])
def test_it_explains_its_own_terms(term):
    table = Table("two-some")
    table.say(f"hey host, what's a {term}?")
    assert f"host.term_{term.replace(' ', '_')}" in table.parts.announcer.said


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


def test_the_other_game_needs_no_name():
    table = Table("two-some")
    table.say("let's play the other game")
    assert table.listening["kind"] == "way"
