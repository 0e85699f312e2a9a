from random import Random

import pytest

from host.core.controls import Control
from host.core.requests import Command
from host.core.sound import Clip, Recorded
from host.testing import NAMES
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


FOUR = ("two some", "four", "Ann", "Ben", "Cat", "Dev")


def teams(table):
    return [set(score.who) for score in table.play_until("reveal").view().scores]


def asked(table):
    return list(dict.fromkeys(event["ask"]["kind"] for event in table.reported("listen")))


def test_a_new_table_hears_a_sentence_on_each_game_and_on_each_way():
    table = Table(None, 3).join("Ann")
    games = table.board
    assert len(games) == 2
    table.say("mixed company")
    assert len(table.board) == 3
    assert all(sentence in table.said() for sentence in games + table.board)


def test_it_answers_questions_about_what_is_on_offer_and_stays_on_its_own():
    table = Table(None, 3).join("Ann")
    pitches = table.board
    assert all(pitch in table.say("what's the difference") for pitch in pitches)
    assert "Two Some" in table.say("which is better for six")
    assert "Mixed Company" in table.say("which is better for five")
    assert "Ann, Ben and Cat" in table.say("who's playing")
    table.say("mixed company")
    ways = {item.id: item.text for item in table.view().board}
    assert all(way in table.say("what's the difference") for way in ways.values())
    said = table.say("what's classic")
    assert (ways["classic"] in said, ways["quick"] in said) == (True, False)
    assert table.listening["kind"] == "way"


def test_the_roster_is_confirmed_once_and_no_animal_is_mentioned():
    table = lobby()
    assert "Ann and Ben against Cat and Dev" in table.say(*FOUR)
    table.say("yes", "green")
    assert asked(table) == ["game", "count", "name", "roster", "rating", "reveal"]
    assert table.said().count("Cat and Dev") == 1
    assert "Tiger" not in table.said()


@pytest.mark.parametrize(
    ("cure", "expected"),
    [
        (["no", "a name", "Ben", "Ken"], [{"Ann", "Ken"}, {"Cat", "Dev"}]),
        (["no", "the teams", "Dev"], [{"Ann", "Dev"}, {"Ben", "Cat"}]),
        (["no", "someone's missing", "five", "Eve"], [{"Ann", "Ben"}, {"Cat", "Dev", "Eve"}]),
        (["no", "never mind"], [{"Ann", "Ben"}, {"Cat", "Dev"}]),
        (["Cat and Ann are a team"], [{"Ann", "Cat"}, {"Ben", "Dev"}]),
        (["change teams", "Cat"], [{"Ann", "Cat"}, {"Ben", "Dev"}]),
    ],
)
def test_the_roster_is_put_right_without_starting_again(cure, expected):
    table = lobby()
    table.say(*FOUR, *cure)
    assert table.listening["kind"] == "roster"
    assert teams(table) == expected


def test_a_new_pair_splits_only_the_teams_that_it_must():
    table = Table(None, 6)
    table.say("two some", "Ann and Fay are a team")
    assert teams(table) == [{"Ann", "Fay"}, {"Ben", "Eve"}, {"Cat", "Dev"}]


@pytest.mark.parametrize("players", [4, 5, 8])
def test_a_shuffle_keeps_no_team(players):
    table = Table(None, players)
    table.say("two some")
    before = table.board
    table.say("shuffle the teams")
    assert len(table.board) == players // 2
    assert not {frozenset(t.split(" & ")) for t in before} & set(map(frozenset, teams(table)))


def test_phones_pick_partners_see_the_teams_and_set_the_rating_and_length():
    table = lobby(voice=False).join("Ann", "Cat", "Ben", "Dev")
    table.pick("Ann", "two-some")
    table.pick("Cat", "5", kind="length")
    table.pick("Cat", "blue", kind="rating")
    table.pick("Ann", "4")
    assert table.board == ["Ann & Cat", "Ben & Dev"]
    table.pick("Ben", "Ann", kind="partner")
    assert table.board == ["Cat & Dev", "Ben & Ann"]
    assert table.ask("Dev", "partner").chosen == "Cat"
    table.pick("Dev", "yes")
    table.pick("Dev", "yes")
    assert [score.who for score in table.view().scores] == [("Cat", "Dev"), ("Ben", "Ann")]
    assert (table.state.goal, table.state.rating) == (5, "blue")


@pytest.mark.parametrize("voice", [True, False])
def test_choosing_five_with_four_present_starts_with_those_here(voice):
    table = lobby(voice=voice).join("Ann", "Ben", "Cat", "Dev")
    table.pick("Ann", "two-some")
    table.pick("Ann", "5")
    assert [choice.id for choice in table.ask("Ben").choices if choice.label] == ["here"]
    table.play_until("vote" if voice else "think")
    assert table.state.table.names == ("Ann", "Ben", "Cat", "Dev")


def test_skip_never_seats_a_phantom_beside_a_phone():
    table = lobby(voice=False).join("Ann")
    table.pick("Ann", "two-some")
    table.pick("Ann", "2")
    for control in (Control.SKIP, Control.SKIP, Control.SKIP_CARD):
        table.send(Command("Ann", control))
    assert table.state.table.names == ("Ann",)


def test_given_a_game_and_players_it_asks_nothing():
    assert asked(Table("two-some")) == ["reveal"]


def test_the_first_choice_always_moves_things_on():
    assert lobby().play_until("reveal").view().game == "two-some"


def test_another_game_asks_the_way_and_the_rating_only_if_they_were_never_chosen():
    never = Table("two-some", rating=None)
    never.say("switch to mixed company", "quick", "green")
    assert asked(never)[1:3] == ["way", "rating"]
    chosen = Table("two-some", rating="blue")
    chosen.say("mixed company", "quick")
    assert (chosen.view().game, chosen.state.rating) == ("mixed-company", "blue")


def test_bolder_cards_in_mid_game_need_a_yes_and_milder_ones_do_not():
    table = Table("two-some", rating="blue")
    table.say("the adult cards", "no")
    assert (table.view().game, table.state.rating) == ("two-some", "blue")
    table.say("the adult cards", "yes")
    assert table.state.rating == "pink"
    table.say("the all ages cards")
    assert (table.view().game, table.state.rating) == ("two-some", "green")


def test_cards_above_the_limit_are_refused_with_the_reason():
    table = Table("two-some", settings=["party.max_rating=blue"])
    before = table.state
    assert "this host" in table.say("the adult cards").lower()
    assert table.state.but(news=()) == before.but(news=())


def test_a_change_of_teams_after_the_first_score_starts_again_if_they_agree():
    table = Table("two-some")
    table.say("different", "same", "Ann and Cat are a team", "no")
    assert table.points == [2, 0]
    assert "Ann and Cat against Ben and Dev" in table.say("Ann and Cat are a team", "yes")
    assert (table.view().game, table.points) == ("two-some", [0, 0])


@pytest.fixture
def regulars(tmp_path):
    table = lobby(data=tmp_path)
    table.say(*FOUR, "Ann and Cat are a team", "play to three", "yes", "green")
    table.say(*["different", "same"] * 2, "again")
    assert (teams(table), table.state.goal) == ([{"Ann", "Cat"}, {"Ben", "Dev"}], 3)
    table.say(*["different", "same"] * 2, "goodnight")
    table.close()
    return tmp_path


def test_one_yes_seats_the_regulars_with_their_partners(regulars):
    table = lobby(data=regulars)
    assert all(name in table.said() for name in FOUR[2:])
    assert table.listening["choices"][0]["id"] == "yes"
    assert teams(table) == [{"Ann", "Cat"}, {"Ben", "Dev"}]
    assert asked(table) == ["regulars", "game", "rating", "reveal"]


def test_new_people_start_from_nothing(regulars):
    table = lobby(data=regulars)
    table.say("new people", "two some")
    assert (table.listening["kind"], table.state.table.names) == ("count", ())


def test_regulars_whose_phones_come_back_in_any_order_keep_their_partners(regulars):
    table = lobby(data=regulars, voice=False).join("Dev", "Ann", "Ben", "Cat")
    table.play_until("think")
    assert {frozenset(score.who) for score in table.view().scores} == {
        frozenset(["Ann", "Cat"]),
        frozenset(["Ben", "Dev"]),
    }


def test_the_regulars_are_not_offered_to_a_stranger(regulars):
    assert lobby(data=regulars).join("Zoe").listening["kind"] == "game"


def dealt(table):
    return [card for pile in table.state.piles.values() for card in pile.stock]


@pytest.mark.parametrize("step", range(8))
def test_children_may_be_mentioned_at_any_step_and_then_the_rating_is_not_asked(step):
    script = [*FOUR, "yes"]
    table = lobby()
    table.say(*script[:step], "my daughter's nine", *script[step:])
    assert (table.view().game, table.state.table.names) == ("two-some", FOUR[2:])
    assert ("rating" in asked(table)) == (step == len(script))
    assert {card.children for card in dealt(table)} == {True}


@pytest.mark.parametrize(
    ("before", "said", "count"),
    [
        (FOUR[:1], "three grown ups one child", 4),
        (FOUR[:1], "four adults and two kids", 6),
        ((), "we've got our two boys with us they're eight and ten", None),
        ((*FOUR, "yes"), "green, please, there are children about", 4),
    ],
)
def test_children_are_heard_of_in_everyday_words(before, said, count):
    table = lobby()
    table.say(*before, said)
    if table.view().game == "lobby":
        assert (table.state.children, table.state.count) == (True, count)
    else:
        assert {card.children for card in dealt(table)} == {True}


def test_children_outrank_a_bolder_rating_until_they_have_gone():
    table = lobby()
    table.say("the adult cards", "the kids are playing")
    assert "children" in table.say("the adult cards")
    table.say(*FOUR, "the kids have gone to bed", "yes")
    assert table.listening["kind"] == "rating"
    table.say("pink", "yes")
    assert table.state.rating == "pink"
    assert {card.children for card in dealt(table)} == {True, False}


@pytest.mark.parametrize(
    ("told", "game", "reason"),
    [
        (["there's two of us"], "two-some", "verdict"),
        (["there's four of us"], "two-some", "4"),
        (["there's five of us"], "mixed-company", "5"),
        (["there's seven of us"], "mixed-company", "share a seat"),
        (["there's eight of us"], "two-some", "8"),
        (["it's a family game"], "two-some", "child"),
        (["there's four of us", "we're colleagues"], "mixed-company", "colleagues"),
        (["we've just met"], "mixed-company", ""),
        (["there's five of us", "which game is quickest"], "two-some", "ten minutes"),
    ],
)
def test_a_table_that_describes_itself_is_offered_a_game_and_a_yes_takes_it(told, game, reason):
    table = lobby()
    offer = [table.say(line) for line in told][-1]
    for said in (offer, table.say("what do you recommend")):
        assert game.replace("-", " ").title() in said
        assert reason in said
    table.say("yes")
    assert table.state.game == game


@pytest.mark.parametrize("refusal", ["no", "the other one"])
def test_a_table_that_declines_the_offer_gets_the_other_game(refusal):
    table = lobby()
    table.say("we're colleagues", refusal)
    assert table.state.game == "two-some"


def test_a_couple_may_have_the_questions_and_is_not_asked_for_a_way():
    table = lobby()
    assert "no score" in table.say("there's two of us")
    table.say("mixed company", "Ann", "Ben", "yes", "green")
    assert (table.view().game, "way" in asked(table)) == ("mixed-company", False)


def test_no_way_that_needs_phones_is_offered_when_they_are_off():
    table = Table(None, 3)
    said = table.say("mixed company", "what's the difference")
    assert [item.id for item in table.view().board] == ["voice", "quick"]
    assert "phone" not in said


def test_colleagues_in_mid_game_are_reassured_and_nothing_changes():
    table = Table("two-some")
    before = table.state
    assert "Mixed Company" in table.say("hey host, we're colleagues")
    assert table.state.but(news=()) == before.but(news=())


@pytest.mark.parametrize(("players", "kind"), [(6, "rating"), (7, "roster"), (8, "roster")])
def test_seven_or_more_are_asked_before_they_are_put_in_teams(players, kind):
    table = Table(None, players)
    table.say("two some")
    assert table.listening["kind"] == kind


@pytest.mark.parametrize("game", ["two some", "mixed company"])
def test_no_turn_of_the_set_up_passes_sixty_words(game):
    table = lobby()
    script = ["we're colleagues", "what's the difference", game, "twelve", *NAMES, "yes"]
    turns = [table.said(), *map(table.say, script), table.say("what's the difference")]
    assert table.view().game == "lobby"
    assert max(len(turn.split()) for turn in turns) <= 60


def in_play(table):
    game, state = table.parts.history.game, table.state
    return [card for kind in state.piles for card in game.in_play(state, kind)]


def test_children_who_join_in_mid_game_keep_their_cards_all_evening(tmp_path):
    table = Table("two-some", rating="pink", data=tmp_path)
    table.say("different", "same", "hey host, the kids are playing")
    assert (table.points, table.state.rating) == ([2, 0], "green")
    for go_on in (
        lambda: None,
        table.restart,
        lambda: table.play_until(rng=Random(1)).say("again"),
        lambda: table.play_until(rng=Random(1)).say("mixed company", "quick"),
    ):
        go_on()
        assert {card.children for card in in_play(table)} == {True}
    assert table.view().game == "mixed-company"
    table.say("hey host, the kids have gone to bed")
    assert {(card.rating, card.children) for card in in_play(table)} == {
        ("green", True),
        ("green", False),
    }


@pytest.mark.parametrize(
    ("name", "way"),
    [("the main game", "voice"), ("the short one", "quick"), ("the phone version", "classic")],
)
def test_a_way_is_chosen_by_the_plain_name_that_it_was_offered_by(name, way):
    table = Table(None, 3).join("Ann")
    assert name in table.say("mixed company").lower()
    assert name in table.say(name).lower()
    table.say("green")
    assert table.state.way == way


def test_which_is_better_for_kids_gets_a_game_even_if_they_have_been_mentioned():
    table = lobby()
    table.say("children are playing")
    said = table.say("which one is better for kids")
    assert "For a family" in said or "With children" in said


def test_the_full_game_is_classic_as_it_was_in_f00f5e2():
    table = Table(None, 3).join("Ann")
    for said in "mixed company", "the full game", "green":
        table.say(said)
    assert table.state.way == "classic"
