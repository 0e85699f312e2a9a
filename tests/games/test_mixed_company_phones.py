"""What phones and the scoreboard are given, and what becomes of guests' cards."""

import pytest

from host.core.cards import Card
from host.core.controls import Control
from host.core.game import Setup
from host.core.moves import Added, Withdrawn
from host.core.prompts import Plan
from host.core.requests import Command
from host.core.table import Table as Seats
from host.games.mixed_company.game import MixedCompany
from tests.games.test_mixed_company import at_the_ballot, by_voice, classic, hand, to_the_talk, vote
from tests.table import NAMES, numbered_cards

GAME = MixedCompany()
TYPES = ("question", "challenge", "action", "trophy")
DECK = tuple(card for card_type in TYPES for card in numbered_cards(card_type, 20))


def started(way, cards=DECK):
    return GAME.start(Setup(Plan(Seats.of(NAMES[:4]), way=way), cards), "1")


def guest(card_type, number=0):
    return Card(card_type, f"a guest's {card_type} {number}", "green")


def test_a_newcomer_who_saves_the_game_during_submit_is_dealt_questions():
    table = classic(3).join("Dev")
    table.send(Command("Ann", Control.LEAVE))
    table.send(Command("Ben", Control.LEAVE))
    table.pick("Cat")
    assert len(table.ask("Dev", "submit").choices) == 3
    assert table.play_until().view().round == 3


def test_the_ballot_says_what_you_hold_and_marks_your_votes_for_you_alone():
    table, _ = at_the_ballot(4)
    assert "3 Yes, 2 No and 1 Veto. The top three" in table.ask("Ann").text
    vote(table, Ann="veto:1 yes:2")
    assert "2 Yes and 2 No." in table.ask("Ann").text
    assert list(table.prompt.notes) == ["Ann"]
    marks = table.prompt.notes["Ann"].words["votes"]
    assert [(mark.key[-4:], mark.words["number"]) for mark in marks] == [("veto", 1), ("_yes", 2)]


def test_the_ballots_result_is_the_three_questions_and_no_counts():
    table, _ = at_the_ballot(4)
    board = table.board
    vote(table, Ann="veto:1 yes:2 yes:2", Ben="yes:1 yes:2 yes:3", Cat="yes:3 yes:4 no:5")
    vote(table, Dev="yes:1 yes:1 yes:1")
    shown = [(item.label, item.text, item.note) for item in table.view().board]
    assert shown == [(f"Round {n}", board[n], "") for n in (1, 2, 3)]


def test_nothing_that_is_heard_or_printed_gives_away_a_veto():
    def overheard(first_vote):
        table = by_voice("classic", 3).join(*NAMES[:3]).play_until("ballot")
        table.pick("Ann", first_vote)
        table.drop("Ann")
        table.say("veto on two", "yes on three")
        return table.events

    assert overheard("veto:1") == overheard("yes:1")


def test_a_trophy_from_a_phone_shows_nowhere_until_it_is_told():
    table = classic(3).play_until("trophy")
    before = table.view()
    card = hand(table, "Ann", "trophy")[0]
    table.pick("Ann", kind="trophy-card")
    table.pick("Ann", "Cat", "trophy-target")
    assert (table.view().scores, table.view().reveals) == (before.scores, before.reveals)
    assert card not in str([table.view("Cat"), table.said()])
    table.play_until("challenge")
    first = next(line.reveal for line in table.state.news if line.reveal)
    assert (first.label, first.text, first.who) == ("Ann gave Cat a Trophy", card, ("Cat",))
    assert table.view().reveals[0] == first
    assert table.play_until("talk").view().reveals == ()


def test_a_failed_challenge_says_who_failed_whose():
    table = classic(3).play_until("jury")
    vote(table, Ann="no", Cat="no")
    (reveal,) = table.view().reveals
    assert (reveal.label, reveal.who, reveal.points) == ("Ben failed Ann's Challenge", ("Ann",), 1)


def test_a_queued_action_shows_on_no_other_screen_and_can_be_taken_back():
    table = to_the_talk(by_voice("classic", microphone=True).join(*NAMES[:4]))
    before = [table.view(name) for name in (None, "Ben")]
    assert table.pick("Ann", kind="action-card") == ""
    assert [table.view(name) for name in (None, "Ben")] == before
    assert table.pick("Ann", kind="action-back") == ""
    assert len(hand(table, "Ann", "action")) == 3
    assert table.wait(25) == ""


def test_an_action_cannot_be_taken_back_once_it_is_read():
    table = classic().play_until("talk")
    table.pick("Ann", kind="action-card")
    table.pick("Ann", kind="action-now")
    assert table.ask("Ann", "action-back")
    table.pick("Ann", "Ben", "action-target")
    assert table.ask("Ann", "action-back") is None
    assert (table.view().board[0].label, table.view().board[0].note) == ("Action: Ben", "From Ann")
    assert table.prompt.notes["Ben"].key.endswith("action_on_you")


def test_ending_the_round_asks_first():
    ask = GAME.prompt(started("quick")).spoken
    assert [choice.id for choice in ask.choices if choice.confirm] == ["move-on"]


def test_removing_a_card_that_was_never_dealt_leaves_the_top_of_the_pile():
    state = GAME.apply(started("quick"), Added(guest("question")))
    state = GAME.apply(state, Withdrawn(Card("question", "too bold", "pink")))
    assert state.piles["question"].stock[0] == guest("question")


@pytest.mark.parametrize("card_type", TYPES[1:])
def test_guests_cards_are_spread_round_the_seats(card_type):
    cards = [guest(card_type, n) for n in range(4)]
    at_the_start, in_mid_game = started("voice", (*cards, *DECK)), started("voice")
    for card in cards:
        in_mid_game = GAME.apply(in_mid_game, Added(card))
    for state in (at_the_start, in_mid_game):
        hands = [[card for card in seat.hand if card.type == card_type] for seat in state.seats]
        assert [(held[0], len(held)) for held in hands] == [(card, 3) for card in cards]


@pytest.mark.parametrize(("way", "card_type"), [("quick", "action"), ("classic", "question")])
def test_a_card_that_this_game_would_never_reach_is_left_for_the_next(way, card_type):
    state = by_voice(way).play_until("talk").state.but(news=())
    assert GAME.apply(state, Added(guest(card_type))) == state


@pytest.mark.parametrize(("way", "questions"), [("quick", 3), ("voice", 6), ("classic", 9)])
def test_banning_everything_in_the_smallest_deck_leaves_a_game(way, questions):
    hands = tuple(card for card_type in TYPES[1:] for card in numbered_cards(card_type, 9))
    table = by_voice(way, 3, cards=numbered_cards("question", questions) + hands)
    for _ in range(200):
        if table.view().winners:
            break
        if table.prompt.bannable:
            table.say("hey host, never again")
        if table.listening and table.listening["kind"] == "ban":
            table.advance()
        table.advance()
    assert table.view().winners
