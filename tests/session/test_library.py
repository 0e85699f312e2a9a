from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from host.__main__ import main
from host.core.cards import Card
from host.core.errors import UserError
from host.core.prompts import Plan
from host.core.storage import GuestCard
from tests.table import Table, all_cards, numbered_cards


@pytest.mark.slow
@pytest.mark.parametrize("way", ["voice", "classic"])
def test_five_evenings_read_no_quirk_or_question_twice(tmp_path, way):
    rng, readings = Random(5), Counter()
    cards = [card.text for card in all_cards() if card.type in ("quirk", "question")]
    for evening in range(5):
        table = Table("two-some", data=tmp_path, seed=evening)
        since = 0
        for encore in ("again", "mixed company", "goodnight"):
            while not table.view().winners:
                table.advance(rng)
            said = table.said(since)
            readings.update(text for text in cards if text in said)
            since = len(table.events)
            if encore == "mixed company" and way == "classic":
                table.join(*table.names)
            table.say(encore)
        table.close()
    assert len(readings) > 200
    assert max(readings.values()) == 1


def test_a_seed_and_an_empty_data_folder_always_play_the_same_game():
    def play(seed):
        return Table("mixed-company", seed=seed).play_until().events

    assert play(7) == play(7) != play(8)


def test_unheard_cards_come_first_and_then_the_longest_unheard(tmp_path):
    cards = numbered_cards("quirk", 6)
    boards = [set(Table("two-some", data=tmp_path, cards=cards, seed=n).board) for n in range(4)]
    assert len(boards[0] | boards[1] | boards[2]) == 6
    assert boards[3] == boards[0]


def test_a_card_that_two_decks_rate_differently_takes_the_stricter_rating():
    cards = (*numbered_cards("quirk", 5), Card("quirk", "Green quirk 0!", "pink"))
    assert len(Table("two-some", cards=cards).state.pile) + 2 == 4


def test_never_again_bans_a_card_for_good_and_it_can_be_listed_and_reset(tmp_path, capsys):
    def texts():
        table = Table("two-some", data=tmp_path, cards=numbered_cards("quirk", 6))
        return table, {card.text for card in table.state.pile.stock + table.state.quirks}

    def cards(*words):
        assert main(["cards", *words, "--data", str(tmp_path)]) == 0
        return capsys.readouterr().out

    table, _ = texts()
    yellow = table.board[1]
    table.say("never again", "yellow")
    assert yellow not in table.board
    assert yellow not in texts()[1]
    assert cards("list", "banned").endswith(f"\t{yellow}\n")
    assert yellow in cards("list", "heard")
    cards("reset", "banned")
    cards("reset", "heard")
    assert cards("list", "heard") == ""
    assert yellow in texts()[1]


def test_undo_lifts_a_ban():
    table = Table("mixed-company", way="quick")
    question = table.board[0]
    table.say("hey host, never again")
    assert table.board[0] != question
    table.say("hey host, undo")
    assert (table.board[0], table.memory.banned) == (question, {})


def test_children_get_only_marked_cards_and_the_guests_green_ones():
    marked = [replace(card, children=True) for card in numbered_cards("quirk", 30)]
    unmarked = Card("quirk", "filing a tax return", "green", own=True)
    mild, bold = Card("quirk", "hopping", "green"), Card("quirk", "flirting", "blue")
    table = Table("two-some", cards=(*marked, unmarked))
    library, game = table.parts.library, table.parts.history.game
    for card in (mild, bold):
        library.add(GuestCard(card, "Ann", keep=False))
    plan = Plan(table.state.table, game.name, rating="pink", children=True)
    assert set(library.deal(game, plan, "seed")) == {*marked, mild}
    assert {unmarked, bold} < set(library.deal(game, replace(plan, children=False), "seed"))
    library.restock(tuple(replace(card, children=False) for card in marked))
    with pytest.raises(UserError, match="has 1 marked for children"):
        library.deal(game, plan, "seed")
