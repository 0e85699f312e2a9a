"""The host answers whoever talks to it, and leaves other talk alone."""

from random import Random

import pytest

from host.core.controls import Control
from host.core.requests import Command
from host.core.sound import Heard, Missed, Room, Woke
from host.session.dialogue.steering import REQUESTS
from tests.table import Table, hear, keys, two_some, win


def test_every_control_has_a_row_in_the_table_and_gets_a_reply_from_a_phone():
    for control in Control:
        assert Table("two-some", 6).send(Command("Ann", control)), control


def test_every_standing_request_has_a_row_in_the_table_and_gets_a_reply():
    for request in REQUESTS:
        assert Table("two-some", 6).send(Heard(0, f"standing:table:{request}", "words")), request


def test_a_request_counts_after_another_standing_answer_in_the_same_breath():
    table = Table("two-some", 4)
    both = "standing:whose-cards:ours\nstanding:table:deadline"
    table.send(Heard(0, both, "only our cards, and we've got ten minutes"))
    assert table.parts.time_limit.minutes_left == 10


@pytest.mark.parametrize(
    ("said", "fields"),
    [
        ("we matched", {"choice": "same"}),
        ("who's winning?", {"control": "scores"}),
        ("slow down", {"control": "slower"}),
    ],
)
def test_the_transcript_says_what_was_acted_on(said, fields):
    table = Table("two-some")
    table.say(said)
    assert table.reported("heard") == [{"event": "heard", "phrase": said, **fields}]


def test_a_secret_vote_shows_neither_its_words_nor_its_choice():
    table = Table("mixed-company", way="classic").play_until("ballot")
    table.say("veto on two")
    assert table.reported("heard")[-1] == {"event": "heard", "phrase": "(a secret vote)"}


def test_slower_and_faster_reach_the_voice():
    table = Table("two-some", microphone=True)
    table.say("slower", "slower", "faster")
    assert table.speaker.speed == -1


def test_side_talk_gets_no_reply_even_with_a_keyword_in_it():
    assert Table("two-some", 0).say("I've got work at six", "pass the crisps").strip() == ""


def test_after_the_wake_phrase_it_always_replies():
    table = Table("mixed-company", way="quick", microphone=True)
    assert table.say("hey host, purple monkey dishwasher")
    table.send(Woke(table.speaker.expecting.token))
    assert table.send(Missed(table.speaker.expecting.token))
    table.send(Woke(table.speaker.expecting.token))
    assert table.wait(6)


def test_a_second_miss_brings_the_options_and_then_it_stops_asking():
    table = Table("two-some", microphone=True)
    replies = [table.send(Missed(table.speaker.expecting.token)) for _ in range(3)]
    assert ["once more" in replies[0], "different" in replies[1], replies[2]] == [True, True, ""]


@pytest.mark.parametrize("lost", ["hang on", "what?", "I don't get it", "help"])
def test_a_lost_guest_stops_the_clock_until_they_are_ready(lost):
    table = Table("two-some", settings=())
    table.wait(5)
    assert table.say(lost)
    table.wait(9)
    assert (table.view().step, table.view().clock_running) == ("think", False)
    table.say("ready")
    assert table.view().step == "reveal"


def test_a_table_that_never_says_it_is_ready_is_not_stuck():
    table = Table("two-some", settings=())
    table.say("hang on")
    table.wait(79)
    assert table.view().step == "reveal"


@pytest.mark.parametrize("seed", range(4))
def test_help_starts_with_its_first_page_and_only_that_offers_more(seed):
    table = Table("two-some", seed=seed)
    first, second = table.say("help"), table.say("help")
    assert ["undo" in first, "help again" in first] == [True, True]
    assert ["louder" in second, "help again" in second] == [True, False]


def test_with_no_web_server_it_never_recommends_a_phone():
    table = Table("two-some")
    assert "phone" not in table.wait(600)
    table.ports.invitation = lambda: ("10.0.0.1", "1234")
    table.say("same")
    assert "phone" in table.wait(600)


def test_when_it_is_too_loud_it_says_so_once_and_offers_a_show_of_hands():
    table = Table("two-some", microphone=True)
    assert "hands" in table.send(Room(din=True))
    assert table.send(Room()) + table.send(Room(din=True)) == ""


def test_it_says_the_round_and_who_came_second():
    table = Table("two-some")
    assert "round 2" in table.say("different", "same", "what round is this")
    assert "Cat and Dev second" in table.say("who came second")


def test_screens_show_a_result_only_as_it_is_said_and_the_next_cards_wait():
    table = Table("two-some", microphone=True).join("Ann", "Ben", "Cat", "Dev")
    board = table.board
    for name, colour in (("Ann", "blue"), ("Ben", "yellow"), ("Cat", "blue")):
        table.pick(name, colour)
    table.speaker.hold = True
    table.pick("Dev", "blue")
    shown = []
    while table.points == [0, 0]:
        assert (table.board, table.view("Dev").asks) == (board, ())
        shown.append(len(table.view().reveals))
        table.finish_cue()
    assert sorted(shown) == shown
    assert set(shown) == {0, 1, 2}


def test_the_other_game_keeps_the_seats_and_asks_what_was_never_chosen():
    table = Table("two-some").play_until(rng=Random(1))
    table.say("mixed company")
    kinds = set()
    while table.view().game == "lobby":
        kinds.add(table.listening["kind"])
        table.advance()
    assert (kinds, len(table.view().seats)) == ({"way", "rating"}, 4)


def test_changing_partners_asks_first_only_once_the_game_is_under_way():
    table = Table("two-some")
    table.say("Ann and Cat are a team")
    table.play_until("reveal")
    assert {score.who for score in table.view().scores} == {("Ann", "Cat"), ("Ben", "Dev")}
    table.say("different", "same", "shuffle the teams")
    assert table.listening["kind"] == "restart"
    table.say("no")
    assert table.points == [2, 0]


@pytest.mark.parametrize("said", [("pause", "we're back"), ("wait, we weren't ready",)])
def test_the_card_is_read_again(said):
    table = two_some()
    reply = table.say(*said)
    assert all(card.text in reply for card in table.prompt.cards) and table.prompt.cards


@pytest.mark.parametrize("sure", [True, False])
def test_a_late_ready_is_no_return_from_a_break(sure):
    table = two_some()
    hear(table, "resume", "ready", sure=sure, addressed=True)
    said = table.parts.announcer.said
    assert "host.ready_too" in said and not {"host.resumed", "host.was_that"} & said.keys()


@pytest.mark.parametrize(
    "said", ["how does Mixed Company work", "would the talking one work with four of us"]
)
def test_a_question_about_the_other_game_is_about_that_game(said):
    table = win(two_some())
    assert {"mixed_company.pitch", "host.game_fits"} <= keys(table, said)
    assert table.view().winners


def test_a_skip_is_offered_only_for_a_card():
    assert "skip" in two_some().say("what's a duvet")
    said = keys(Table(None, 0), "what's a duvet")
    assert "host.no_dictionary" in said and "host.or_skip_the_card" not in said


def test_come_closer_is_only_for_speech_that_could_not_be_made_out():
    table = two_some(microphone=True)
    assert (waiting := table.wait(600)) and "closer" not in waiting
    miss = Missed(table.session._expecting.token)
    assert ["closer" in table.send(miss) for _ in range(2)] == [False, True]


def test_someone_who_is_back_ends_the_hold_and_someone_who_is_coming_does_not():
    table = Table("two-some")
    table.say("Dev is sitting this one out", "he'll be back soon")
    assert table.view().step == "held"
    table = Table("two-some")
    table.say("Dev is sitting this one out", "Dev's back")
    assert table.view().step != "held"


def test_questions_about_the_rounds_and_who_rests():
    assert "1 of 12" in Table("two-some", 2).say("how many rounds left?")
    assert "1 of 3" in Table("mixed-company", way="quick").say("hey host, what round is it?")
    assert "Sitting out: Cat" in Table("two-some", 3).say("who's sitting out?")


def test_a_bored_table_gets_another_question_only_by_asking_the_host():
    table = Table("mixed-company", way="quick")
    before = table.board
    assert not table.say("this is boring")
    table.say("hey host, this is boring")
    assert table.board != before


def test_the_trophy_is_read_again():
    table = Table("mixed-company", way="quick")
    table.say("hey host, move on")
    assert ", for " in table.say("what was the trophy?")
