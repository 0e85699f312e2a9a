"""Whole sentences in real games, on words alone and with the encoder. All are model-written."""

from functools import partial

import pytest

from host.core.cards import Card
from host.core.sound import Heard, Missed
from host.session.language import LearnedLayer
from host.session.language.understanding import Weighed
from host.session.state.modes import Mode
from host.testing.moments import table_at
from tests.encoder import ENCODER, needs_encoder
from tests.table import TO_THE_TALK, Table, all_cards


@pytest.fixture(params=[None, pytest.param(ENCODER, marks=needs_encoder, id="encoder")])
def table(request):
    return partial(Table, encoder=request.param, microphone=True)


def showing(table, game, *texts):
    """The table's own cards come up first, in an order that the seed decides."""
    cards = (*(Card(table(game).prompt.cards[0].type, t, "green", own=True) for t in texts),)
    tables = (table(game, cards=(*cards, *all_cards()), seed=seed) for seed in range(20))
    return next(at for at in tables if at.prompt.cards == cards)


def talking(table):
    at = table("mixed-company", way="voice")
    at.say(*TO_THE_TALK)
    return at


def outcomes(at):
    return {result.pair: result.outcome for result in at.state.results}


def last_heard(at):
    return at.reported("heard")[-1]


@pytest.mark.parametrize(
    ("said", "outcome"),
    [
        ("we both went for the yellow ones", "same"),
        ("we've both gone for the chips", "same"),
        ("I had the chips and he had the parking", "different"),
        ("Ann picked blue and Ben picked yellow", "different"),
    ],
)
def test_a_result_may_name_a_colour_or_a_subject(table, said, outcome):
    at = showing(table, "two-some", "parking a car", "sharing chips")
    at.say(said)
    assert outcomes(at) == {("Ann", "Ben"): outcome}


def test_a_result_counts_for_the_people_named(table):
    at = table("two-some", 6)
    at.say("Cat picked blue and Dev picked yellow")
    assert outcomes(at) == {("Cat", "Dev"): "different"}
    at.say("Ben picked blue")
    assert (at.state.votes["Ben"], at.listening["who"]) == ("blue", ("Ann",))


def test_a_player_may_be_called_blue(table):
    at = table("two-some", ("Ann", "Blue", "Cat", "Dev"))
    at.say("Blue picked yellow")
    assert at.state.votes == {"Blue": "yellow"}


@pytest.mark.parametrize("said", ["robot one is winning", "we'd love to talk about robots"])
def test_a_question_is_picked_by_its_subject(table, said):
    at = showing(table, "mixed-company", "Which toy do you miss?", "Would you trust a robot?")
    at.say(said)
    assert at.board[0] == "Would you trust a robot?"


def test_not_yet_is_no_verdict(table):
    at = talking(table)
    at.say("hey host, Ann plays an action on Ben")
    at.wait(20)
    at.say("not yet")
    assert (at.points, at.parts.modes.mode) == ([0] * 4, Mode.WAITING)
    assert at.listening["kind"] == "verdict"


def test_the_jury_may_change_a_name(table):
    at, plain = talking(table), talking(table)
    at.say("hey host, move on", "Ann", "sorry, I meant Ben", "nobody")
    plain.say("hey host, move on", "Ben", "nobody")
    assert at.state.ledger == plain.state.ledger


@pytest.mark.parametrize(
    ("said", "seconds"),
    [
        ("five more minutes", 300),
        ("another thirty seconds", 30),
        ("two and a half more minutes", 150),
        ("take two minutes off", -120),
    ],
)
def test_the_clock_moves_by_the_time_named_and_undo_puts_it_back(table, said, seconds):
    at = talking(table)
    before = at.view().seconds_left
    at.say(f"hey host, {said}")
    assert at.view().seconds_left == pytest.approx(before + seconds, abs=1)
    at.say("hey host, undo")
    assert at.view().seconds_left == pytest.approx(before, abs=1)


def test_more_time_at_time_up_is_the_time_named_within_a_limit(table):
    at = talking(table)
    at.wait(365)
    assert "30 minutes" in at.say("can we have forty five more minutes")
    assert "5 minutes" in at.say("five more minutes")
    assert at.view().seconds_left == pytest.approx(300, abs=1)


def test_heads_are_added_up(table):
    at = table(None, ())
    at.say("two some", "four adults and two kids")
    assert at.state.count == 6


def test_the_volume_is_set_by_number(table):
    at = table("two-some")
    assert "5" in at.say("volume five")
    assert at.speaker.volume == -10 + 4  # To the bottom, which is 1, and then up.
    assert "1 to 10" in at.say("hey host, set the volume to fifteen")


def test_a_total_out_of_range_gets_the_range(table):
    at = table("two-some")
    assert "3 to 20" in at.say("play to twenty five")
    at.say("could we just play up to seven points tonight")
    assert at.state.goal == 7


@pytest.mark.parametrize(
    "said", ["repeat that more slowly", "slow down a bit and read the cards again"]
)
def test_two_requests_in_one_breath(table, said):
    at = table("two-some")
    assert at.board[0] in at.say(said)
    assert at.speaker.speed == -1


def test_it_says_how_to_add_cards(table):
    at = table("two-some")
    at.ports.invitation = lambda: ("10.0.0.1", "1234")
    assert "phone" in at.say("hey host, can we add our own cards")


def test_never_mind_sends_it_back_to_sleep(table):
    at = talking(table)
    at.say("hey host", "never mind")
    assert last_heard(at)["control"] == "chat"
    assert at.say("what's the score") == ""


def test_done_ends_the_thinking_time(table):
    at = table("two-some", settings=())
    at.say("done")
    assert at.view().step == "reveal"


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("I'm Skip", "Skip"),
        ("my name is An", "An"),
        ("call me grandma dear", "Grandma"),
        ("I've told you twice already, it's Oluwaseun", "Oluwaseun"),
    ],
)
def test_a_name_is_found_in_its_sentence(table, said, name):
    at = table(None, ())
    at.say("two some", "four", said)
    assert at.state.table.names == (name,)


def test_a_request_gives_the_name_that_it_holds(table):
    at = table("two-some")
    at.say("hey host, Agnieszka just arrived, can she join", "hey host, it's Devon, not Dev")
    assert at.state.table.names == ("Ann", "Ben", "Cat", "Devon", "Agnieszka")


def test_a_nickname_is_asked_about_once_and_outlasts_a_restart(table):
    at = table("mixed-company", way="quick")
    at.say("hey host, move on")
    assert "Mom?" in at.say("I give it to mom")
    at.say("Cat")
    assert at.points == [0, 0, 1, 0]
    at.restart()
    at.say("mom")
    assert at.points == [0, 0, 2, 0]


@pytest.mark.parametrize(
    ("game", "said", "words"),
    [
        ("two-some", "what on earth is a quirk", "Quirk"),
        ("mixed-company", "what is a veto", "veto"),
    ],
)
def test_a_term_is_explained(table, game, said, words):
    at = table(game)
    assert words in at.say(f"hey host, {said}")
    assert last_heard(at)["control"] == "rules"


@pytest.mark.parametrize(
    "said", ["thanks, you're a star", "you're a bit useless aren't you", "will it rain tomorrow"]
)
def test_chat_gets_a_reply_only_after_the_wake_phrase_and_changes_nothing(table, said):
    at = table("two-some")
    step = at.parts.history.step
    assert at.say(said) == ""
    assert at.say(f"hey host, {said}")
    assert last_heard(at)["control"] == "chat"
    assert at.parts.history.step is step


@pytest.mark.parametrize("said", ["purple monkey dishwasher", "my aunt keeps bees", "🙂 x", "the"])
def test_once_more_is_only_for_what_it_did_not_hear(table, said):
    at = table("two-some")
    reply = at.say(f"hey host, {said}")
    assert reply and "once more" not in reply
    at = table("two-some")
    assert "once more" in at.send(Missed(at.speaker.expecting.token))


def test_a_plain_answer_that_does_not_fit_gets_the_options_from_the_second_time(table):
    at = table("two-some")
    first, *later = (at.say("yes") for _ in range(4))
    assert first and "say" not in first.lower()
    assert all("different" in reply for reply in later)


@pytest.mark.parametrize(("chance", "deeds"), [(0.3, []), (0.5, ["yes"]), (0.9, [])])
def test_it_acts_when_sure_checks_when_half_sure_and_otherwise_listens(monkeypatch, chance, deeds):
    aside = 0.6 if chance < 0.4 else 0.05
    guesses = [
        Weighed("louder", chance),
        Weighed("side-talk", aside),
        Weighed("unclear", 1 - chance - aside),
    ]
    monkeypatch.setattr(LearnedLayer, "weigh", lambda *_, **__: guesses)
    at = Table("two-some", microphone=True)
    assert ("louder?" in at.say("something or other")) == bool(deeds)
    at.say(*deeds)
    assert at.speaker.volume == (chance > 0.4)


def test_what_costs_something_needs_more_certainty_than_a_repeat():
    understanding = Table("two-some", microphone=True).speaker.expecting.understanding
    repeat, ban = (understanding.weigh(s, woken=True)[0] for s in ("come again", "ban this card"))
    assert (repeat.meaning, ban.meaning) == ("repeat", "never-again")
    assert repeat.enough < ban.enough


def test_a_long_line_is_read_a_fixed_number_of_times(monkeypatch):
    weigh, calls = LearnedLayer.weigh, []
    monkeypatch.setattr(
        LearnedLayer, "weigh", lambda *args, **kw: calls.append(1) or weigh(*args, **kw)
    )
    Table("two-some").say("sorry no wait and " * 2000)
    assert 1 <= len(calls) <= 5


def test_the_last_round_of_two_some_names_the_leader(table):
    at = table("two-some")
    at.say("different", "same", "hey host, let's make this the last one, I'm getting tired")
    assert last_heard(at)["control"] == "last-round"
    assert at.view().winners is None
    at.say("same", "same")
    assert at.reported("over") and at.view().winners == ("Ann", "Ben")


def test_a_couple_who_end_early_are_judged_by_their_share_of_misses():
    at = Table("two-some", 2)
    assert "acquaintances" in at.say("different", "last round", "same")


def test_the_last_round_of_mixed_company_charges_no_unplayed_actions():
    at = Table("mixed-company", way="voice")
    at.say("first", "hey host, last round")
    at.play_until()
    assert at.prompt.rounds_scored == 1
    assert all(entry.reason != "unplayed" for entry in at.state.ledger)


def test_shutting_down_asks_first_and_says_how():
    at = Table("two-some")
    at.say("hey host, turn yourself off")
    assert (last_heard(at)["control"], at.view().game) == ("shut-down", "two-some")
    assert "plug" in at.say("yes")
    assert at.view().game == "lobby"


def test_a_damaged_encoder_leaves_the_words(tmp_path, caplog):
    for name in ("model_quantized.onnx", "vocab.txt"):
        (tmp_path / name).write_text("cut short")
    at = Table("two-some", encoder=tmp_path)
    at.say("we went for completely different cards")
    assert outcomes(at) == {("Ann", "Ben"): "different"}
    assert "models get meaning" in caplog.text


@pytest.mark.parametrize("asked", ["start over", "stop the game", "forget us"])
@pytest.mark.parametrize("said", ["no no don't start over", "don't you dare stop the game"])
def test_a_refusal_never_throws_the_game_away(asked, said):
    at = Table("two-some")
    at.say("different", "same", asked, said)
    assert (at.points, at.listening["kind"]) == ([2, 0], "reveal")


def test_a_check_takes_a_yes_with_more_words():
    at = Table("two-some", microphone=True)
    at.send(Heard(at.speaker.expecting.token, "choice:same", "same", sure=False))
    at.say("yeah for the two of us")
    assert outcomes(at) == {("Ann", "Ben"): "same"}


def test_two_teams_may_be_told_in_one_breath(table):
    at = table("two-some")
    at.say("we were the same and they were different")
    assert at.points == [0, 2]


def test_two_guests_may_be_introduced_in_one_sentence(table):
    at = table(None, ())
    at.say("two some", "four", "I'm Paul and this here is my lovely wife Emma")
    assert at.state.table.names == ("Paul", "Emma")


def test_three_may_fail_in_one_sentence(table):
    at = talking(table)
    at.say("hey host, move on", "Ann and Ben and Dev all blew it")
    assert [entry.other for entry in at.state.ledger] == [0, 1, 3]


def test_an_action_that_is_asked_for_again_with_its_names_is_one_action():
    at = talking(partial(Table, microphone=True))
    at.say("hey host, action", "hey host, Ann plays an action on Ben")
    assert [(action.by, action.target) for action in at.state.phase.queue] == [(0, 1)]


def test_it_owns_up_to_a_word_that_it_cannot_explain(table):
    assert "skip the card" in table("two-some").say("hey host, what does gloating mean")


@pytest.mark.parametrize(
    ("said", "points"), [("he nailed it", [1, 0]), ("he didn't do it", [0, -1])]
)
def test_the_jury_need_not_wait_to_be_asked(said, points):
    at = talking(partial(Table, microphone=True))
    at.say("hey host, Ann plays an action on Ben")
    at.wait(3)
    assert at.listening["kind"] == "done"
    at.say(f"hey host, {said}")
    assert at.points[:2] == points


def test_everybody_but_one_may_fail(table):
    at = talking(table)
    at.say("hey host, move on", "everybody but Cat")
    assert [entry.other for entry in at.state.ledger] == [0, 1, 3]


def test_a_check_may_be_met_with_the_right_answer(table):
    at = showing(table, "mixed-company", "Which toy do you miss?", "Would you trust a robot?")
    at.send(Heard(at.speaker.expecting.token, "choice:1", "first", sure=False))
    at.say("no we want the robot question")
    assert at.board[0] == "Would you trust a robot?"


def test_each_name_in_a_list_is_greeted():
    at = Table(None, (), microphone=True)
    at.say("two some", "four")
    assert "Sue" in at.say("Sue and Dave")


@pytest.mark.parametrize(
    ("kind", "said", "choice"),
    [
        ("count", "Seven, plus me, that makes eight.", "8"),
        ("rating", "Blue, no, sorry, I meant green.", "green"),
        ("reveal", "Same. No, hang on, that's his thumb, we're different.", "different"),
        ("roster", "No, it'll just be the five of us.", "no"),
    ],
)
def test_the_last_word_counts_and_so_does_a_plain_no(kind, said, choice):
    at = table_at(kind)
    at.say(said)
    assert at.reported("heard")[-1]["choice"] == choice


def test_telling_the_host_to_read_an_action_does_not_end_the_round(table):
    at = talking(partial(table, microphone=False))
    at.say("hey host, Ann plays an action on Ben", "go ahead, she's done talking", "yes")
    assert (at.view().step, at.points[0]) == ("talk", 1)


@needs_encoder
def test_a_card_may_be_picked_by_a_word_that_it_only_suggests():
    texts = "How would you haunt a building?", "How long may you keep something borrowed?"
    others = tuple(card for card in all_cards() if card.type != "question")
    cards = tuple(Card("question", f"{text} {n}", "green") for text in texts for n in range(4))
    for seed in range(20):
        at = Table("mixed-company", way="voice", cards=cards + others, seed=seed, encoder=ENCODER)
        if ("haunt" in at.board[0]) != ("haunt" in at.board[1]):
            break
    at.say("we'd like the ghost one")
    assert at.view().step == "challenge" and "haunt" in at.board[0]


@pytest.mark.parametrize(
    ("quirk", "said"),
    [
        ("humming the high notes", "Not the same this time."),
        ("leaving a note", "not the same this time round"),
    ],
)
def test_a_small_word_is_not_taken_for_a_card_that_has_its_stem(table, quirk, said):
    at = showing(table, "two-some", quirk, "parking a van").play_until("reveal")
    at.say(said)
    assert at.reported("heard")[-1]["choice"] == "different"


def test_a_change_of_name_is_for_the_latest_gift_and_not_one_that_scored(table):
    at = table("mixed-company", way="voice").play_until("trophy")
    at.say("Cat", "Cat", "Dev", "Cat")
    at.play_until("challenge")
    points = at.points
    at.say("Cat")
    assert "Challenge to Ben" in at.say("sorry, I meant Ben")
    assert at.points == points
