"""A table changes to milder or bolder cards in the middle of a game."""

import pytest

from host.core.cards import within
from tests.table import ROUND, Table, hear, keys, two_some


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


@pytest.mark.parametrize("answer, stands", [("same", False), ("different", True)])
def test_bolder_cards_are_confirmed_once_and_come_at_once(answer, stands):
    table = two_some()
    table.say(answer, answer)
    table.play_until("reveal")
    hear(table, "standing:rating:pink", "something spicier", sure=False, addressed=True)
    assert ("host.score_stands" in keys(table, "yes")) == stands
    assert {card.rating for card in table.prompt.cards} != {"green"}


def test_a_card_that_has_been_begun_on_stays():
    table = two_some()
    table.say("different")
    cards = table.prompt.cards
    assert "two_some.too_late_to_skip" not in keys(table, "the adult cards", "yes")
    assert (table.prompt.cards, table.parts.history.rating) == (cards, "pink")


@pytest.mark.parametrize(
    "was, said, now",
    [
        ("pink", "can we go back to the gentler ones", "blue"),
        ("blue", "can we go back to the gentler ones", "green"),
        ("pink", "something gentler, for all ages", "green"),
    ],
)
def test_gentler_is_one_rating_down(was, said, now):
    table = two_some(rating=was)
    table.say("different")
    hear(table, "standing:rating:green", said)
    assert table.parts.history.rating == now


@pytest.mark.parametrize("first", [(), ("same",)])
def test_children_before_the_first_score_are_told_what_changed(first):
    table = two_some(rating="pink")
    table.say(*first)
    assert "children" in table.say("the kids are playing")
    assert table.parts.history.step.plan.children
    assert "host.score_stands" not in table.parts.announcer.said


def test_a_couple_who_ask_for_a_bolder_question_get_one():
    table = Table("mixed-company", 2, rating="green")
    table.say("hey host, next", "hey host, the adult cards", "yes")
    assert (table.prompt.round, table.prompt.cards[0].rating) == (2, "pink")
