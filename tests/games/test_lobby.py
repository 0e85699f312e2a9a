from random import Random

import pytest

from host.core.sound import Clip, Recorded
from tests.table import Table, numbered_cards


def lobby(**options):
    return Table(None, 0, **options)


def test_game_count_and_names_lead_to_the_first_card():
    table = lobby()
    table.say("two some", "4", "Ann", "Ben", "no name", "Dev", "yes", "green")
    assert [score.who for score in table.view().scores] == [("Ann", "Ben"), ("Dolphin", "Dev")]
    assert table.board[0] in table.said()


def test_a_recorded_name_is_played_when_its_player_is_called():
    table = lobby(microphone=True)
    table.say("two some", "two")
    for clip in ("first", "second"):
        assert table.speaker.expecting.record
        table.send(Recorded(table.speaker.expecting.token, clip))
    assert not table.speaker.expecting.record
    call = table.speaker.played[-2]
    assert [part for part in call.parts if isinstance(part, Clip)] == [
        Clip("first", "Tiger"),
        Clip("second", "Penguin"),
    ]


def test_a_duplicate_name_is_refused_and_asked_for_again():
    table = lobby()
    assert "Duplicate name" in table.say("two some", "two", "Ann", "ann")
    table.say("Ben", "yes", "green")
    assert table.view().game == "two-some"


def test_undo_takes_back_the_last_name_even_after_the_first_card():
    table = lobby()
    table.say("two some", "two", "Ann", "Bem", "yes", "green")
    table.say("undo", "undo", "undo", "Ben", "yes", "green")
    assert table.view().scores[0].who == ("Ann", "Ben")


def test_two_are_too_few_for_mixed_company_and_are_offered_two_some():
    table = lobby()
    said = table.say("mixed company", "two")
    assert "3" in said
    assert "Two Some" in said
    assert table.listening["kind"] == "game"


@pytest.mark.parametrize(("count", "reason"), [("thirteen", "12"), ("one", "2")])
def test_a_count_out_of_range_is_refused_with_the_reason(count, reason):
    table = lobby()
    assert reason in table.say("two some", count)
    assert table.listening["kind"] == "count"


@pytest.mark.parametrize(
    ("answers", "rating"),
    [(["green"], "green"), (["pink", "yes"], "pink"), (["pink", "no"], "green")],
)
def test_a_wider_rating_needs_a_confirmation(answers, rating):
    table = Table(None, 3)
    table.say("mixed company", "quick", *answers)
    assert (table.view().game, table.state.rating) == ("mixed-company", rating)


def test_config_caps_the_rating():
    table = Table(None, 3, settings=["party.max_rating=blue"])
    table.say("mixed company", "voice")
    assert [choice["id"] for choice in table.listening["choices"]] == ["green", "blue"]
    family = Table(None, 3, settings=["party.max_rating=green"])
    family.say("mixed company", "voice")
    assert family.view().game == "mixed-company"


@pytest.mark.parametrize(("phones", "way"), [(0, "voice"), (3, "classic")])
def test_the_host_suggests_the_way_that_fits_the_devices(phones, way):
    table = Table(None, 3)
    table.join(*table.names[:phones]).say("mixed company", "yes", "green")
    assert table.state.way == way


def test_phones_alone_can_start_a_game():
    table = lobby(voice=False).join("Ann", "Ben", "Cat", "Dev")
    table.pick("Ann", "two-some")
    table.pick("Dev")
    table.pick("Ben", "yes")
    table.pick("Cat", "green")
    assert (table.view().game, len(table.view().scores)) == ("two-some", 2)


def test_a_deck_that_is_too_small_sends_the_table_back_to_choose():
    table = Table(None, 2, cards=numbered_cards("quirk", 5))
    assert "needs 24" in table.say("two some", "green")
    assert table.listening["kind"] == "game"


@pytest.mark.parametrize("game", ["two-some", "mixed-company"])
def test_unusual_names_can_be_called_and_named(game):
    """alphacep/vosk-api#183."""
    names = ("Siobhán", "Xiu", "李娜", "DJ_42")
    table = Table(game, names, microphone=True).play_until(rng=Random(1))
    assert all(name in table.said() for name in names)
    table.say("someone's leaving", "李娜", "someone's leaving", "siobhan")
    table.say("someone's leaving", "elephant")
    assert [seat.name for seat in table.view().seats] == ["Xiu"]


def test_an_undo_never_leaves_the_lobby_without_a_question():
    table = lobby()
    table.say("two some", "two", "Ann", "Ben", "yes", "green")
    table.join("Cat").drop("Cat")
    table.say("undo")
    assert table.listening
    assert table.play_until("reveal").view().game == "two-some"
