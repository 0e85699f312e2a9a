"""The host answers what was asked, says only what is so, and hears a parting word."""

import pickle

import pytest

from host.core.errands import Errand
from host.core.sound import Heard, Missed
from host.session.input.attention import PARTING_SECONDS
from host.session.ports import Notice
from tests.session.test_regulars import win
from tests.table import Table


def two_some(players=4, rating="green", **options):
    return Table("two-some", players, rating=rating, **options)


def keys(table, *said):
    """Of the lines that it gets in reply."""
    before = table.parts.announcer.said
    table.say(*said)
    return {key for key, count in table.parts.announcer.said.items() if count != before.get(key)}


def hear(table, meaning, phrase, **how):
    return table.send(Heard(table.session._interpreter.vocabulary.token, meaning, phrase, **how))


@pytest.fixture
def two_games(tmp_path):
    """Cat and Dev win Two Some, and then Ann wins Mixed Company."""
    table = win(two_some(data=tmp_path), ("same", "different"))
    table.say("mixed company", "quick")
    assert table.play_until("over").view().winners == ("Ann",)
    return table


def tells(said, *, two_some, mixed):
    return (
        "Cat and Dev" in said,
        "Mixed Company went to Ann" in said or "Ann won Mixed" in said,
    ) == (
        two_some,
        mixed,
    )


@pytest.mark.parametrize("first", [(), ("two some", "same", "stop the game"), ("goodnight",)])
def test_who_won_gives_every_game_of_tonight_at_any_question(two_games, first):
    two_games.say(*first)
    assert tells(two_games.say("who won"), two_some=True, mixed=True)


def test_a_game_that_is_named_gets_its_own_result_and_is_not_started(two_games):
    assert tells(two_games.say("who won Two Some"), two_some=True, mixed=False)
    assert two_games.view().winners == ("Ann",)


def test_last_weeks_winners_are_told_before_the_regulars_are_confirmed(two_games):
    two_games.close()
    table = Table(None, 0, data=two_games.data)
    assert tells(table.say("who won last week"), two_some=True, mixed=True)
    assert "Mixed" not in table.say("who won Two Some")
    assert table.state.game is None and table.listening["kind"] == "regulars"


def test_the_evenings_wins_keep_the_sides_apart(two_games):
    assert "Cat and Dev on 1 win; Ann on 1 win" in two_games.said()


def test_a_verdict_and_a_game_with_no_score_are_never_wins(tmp_path):
    table = win(two_some(2, data=tmp_path), ("same",))
    table.say("mixed company")
    said = table.play_until("over").say("who won")
    assert "strangers" in said and "No score" in said
    table.close()
    next_week = keys(Table(None, 0, data=tmp_path), "who won last week")
    assert "host.played" in next_week
    assert "host.won" not in {*next_week, *table.parts.announcer.said}


def test_thanks_just_after_the_winner_needs_no_wake_phrase():
    assert "host.chat_thanks" in keys(win(two_some()), "thank you, that's very kind")


def test_a_parting_word_is_answered_for_a_while_and_nothing_else_is():
    table = win(two_some())
    table.say("goodnight")
    assert "host.chat_thanks" in keys(table, "thank you")
    assert "host.goodnight_again" in keys(table, "night night")
    assert not table.say("let's play", "where's my coat", "thanks for dinner, Sarah").strip()
    assert table.view().conversation and table.parts.history.asleep
    table.wait(PARTING_SECONDS)
    assert not table.say("thank you", "goodnight", "who won").strip()


def test_the_microphone_is_given_the_parting_words_and_chatter_gets_no_reply():
    table = win(two_some(microphone=True))
    table.say("goodnight")
    expect = table.session._expecting
    assert not expect.bare and expect.sentences.read("thank you") == "chat:thanks"
    assert (
        pickle.loads(pickle.dumps(expect)).understanding.read(0, "let's play", woken=False) is None
    )
    assert not table.send(Missed(expect.token))
    table.wait(PARTING_SECONDS)
    assert table.session._expecting.sentences is None


@pytest.mark.parametrize("then", [(), ("mixed company",)])
def test_the_time_limit_is_told_between_games(then):
    table = win(two_some())
    table.say("we've got twenty minutes", *then)
    said = keys(table, "how long have we got")
    assert "host.limit_left" in said and "host.no_clock" not in said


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


@pytest.mark.parametrize("request_", ["rounds-to-go", "extra-rounds"])
def test_then_well_stop_is_part_of_the_length(request_):
    table = two_some()
    table.say("different", "different")
    hear(table, f"standing:table:{request_}\nstop", "two more rounds then we'll stop")
    assert table.prompt.rounds == 3 and table.parts.modes.question is None


@pytest.mark.parametrize("half", ["table:deadline", "table:length", "length:3"])
def test_a_total_and_a_time_limit_in_one_breath_both_count(half):
    table = two_some()
    hear(table, f"standing:{half}", "can we just play to three, we've only got five minutes")
    assert (table.state.goal, table.parts.time_limit.minutes_left) == (3, 5)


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


@pytest.mark.parametrize("at", [lambda: Table(None, 0), lambda: win(two_some()), two_some])
def test_nothing_is_asked_after_the_goodbye_of_a_shut_down(at):
    table, done = at(), []
    table.ports.errands[Errand.SHUT_DOWN] = lambda: done.append(True)
    hear(table, "shut-down", "turn yourself off")
    assert table.say("yes") + table.send(Notice("Goodbye.")) + table.wait(60) == "Goodbye."
    assert done


@pytest.mark.parametrize("said, rounds", [("one more and then bed", 2), ("last round", 1)])
def test_one_more_in_a_conversation_is_another_after_it(said, rounds):
    table = Table("mixed-company", 2, rating="green")
    hear(table, "last-round", said)
    assert table.prompt.rounds == rounds


def test_a_couple_who_ask_for_a_bolder_question_get_one():
    table = Table("mixed-company", 2, rating="green")
    table.say("hey host, next", "hey host, the adult cards", "yes")
    assert (table.prompt.round, table.prompt.cards[0].rating) == (2, "pink")
