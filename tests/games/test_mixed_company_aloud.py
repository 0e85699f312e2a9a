"""Mixed Company as a table that has read nothing plays it by voice."""

from random import Random

import pytest

from host.core.cards import Card
from host.core.game import Setup
from host.core.moves import Left, Signal
from host.core.prompts import Plan
from host.core.sound import Room
from host.core.table import Player
from host.core.table import Table as Seats
from host.core.wording import read_lines
from host.games.mixed_company import commentary
from host.games.mixed_company.game import MixedCompany
from host.games.mixed_company.pieces import LedgerEntry
from tests.games.test_mixed_company import by_voice, to_the_talk
from tests.table import NAMES, all_cards, numbered_cards

LINES = read_lines(MixedCompany.spec.folder / "lines.toml")
HANDS = tuple(c for kind in ("challenge", "action", "trophy") for c in numbered_cards(kind, 20))


def talking(**options):
    return to_the_talk(by_voice(**options))


def keys(lines):
    return [line.key.split(".")[1] for line in lines]


@pytest.mark.parametrize("way", ["voice", "quick", "classic"])
def test_it_says_how_to_win_before_the_first_decision_and_names_no_animal(way):
    table = by_voice(way, microphone=True)
    assert " wins" in table.said()
    assert " wins" in table.say("hey host, how do you play")
    table.wait(60)
    said = table.play_until(rng=Random(1)).said()
    assert not [p.alias for p in table.state.table.players if f"is {p.alias}" in said]


def test_the_question_comes_after_the_challenges_which_are_not_read_again_with_another():
    table = by_voice()
    said = table.say("first", "Ben", "Cat", "Dev", "Ann")
    assert [text in said for text in table.board] == [True] * 5
    assert said.endswith(table.board[0])
    said = table.say("hey host, skip")
    assert [text in said for text in table.board] == [True, False, False, False, False]


def test_the_jury_is_offered_a_reminder_of_the_challenges():
    table = talking()
    challenges = table.board[1:]
    assert "reminder" in table.say("hey host, move on")
    said = table.say("a reminder")
    assert all(text in said for text in challenges)


@pytest.mark.parametrize("request_", [("another challenge for Ben",), ("another challenge", "Ben")])
def test_a_challenge_may_be_swapped_once_a_round(request_):
    table = talking()
    before = table.board
    said = table.say(f"hey host, {request_[0]}", *request_[1:])
    after = table.board
    assert [a == b for a, b in zip(before, after, strict=True)] == [True, True, False, True, True]
    assert after[2] in said
    assert "swap" in table.say("hey host, another challenge for Ben")
    assert (table.board, table.view().step) == (after, "talk")


def test_an_action_in_one_breath_is_read_at_the_next_lull():
    table = talking(microphone=True)
    table.send(Room(talking=True))
    table.say("hey host, Ann plays an action on Ben")
    assert table.wait(5) == ""
    said = table.send(Room(talking=False)) + table.wait(0.5)
    assert table.board[0] in said
    assert table.view().board[0].label == "Action: Ben"
    table.wait(10)
    table.say("yes")
    assert table.points == [1, 0, 0, 0]


def test_the_host_asks_only_for_what_an_action_left_out():
    table = talking()
    table.say("hey host, action", "now")
    assert "name" in table.say("me")
    table.say("Ann")
    assert table.listening["kind"] == "action-target"
    assert "someone else" in table.say("Ann")
    table.say("Ben")
    assert "a yes" in table.say("sort of")
    table.say("no")
    assert table.points == [0, -1, 0, 0]


@pytest.mark.parametrize(
    ("opening", "kind", "rest"),
    [
        ("I play an action on Ben", "action-player", "Ann"),
        ("Ann plays an action", "action-target", "Ben"),
    ],
)
def test_half_an_action_needs_only_its_other_half(opening, kind, rest):
    table = talking()
    table.say(f"hey host, {opening}", "now")
    assert table.listening["kind"] == kind
    table.say(rest, "yes")
    assert table.points == [1, 0, 0, 0]


def test_an_action_straight_back_is_remarked_on_once():
    table = talking()
    table.say("hey host, Ann plays an action on Ben", "now", "yes")
    table.say("hey host, Ben plays an action on Ann", "now")
    assert keys(table.state.news) == ["payback", "action"]
    table.say("skip this card")
    assert keys(table.state.news) == ["action"]


def test_an_action_that_is_taken_back_is_not_spent():
    table = talking()
    table.say("hey host, Ann plays an action on Ben")
    assert "2 for Ann" in table.say("hey host, how many actions have I got")
    table.say("hey host, take back the action")
    assert "3 Actions" in table.say("hey host, how many actions have I got")
    assert table.listening["kind"] == "talk"


def test_questions_about_the_game_are_answered_and_change_nothing():
    table = talking()
    state, challenges = table.state.but(news=()), table.board[1:]
    said = table.say("hey host, what's Ben's challenge")
    assert [text in said for text in challenges] == [False, True, False, False]
    said = table.say("hey host, what's my challenge")
    assert all(text in said for text in challenges)
    assert "wins" in table.say("hey host, how do you win")
    assert "dare" in table.say("hey host, what's an action")
    assert table.state.but(news=()) == state


def test_a_question_is_known_by_the_words_that_the_other_lacks():
    texts = ["Which toys did you love?", "Which song don't you love?"]
    plan = Plan(Seats.of(NAMES[:3]), way="voice")
    game, questions = MixedCompany(), tuple(Card("question", text, "green") for text in texts)
    ask = game.prompt(game.start(Setup(plan, questions + HANDS), "1")).spoken
    assert [dict(c.slots)["word"] for c in ask.choices if c.taught] == [("toy", "toys"), ("song",)]


def test_a_question_is_picked_by_a_word_in_it():
    texts = ["Which toys did you love?", "Which song do you hate?", *(f"Why {n}?" for n in "abcd")]
    table = by_voice(cards=(*(Card("question", text, "green") for text in texts), *HANDS))
    while not any("toys" in text for text in table.board):
        table.say("skip")
    table.say("the toy one")
    assert to_the_talk(table).board[0] == texts[0]


def test_neither_draws_two_more():
    table = by_voice()
    before = table.board
    table.say("neither")
    assert not set(before) & set(table.board)


@pytest.mark.parametrize("reply", ["myself", "Ann"])
def test_a_trophy_for_oneself_is_turned_down(reply):
    table = by_voice("quick").play_until("trophy")
    assert "someone else" in table.say(reply)
    assert (table.points, table.listening["who"]) == ([0, 0, 0, 0], ("Ann",))


def test_everybody_can_fail_in_one_reply():
    table = by_voice().play_until("jury")
    table.say("everybody failed")
    assert [entry.reason for entry in table.state.ledger] == ["stumped"] * 4


def test_whoever_sits_out_is_not_waited_for_and_keeps_their_points():
    table = by_voice("quick").play_until("trophy").play_until("talk")
    table.say("hey host, Ann is sitting out")
    table.play_until("trophy")
    assert [choice["id"] for choice in table.listening["choices"]] == ["Cat", "Dev"]
    table.play_until("talk").say("hey host, Ann is back")
    assert table.points == [3, 3, 1, 0]
    assert table.play_until("trophy").listening["who"] == ("Ann",)


def test_the_last_two_may_not_sit_out():
    table = by_voice("quick", 3)
    table.say("hey host, Ann is sitting out")
    assert "pause" in table.say("hey host, Ben is sitting out")
    assert table.state.names == ("Ben", "Cat")


class TestTheFollowUp:
    def talking(self, **options):
        questions = (
            Card("question", f"Why {n}?", "green", follow_up="And then?") for n in "abcdef"
        )
        return talking(way="quick", cards=(*questions, *HANDS), **options)

    def test_it_comes_once_when_the_talk_has_died(self):
        table = self.talking(microphone=True)
        for _ in range(10):
            table.send(Room(talking=True))
            table.wait(5)
            table.send(Room(talking=False))
            assert table.wait(5) == ""
        assert "And then?" in table.wait(4)
        assert table.wait(200) == ""

    @pytest.mark.parametrize(
        "options", [{}, {"microphone": True, "settings": ["party.brief=true"]}]
    )
    def test_without_a_microphone_or_patter_it_must_be_asked_for(self, options):
        table = self.talking(**options)
        assert table.wait(200) == ""
        assert "And then?" in table.say("hey host, give us a follow-up")


def scored(*trophies, holders=()):
    """A quick game in which each (round, giver, winner) has had its Trophy."""
    plan = Plan(Seats.of(NAMES[:3]), way="quick", holders=holders)
    state = MixedCompany().start(Setup(plan, all_cards()), "1")
    ledger = tuple(LedgerEntry(n, to, "trophy", HANDS[-1], by) for n, by, to in trophies)
    return state.but(ledger=ledger, round=ledger[-1].round, rounds_scored=ledger[-1].round)


def test_the_holders_are_told_how_far_behind_they_are_and_whether_they_kept_the_title():
    state = scored((1, 1, 0), (1, 2, 0), holders=("Ben",))
    last = list(commentary.round_scores(state))[-1]
    assert (keys([last]), last.words["behind"]) == (["holders_behind"], 2)
    assert "holders_behind" not in keys(commentary.round_scores(state.but(holders=("Ann",))))
    assert "title_lost" in keys(commentary.ending(scored((3, 1, 0), holders=("Ben",))))
    assert "title_kept" in keys(commentary.ending(scored((3, 1, 0), holders=("Ann",))))


def test_a_callback_claims_only_what_happened():
    def remark(*earlier):
        return keys(
            commentary.callback(scored(*earlier), LedgerEntry(3, 0, "trophy", HANDS[-1], 1))
        )

    assert remark((1, 1, 0), (2, 1, 0)) == ["every_trophy"]
    assert remark((3, 0, 1)) == ["favour_returned"]
    assert remark((1, 1, 0), (2, 1, 2)) == []


def test_a_new_name_keeps_the_seat_and_nothing_is_said():
    state = scored((1, 1, 0), holders=("Ann",))
    after = MixedCompany().apply(state, Left("Ann", Player("Anne", "Tiger"), renamed=True))
    assert (after.news, after.holders, after.total(after.seat_of("Anne"))) == ((), ("Anne",), 1)


@pytest.mark.parametrize("way", ["voice", "quick", "classic"])
def test_instructions_keep_one_wording_and_remarks_that_recur_have_six(way):
    table, rng, rounds, calls = by_voice(way), Random(3), {}, set()
    while not table.view().winners:
        prompt = table.prompt
        for key in keys((*prompt.news, *prompt.lines, *prompt.spoken.call)):
            rounds.setdefault(key, set()).add(prompt.round)
        calls |= set(keys(prompt.spoken.call))
        table.wait(2) if table.state.breaths else table.advance(rng)
    regular = {key: len(LINES[key].say) for key in rounds if len(rounds[key]) == 3}
    assert {regular[key] for key in calls & regular.keys()} == {1}
    assert sum(count >= 6 for count in regular.values()) >= 3
    assert [key for key, count in regular.items() if 1 < count < 6] == []


@pytest.mark.parametrize("way", ["voice", "quick", "classic"])
def test_skip_card_never_skips_a_person_or_ends_a_step(way):
    table, game = by_voice(way).join("Ann"), MixedCompany()
    while not table.view().winners:
        state = table.state.but(nudged=True, breaths=())
        before = game.prompt(state)
        after = game.apply(state, Signal("skip", card_only=True))
        prompt = game.prompt(after) if after else before
        assert (prompt.step, prompt.waiting_for) == (before.step, before.waiting_for)
        table.advance()


def test_every_built_in_question_has_a_short_follow_up_of_its_own():
    questions = [card for card in all_cards() if card.type == "question"]
    follow_ups = {card.follow_up for card in questions}
    assert len(follow_ups) == len(questions)
    assert [t for t in follow_ups if not t.endswith("?") or len(t.split()) > 16] == []
    assert sum(card.rating == "pink" for card in questions) >= 80
