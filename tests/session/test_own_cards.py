"""The owner's and the guests' cards come up, and what a page says of one is what happens."""

from random import Random

import pytest
from msgspec.structs import replace

from host.core.cards import Card
from host.core.errors import Refused
from host.core.requests import AddCard
from host.session.ports import Stock
from host.testing.invariants import CardAudit, check_rating, check_saves
from tests.marks import long
from tests.table import Table, all_cards

GAMES = [("two-some", None), *(("mixed-company", way) for way in ("voice", "quick", "classic"))]
TYPES = ("quirk", "question", "challenge", "action", "trophy")


def ours(card_type, count, *, own=True):
    return tuple(Card(card_type, f"our {card_type} {n}", "green", own=own) for n in range(count))


def read_out(table, card_type):
    """In order, each once."""
    return [card.text for card in table.memory.heard.values() if card.type == card_type]


def boards(table, count):
    texts = []
    for _ in range(count):
        table.say("skip the card")
        texts += table.board
    return texts


def outlook(table):
    return {each.card.text: each.dealt for each in table.view("Ann").guest_cards}


@pytest.mark.parametrize(("way", "count"), [("quick", 3), ("voice", 6), ("classic", 4)])
def test_the_owners_questions_come_first(way, count):
    table = Table("mixed-company", way=way, cards=all_cards() + ours("question", 12)).play_until()
    assert sum(text.startswith("our") for text in read_out(table, "question")) == count


def test_the_owners_quirks_come_before_the_bold_ones_that_are_built_in():
    table = Table("two-some", rating="pink", cards=all_cards() + ours("quirk", 6))
    assert {*table.board, *boards(table, 2)} == {card.text for card in ours("quirk", 6)}


def test_guests_come_before_the_owner_and_a_heard_card_waits_its_turn(tmp_path):
    first = Table(data=tmp_path, players=["Ann"]).join("Ann")
    for text in ("our joke", "our other joke"):
        first.send(AddCard("Ann", Card("quirk", text, "green"), keep=True))
    first.close()
    table = Table("two-some", data=tmp_path, cards=all_cards() + ours("quirk", 2))
    assert table.board == ["our joke", "our other joke"]
    assert sorted(boards(table, 1)) == ["our quirk 0", "our quirk 1"]
    table.close()
    again = Table("two-some", data=tmp_path, cards=all_cards() + ours("quirk", 2))
    assert not any(card.text.startswith("our") for card in again.state.pile.stock)


def test_a_deck_that_arrives_or_goes_in_mid_game_counts_from_the_next_draw_even_after_an_undo():
    table = Table("two-some")
    table.say("different", "same")
    board = table.board
    assert table.send(Stock(all_cards() + ours("quirk", 4))) == ""
    assert (table.board, table.points) == (board, [2, 0])
    table.say("undo", "same")
    assert all(text.startswith("our") for text in table.board)
    table.send(Stock(all_cards()))
    assert not any(text.startswith("our") for text in boards(table, 3))


def test_only_our_cards_keeps_the_score_and_lasts_until_the_party_ends():
    table = Table("two-some", cards=all_cards() + ours("quirk", 6))
    table.say("different", "same")
    boards(table, 3)
    assert "your own cards" in table.say("only our cards")
    assert table.points == [2, 0]
    assert set(boards(table, 9)) == {card.text for card in ours("quirk", 6)}
    table.restart()
    table.play_until(rng=Random(1)).say("again")
    assert all(text.startswith("our") for text in boards(table, 6))
    assert "all the cards" in table.say("all the cards").lower()
    assert not any(text.startswith("our") for text in boards(table, 6))
    table.say("only our cards", "stop the game", "yes")
    assert not table.parts.library.only_ours


@pytest.mark.parametrize(
    ("said", "only_ours"),
    [
        ("just our cards", True),
        ("can we play with only our own cards please", True),
        ("let's just use our questions", True),
        ("we only want the cards we wrote", True),
        ("can we use our own cards", True),
        ("our cards only", True),
        ("all cards", False),
        ("go back to all the cards", False),
        ("use your cards too", False),
        ("mix yours back in", False),
    ],
)
@pytest.mark.parametrize("game", [None, "two-some", "mixed-company"])
def test_it_can_be_asked_for_in_a_few_ways(game, said, only_ours):
    table = Table(
        game, way="quick" if game == "mixed-company" else None, cards=all_cards() + ours("quirk", 1)
    )
    table.parts.library.only_ours = not only_ours
    table.say(f"hey host, {said}")
    assert table.parts.library.only_ours is only_ours


def test_all_the_cards_is_still_an_answer_to_which_way_to_play():
    table = Table(cards=all_cards() + ours("quirk", 1))
    table.say("mixed company", "all the cards")
    assert table.state.way == "classic"


def test_a_phone_can_ask_once_there_are_cards_to_ask_for():
    table = Table("two-some").join("Ann", "Ben")
    assert table.ask("Ben", "whose-cards") is None
    assert "from a phone" in table.say("only our cards")
    table.send(AddCard("Ann", Card("quirk", "guessing", "green"), keep=False))
    assert table.ask("Ben", "whose-cards").chosen == "all"
    said = table.pick("Ben", "ours", "whose-cards")
    assert "mine" in said and "only" not in said.lower(), "one card is too few for a game"
    assert table.ask("Ann", "whose-cards").chosen == "ours"
    assert len(set(boards(table, 5))) == 10


def test_hands_are_swapped_and_the_host_names_the_types_that_it_must_still_supply():
    table = Table("mixed-company", way="classic").join("Ann", "Ben", "Cat", "Dev")
    table.send(Stock(all_cards() + ours("question", 12) + ours("trophy", 12) + ours("action", 2)))
    assert "Challenge and Action cards" in table.pick("Ann", "ours", "whose-cards")
    hands = [card for name in table.names for card in table.view(name).hand]
    assert {card.type for card in hands if not card.text.startswith("our")} == {
        "challenge",
        "action",
    }
    table.play_until(rng=Random(1))
    assert all(t.startswith("our") for t in read_out(table, "question") + read_out(table, "trophy"))


@pytest.mark.parametrize(("game", "way"), GAMES)
@pytest.mark.parametrize("seed", [long(0), 1])
def test_a_game_survives_any_change_of_decks(game, way, seed):
    rng, count = Random(seed), CardAudit()
    table = Table(game, way=way, seed=seed, settings=["two_some.points_to_win=4"])
    table.join(*table.names[:seed])
    for _ in range(12):
        count.check(table)
        own = (card for name in TYPES for card in ours(name, rng.choice([0, 3, 6, 12])))
        bold = replace(ours("question", 1)[0], rating="pink")
        table.send(Stock((*all_cards(), *own, bold)))
        for request in rng.sample(["only our cards", "all the cards", "undo", "skip the card"], 2):
            table.say(f"hey host, {request}")
        table.advance(rng)
        check_rating(table)
        if table.view().winners is not None:
            break
    check_saves(table)
    table.play_until(rng=rng)


@pytest.mark.parametrize(("game", "way"), GAMES)
@pytest.mark.parametrize("seed", [long(0), 1, long(2)])
def test_what_the_page_promises_comes_true(game, way, seed):
    rng, promised, met = Random(seed), set(), set()
    table = Table(game, way=way, seed=seed, settings=["two_some.points_to_win=5"])
    table.join(*table.names[: 4 if way == "classic" else 1])

    def play():
        while table.view().winners is None:
            # Whoever holds an Action chooses whether to play it.
            held = (card for seat in getattr(table.state, "seats", ()) for card in seat.hand)
            met.update(card.text for card in held if way == "classic" or card.type == "action")
            yield
            table.advance(rng)
        met.update(card.text for card in table.memory.heard.values())

    for move, _ in enumerate(play()):
        if move == 4 * seed:
            for card in (card for name in TYPES for card in ours(name, 14, own=False)):
                table.send(AddCard("Ann", card, keep=False))
            table.say(*["hey host, last round"] * (seed == 1))
        promised |= {text for text, dealt in outlook(table).items() if dealt == "this-game"}
    assert promised <= met
    at_the_end = outlook(table)
    heard = {card.text for card in table.memory.heard.values() if card.text.startswith("our")}
    assert {text for text, dealt in at_the_end.items() if dealt == "heard"} == heard
    used = tuple(f"our {name}" for name in table.games.offered[game].card_types)
    used = ("our question", "our trophy") if way == "quick" else used
    next_time = {
        t for t, dealt in at_the_end.items() if dealt == "next-game" and t.startswith(used)
    }
    assert next_time
    met.clear()
    table.say("again")
    for _ in play():
        pass
    assert next_time <= met


def test_the_page_says_when_a_card_is_behind_others_or_banned():
    table = Table("mixed-company", way="quick").join("Ann")
    for card in ours("question", 7, own=False):
        table.send(AddCard("Ann", card, keep=False))
    cards = table.view("Ann").guest_cards
    assert [card.dealt for card in cards] == ["next-game"] * 3 + ["later"] * 2 + ["this-game"] * 2
    assert [card.ahead for card in cards[3:5]] == [3, 4]
    table.say("hey host, skip the card")
    assert outlook(table)["our question 6"] == "heard"
    table.say("hey host, never again")
    assert outlook(table)["our question 6"] == "banned"


def test_nobody_can_tell_from_their_page_that_a_seat_has_turned_their_question_down():
    table = Table(players=4).join("Ann", "Ben", "Cat", "Dev")
    for card in ours("question", 12, own=False):
        table.send(AddCard("Ann", card, keep=False))
    table.say("mixed company", "classic")
    before = outlook(table.play_until("submit"))
    table.pick("Ben")
    assert outlook(table) == before


def test_a_card_for_tonight_can_be_kept_and_stays_its_authors():
    joke = Card("quirk", "doing the thing with the spoon", "green")
    table = Table("two-some").join("Ann", "Ben")
    table.send(AddCard("Ben", joke, keep=False))
    with pytest.raises(Refused):
        table.send(AddCard("Ben", replace(joke, rating="pink"), keep=True))
    table.send(AddCard("Ann", joke, keep=True))
    assert [(each.by, each.keep) for each in table.view("Ben").guest_cards] == [("Ben", True)]
    table.say("stop the game", "yes")
    assert list(table.memory.guests) == [joke.id]
