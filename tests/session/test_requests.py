import pytest

from host.core.cards import Card
from host.core.errors import Refused
from host.core.requests import AddCard, Claim, Free, Pick, Press, Remove, RemoveCard
from tests.table import Table

JOKE = Card("quirk", "doing the thing with the spoon", "green")


def phones(**options):
    return Table("two-some", voice=False, **options).join("Ann", "Ben", "Cat", "Dev")


def refusal(table, request):
    state = table.state
    with pytest.raises(Refused) as refused:
        table.send(request)
    assert table.state == state
    return refused.value.code


def test_each_bad_request_is_refused_and_changes_nothing():
    table = phones()
    ask = table.ask("Ann").id
    assert refusal(table, Pick("Ben", ask, "blue")) == "not_your_ask"
    assert refusal(table, Pick("Ann", ask, "green")) == "unknown_choice"
    assert refusal(table, Pick("Ann", "a999", "blue")) == "stale_ask"
    assert refusal(table, Press("Ann", 3)) == "unknown_choice"
    assert refusal(table, Claim(" ANN ", "other")) == "seat_taken"
    assert refusal(table, Claim("\0 ", "other")) == "bad_name"
    assert refusal(table, Claim("\N{ZERO WIDTH SPACE}", "other")) == "bad_name"
    assert refusal(table, Remove("Ben", "Cat")) == "first_seat_only"
    assert refusal(table, Free("Ann", "Zed")) == "unknown_seat"
    assert refusal(table, AddCard("Ann", Card("quirk", "...", "green"), False)) == "bad_card"


def test_a_retry_changes_nothing_even_after_the_vote_was_changed():
    table = phones()
    first = Pick("Ann", table.ask("Ann").id, "blue")
    table.send(first)
    table.pick("Ann", "yellow")
    table.send(first)
    assert table.ask("Ann").chosen == "yellow"
    assert refusal(table, Pick("Ann", first.ask, "yellow")) == "stale_ask"


def test_the_first_seat_frees_a_lost_phones_seat():
    table = phones()
    table.send(Free("Ann", "cat"))
    assert table.session.seat_of("token of Cat") is None
    table.send(Claim("Cat", "new phone"))
    assert table.session.seat_of("new phone") == "Cat"


def test_a_guests_card_comes_up_next_and_only_its_author_and_the_first_seat_see_it_before():
    table = phones()
    table.send(AddCard("Ben", JOKE, keep=False))
    listed = [bool(table.view(name).guest_cards) for name in (None, "Ann", "Ben", "Cat")]
    assert listed == [False, True, True, False]
    table.say("skip")
    assert JOKE.text in table.board


def test_the_first_seat_removes_a_guests_card():
    table = phones()
    table.send(AddCard("Ben", JOKE, keep=True))
    assert refusal(table, RemoveCard("Cat", JOKE.id)) == "first_seat_only"
    table.send(RemoveCard("Ann", JOKE.id))
    table.say("skip")
    assert (JOKE.text in table.board, table.memory.guests) == (False, {})


def test_a_guests_card_never_widens_the_rating():
    bold = Card("quirk", JOKE.text, "pink")
    table = phones()
    table.send(AddCard("Ben", bold, keep=False))
    table.say("skip")
    assert bold.text not in table.board
    family = phones(settings=["party.max_rating=green"])
    assert refusal(family, AddCard("Ben", bold, keep=False)) == "bad_card"


@pytest.mark.parametrize("keep", [True, False])
def test_a_guests_card_is_for_keeps_or_for_tonight(tmp_path, keep):
    phones(data=tmp_path).send(AddCard("Ben", JOKE, keep))
    assert (JOKE.text in phones(data=tmp_path).board) == keep


def test_a_button_does_not_end_a_conversation():
    assert refusal(Table("mixed-company", way="quick"), Press("Ann", 1)) == "no_open_ask"


def test_a_retried_request_for_an_action_queues_one():
    table = Table("mixed-company", way="voice", voice=False).join(*["Ann", "Ben", "Cat", "Dev"])
    pick = Pick("Ann", table.play_until("talk").ask("Ann", "talk").id, "action")
    table.send(pick)
    table.send(pick)
    assert len(table.state.phase.queue) == 1


def test_one_seats_action_leaves_another_seats_conversation_ask_open():
    table = Table("mixed-company", way="classic", voice=False).join("Ann", "Ben", "Cat", "Dev")
    before = table.play_until("talk").ask("Ann", "talk")
    table.pick("Ben", kind="action-card")
    assert table.ask("Ann", "talk") == before


def test_a_retried_card_is_added_once_and_another_seats_copy_is_refused():
    table = phones()
    for _ in range(2):
        table.send(AddCard("Ben", JOKE, keep=False))
    assert len(table.view("Ben").guest_cards) == 1
    assert refusal(table, AddCard("Cat", JOKE, keep=False)) == "bad_card"


@pytest.mark.parametrize("ending", ["removed", "party over"])
def test_a_card_for_tonight_is_not_remembered_afterwards(ending):
    table = phones()
    table.send(AddCard("Ben", JOKE, keep=False))
    table.say("skip")
    assert JOKE.id in table.memory.heard
    if ending == "removed":
        table.send(RemoveCard("Ann", JOKE.id))
    else:
        table.say("stop the game", "yes")
    assert JOKE.id not in table.memory.heard


def test_undo_leaves_the_game_held_when_a_removal_has_held_it():
    table = Table("two-some")
    table.say(*("different", "same") * 2)
    table.join("Ann").send(Remove("Ann", "Dev"))
    table.say("undo")
    assert (table.view().step, table.view().winners) == ("held", None)
    assert "Dev" not in table.state.table.names
