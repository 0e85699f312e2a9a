"""A seat, and the token that acts for it, belong to one person."""

import pytest

from host.core.controls import Control
from host.core.errors import Refused
from host.core.requests import Claim, Command, Free, Press
from host.core.sound import Recorded
from tests.table import NAMES, Table


def names(table):
    return [seat.name for seat in table.view().seats]


def test_the_last_seat_going_to_a_phone_gets_the_newcomer_a_spoken_refusal():
    for reply in ("no name", "Zoe"):
        table = Table("two-some", 11)
        table.say("new player")
        table.join("Lou")
        assert "12 at most" in table.say(reply)
        assert names(table) == list(NAMES)


@pytest.mark.parametrize("control", ["stop the game", "someone's leaving", "new player"])
def test_a_blind_press_goes_to_the_game_and_never_to_the_hosts_question(control):
    table = Table("two-some", settings=())
    table.say(control)
    asked = table.listening
    table.send(Press("Ben", 1))
    assert (names(table), table.listening) == (list(NAMES[:4]), asked)
    assert table.ask("Ben", "colour").chosen == "blue"


def test_a_blind_press_can_ask_for_a_rematch_but_not_for_goodnight():
    table = Table("two-some", 2).play_until()
    with pytest.raises(Refused):
        table.send(Press("Ann", 3))
    table.send(Press("Ann", 1))
    assert table.view().round == 1


@pytest.mark.parametrize("seating", [("no", "hey host, new player", "Ann", "no"), ("yes", "Ann")])
def test_a_leavers_token_never_reaches_a_newcomer_of_the_same_name(seating):
    table = Table("mixed-company", way="classic").join("Ann")
    table.say("hey host, someone's leaving", "Ann", *seating)
    assert "Ann" in names(table)
    assert table.session.seat_of("token of Ann") is None


def test_undo_never_gives_a_newcomers_token_the_seat_of_a_leaver_of_the_same_name():
    table = Table("mixed-company", way="classic").join("Ben")
    hand = table.view("Ann").hand
    table.say("hey host, someone's leaving", "Ann", "no")
    table.join("Ann").say(*["hey host, undo"] * 3)
    assert hand and not set(hand) & set(table.view("Ann").hand)


def test_a_successor_is_seated_though_the_leaver_taps_leave_meanwhile():
    table = Table("two-some").join("Ann")
    table.say("someone's leaving", "Ann", "yes")
    table.send(Command("Ann", Control.LEAVE))
    assert table.session.seat_of("token of Ann") is None
    table.say("Zoe")
    assert [score.who for score in table.view().scores] == [("Zoe", "Ben"), ("Cat", "Dev")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("D\N{ZERO WIDTH SPACE}ee", "seat_taken"),
        ("D\N{CYRILLIC SMALL LETTER IE}e", "seat_taken"),
        ("D’Arcy", "seat_taken"),
        ("\N{HANGUL FILLER}", "bad_name"),
    ],
)
def test_a_name_that_looks_like_another_or_like_nothing_gets_no_seat(name, code):
    table = Table("two-some", ["Dee", "D'Arcy"]).join("Dee", "D'Arcy")
    with pytest.raises(Refused) as refused:
        table.send(Claim(name, "another token"))
    assert refused.value.code == code


def test_when_the_first_seats_phone_dies_the_next_can_free_it():
    table = Table("two-some").join("Ann", "Cat")
    table.drop("Ann")
    table.send(Free("Cat", "Ann"))
    assert table.session.seat_of("token of Ann") is None


def test_next_calls_aloud_only_a_seat_that_is_late():
    table = Table("two-some").join(*NAMES[:4])
    table.send(Command("Ann", Control.NEXT))
    assert (table.listening, table.state.table.reach.phones) == (None, set(NAMES[:4]))
    for name in NAMES[:3]:
        table.pick(name)
    table.send(Command("Ann", Control.NEXT))
    assert table.listening["who"] == ("Dev",)


def say_name(table, *spellings):
    return table.send(Recorded(table.speaker.expecting.token, "clip", spellings))


def test_a_name_by_ear_is_written_said_back_and_known_by_each_spelling():
    table = Table("mixed-company", 3, way="quick", microphone=True)
    table.say("hey host, new player")
    assert "Priya" in say_name(table, "Priya", "Preeya")
    table.say("no", "hey host, someone's leaving")
    assert names(table)[-1] == "Priya"
    assert table.speaker.expecting.bare["Preeya"] == "choice:Priya"


def test_a_spoken_list_of_names_seats_them_all():
    table = Table("two-some", 0, microphone=True)
    table.say("four")
    for first, second in ("Ann", "Ben"), ("Cat", "Dev"):
        said = table.send(Recorded(table.speaker.expecting.token, "", (first,), (second,)))
    assert "Ann and Ben against Cat and Dev" in said


def test_chatter_never_takes_a_seat():
    table = Table("two-some", 0)
    table.say("four", "wait, who's next?", "pass the crisps", "that's not my name")
    assert names(table) == []


def test_a_name_can_be_put_right_in_mid_game_and_keeps_its_seat_phone_and_points():
    table = Table("two-some")
    table.say("different", "same")
    table.join("Ben").say("that's not my name", "Ben", "Benji")
    assert table.view().scores[0].who == ("Ann", "Benji")
    assert (table.points, table.session.seat_of("token of Ben")) == ([2, 0], "Benji")
    table.say("undo")
    assert names(table)[1] == "Benji"


def test_a_typed_name_can_be_given_its_sound():
    table = Table("two-some", ["Niamh", "Ben"], microphone=True).join("Niamh")
    table.pick("Niamh", "Niamh", kind="rename")
    say_name(table, "Neve")
    player = table.state.table.players[0]
    assert (player.name, player.clip, player.spellings) == ("Niamh", "clip", ("Neve",))


def test_animals_are_mentioned_only_for_a_name_that_cannot_be_said_or_told_apart():
    assert "Tiger" not in Table("mixed-company", microphone=True).said()
    table = Table("two-some", ["???", "Ольга", "Jon", "John"], microphone=True)
    animals = [animal in table.said() for animal in ("Tiger", "Penguin", "Dolphin", "Elephant")]
    assert animals == [True, False, True, True]
    parts = [part for cue in table.speaker.played for part in cue.parts]
    assert {part.spoken for part in parts if not isinstance(part, str)} == {"Tiger", "Olga"}
