import pytest

from host.core.cards import Card
from host.core.controls import Control
from host.core.errors import Refused, UserError
from host.core.requests import Command, Presence, Press
from tests.table import Table, all_cards, numbered_cards

THINKING = ("two_some.think_seconds=6",)


def two_some(players=4, **options):
    return Table("two-some", players, **options)


def rounds(table, *results):
    """Each result has a letter for each team: d for different, s for same."""
    words = {"d": "different", "s": "same"}
    return table.say(*(words[letter] for result in results for letter in result))


def teams(table):
    return [score.who for score in table.view().scores]


def test_a_round_reads_a_blue_and_a_yellow_quirk_from_a_deck_of_100():
    table = two_some()
    assert [item.id for item in table.view().board] == ["blue", "yellow"]
    assert all(text in table.said() for text in table.board)
    assert len(table.state.pile) + 2 == 100


@pytest.mark.parametrize(
    ("result", "points"),
    [("dd", [1, 1]), ("ss", [0, 0]), ("ds", [2, 0]), ("sd", [0, 2]), ("dds", [1, 1, 0])],
)
def test_different_earns_a_point_and_a_lone_scorer_one_more(result, points):
    table = two_some(2 * len(result))
    rounds(table, result)
    assert table.points == points
    assert [[s["points"] for s in e["scores"]] for e in table.reported("scores")] == [points]


@pytest.mark.parametrize(
    ("phrases", "points"),
    [
        (["both blue"], 0),
        (["both yellow"], 0),
        (["blue and yellow"], 2),
        (["yellow blue"], 2),
        (["blue", "blue"], 0),
        (["yellow", "blue"], 2),
        (["Um, we're different!"], 2),
        (["same, same"], 0),
    ],
)
def test_a_team_may_report_its_colours(phrases, points):
    table = two_some()
    table.say(*phrases, "same")
    assert table.points == [points, 0]


def test_one_colour_is_the_first_players_and_the_partner_is_asked_next():
    table = two_some()
    table.say("blue")
    assert (table.listening["kind"], table.listening["who"]) == ("colour", ("Ben",))


def test_match_and_chatter_are_not_answers():
    table = two_some()
    assert table.say("I think we were the same last time") == ""
    assert "different" in table.say("match")
    assert table.listening["who"] == ("Ann", "Ben")


def test_the_first_team_to_ten_wins():
    table = two_some()
    rounds(table, *["ds"] * 4)
    assert table.view().winners is None
    rounds(table, "ds")
    scores = ({"who": ("Ann", "Ben"), "points": 10}, {"who": ("Cat", "Dev"), "points": 0})
    assert table.reported("over") == [
        {"event": "over", "winners": ("Ann", "Ben"), "scores": scores}
    ]


def test_the_bonus_can_win_with_eleven():
    table = two_some()
    rounds(table, *["dd"] * 9, "sd")
    assert (table.points, table.view().winners) == ([9, 11], ("Cat", "Dev"))


def test_only_tied_teams_play_on_and_one_that_falls_behind_drops_out():
    table = two_some(8)
    rounds(table, *["ddds"] * 10)
    assert table.view().winners is None
    rounds(table, "sdd")
    assert table.points == [10, 11, 11, 0]
    assert table.listening["who"] == ("Cat", "Dev")
    rounds(table, "ss", "sd")
    assert (table.points, table.view().winners) == ([10, 11, 13, 0], ("Eve", "Fay"))


def test_used_quirks_come_back_only_when_the_deck_runs_out_the_longest_unheard_first():
    table = two_some(cards=numbered_cards("quirk", 12))
    heard = []
    for _ in range(8):
        heard += table.board
        rounds(table, "ss")
    assert len(set(heard[:12])) == 12
    assert set(heard[12:]) == set(heard[:4])


def test_two_quirks_of_a_round_never_share_a_theme():
    themes = {card.text: card.theme for card in all_cards()}
    table = two_some()
    for _ in range(120):
        blue, yellow = table.board
        assert themes[blue] != themes[yellow]
        rounds(table, "ss")


@pytest.mark.parametrize(
    ("misses", "verdict"),
    [
        *((0, "soulmates"), (2, "soulmates"), (3, "true companions"), (4, "true companions")),
        *((5, "acquaintances"), (6, "acquaintances"), (7, "strangers"), (12, "strangers")),
    ],
)
def test_two_players_cooperate_for_twelve_rounds(misses, verdict):
    table = two_some(2)
    assert verdict in rounds(table, *"s" * misses, *"d" * (12 - misses))
    (over,) = table.reported("over")
    assert (over["penalty_cards"], table.points) == (2 * misses, [12 - misses])
    assert len(table.memory.heard) == 24


def test_a_deck_that_is_too_small_is_refused_with_the_count_needed():
    """Lattyware/massivedecks#104."""
    cards = numbered_cards("quirk", 23) + numbered_cards("quirk", 30, "pink")
    with pytest.raises(UserError, match=r"needs 24 quirk cards, and the deck has 23"):
        two_some(2, cards=cards)


def test_a_team_of_three_takes_turns_to_sit_out():
    table = two_some(5)
    called = []
    for _ in range(3):
        table.say("same")
        called.append(table.listening["who"])
        table.say("same")
    assert called == [("Cat", "Dev"), ("Dev", "Eve"), ("Cat", "Eve")]


def test_twelve_players_make_six_teams_and_a_thirteenth_is_refused():
    table = two_some(12)
    assert len(teams(table)) == 6
    with pytest.raises(Refused, match="12 at most"):
        table.join("Max")


def test_thinking_time_ends_by_itself_or_at_ready():
    table = two_some(settings=THINKING)
    table.wait(14.9)
    assert table.view().step == "think"
    table.wait(0.2)
    assert table.listening["kind"] == "reveal"
    table.say("same", "same", "ready")
    assert (table.view().round, table.listening["kind"]) == (2, "reveal")


def test_a_vote_may_be_changed_before_the_reveal():
    table = two_some(voice=False).join("Ann", "Ben", "Cat", "Dev")
    table.pick("Ann", "blue")
    assert (table.ask("Ann").optional, table.ask("Ann").chosen) == (True, "blue")
    for name, colour in [("Ann", "yellow"), ("Ben", "blue"), ("Cat", "blue"), ("Dev", "blue")]:
        table.pick(name, colour)
    assert table.points == [2, 0]


def test_silence_is_never_a_vote_and_the_table_may_skip_the_team():
    table = two_some()
    assert "Ann and Ben" in table.wait(9)
    assert "skip" in table.wait(60)
    assert table.wait(3600) == ""
    table.say("skip", "different")
    assert table.points == [0, 2]


def test_a_missing_phone_vote_gets_one_nudge_by_name():
    table = two_some(voice=False).join("Ann", "Ben", "Cat", "Dev")
    for name, colour in [("Ann", "blue"), ("Ben", "yellow"), ("Cat", "blue")]:
        table.pick(name, colour)
    assert table.wait(3600).count("Dev") == 1
    table.send(Command("Ann", Control.SKIP))
    assert table.points == [2, 0]


def test_skip_before_any_answer_draws_new_quirks():
    table = two_some()
    before = table.board
    table.say("skip")
    assert not set(before) & set(table.board)
    assert table.view().round == 1


def test_once_a_team_has_revealed_the_next_is_named_before_it_is_skipped():
    table = two_some()
    assert "Cat and Dev" in table.say("different", "skip")
    assert table.view().round == 1
    table.say("skip")
    assert table.points == [2, 0]


def test_skip_this_card_never_skips_a_team():
    table = two_some()
    before = table.board
    table.wait(100)
    table.say("skip this card")
    assert not set(before) & set(table.board)
    table.say("different")
    table.wait(100)
    table.say("skip this card", "skip this card", "different")
    assert table.points == [1, 1]


def test_button_votes_are_told_after_the_fingers_and_their_seats_are_not_called():
    table = two_some(settings=THINKING)
    table.send(Presence(buttons=frozenset(["Ann", "Ben"])))
    table.wait(16)
    assert table.view().waiting_for == ("Ann", "Ben")
    said = table.send(Press("Ann", 1)) + table.send(Press("Ben", 2))
    assert "Ann" not in said
    assert (table.listening["who"], table.view().reveals) == (("Cat", "Dev"), ())
    assert "Ann and Ben" in table.say("same")
    assert table.points == [2, 0]


def test_the_partner_of_a_phone_is_asked_for_a_colour_and_the_phone_can_no_longer_change():
    table = two_some(settings=THINKING).join("Ann")
    table.pick("Ann", "blue")
    table.say("ready")
    assert (table.listening["kind"], table.listening["who"]) == ("colour", ("Ben",))
    assert table.ask("Ann") is None
    table.say("yellow", "same")
    assert table.points == [2, 0]


@pytest.mark.parametrize("cure", ["phone dies", "next"])
def test_a_seat_falls_back_to_voice(cure):
    """publiclab/pi-builder#41."""
    table = two_some(2, settings=THINKING).join("Ann", "Ben")
    table.pick("Ann", "blue")
    table.wait(16)
    assert table.listening is None
    table.drop("Ben") if cure == "phone dies" else table.say("next")
    assert table.listening["who"] == ("Ben",)


def test_a_late_pair_joins_at_the_next_round_on_the_lowest_score():
    table = two_some()
    rounds(table, "dd", "ds")
    table.say("new player", "Eve", "yes", "Fay", "no")
    assert len(teams(table)) == 2
    rounds(table, "dd")
    assert (teams(table)[2], table.points) == (("Eve", "Fay"), [4, 2, 2])


def test_one_late_player_makes_a_team_of_three_and_the_next_splits_it():
    table = two_some()
    table.say("new player", "Eve", "no")
    rounds(table, "ds")
    assert teams(table) == [("Ann", "Ben"), ("Cat", "Dev", "Eve")]
    table.say("new player", "Fay", "no")
    rounds(table, "ss")
    assert teams(table) == [("Ann", "Ben"), ("Cat", "Dev"), ("Eve", "Fay")]


def test_someone_takes_a_leavers_seat():
    table = two_some()
    rounds(table, "ds")
    table.say("someone's leaving", "Ben", "yes", "Eve")
    assert (teams(table)[0], table.points) == (("Ann", "Eve"), [2, 0])


def test_a_team_retires_while_two_are_left_to_play():
    table = two_some(6)
    rounds(table, "dss")
    table.say("someone's leaving", "Ann", "no")
    assert teams(table) == [("Cat", "Dev"), ("Eve", "Fay")]
    table.say("someone's leaving", "Ben", "someone's leaving", "Fay", "no")
    assert (table.view().step, table.view().winners) == ("held", None)


def test_two_whose_partners_have_left_become_a_team():
    table = two_some(6)
    rounds(table, "sds")
    table.say("someone's leaving", "Ann", "no", "someone's leaving", "Cat")
    assert (teams(table), table.points) == ([("Dev", "Ben"), ("Eve", "Fay")], [2, 0])


@pytest.mark.parametrize("follow_up", [(), ("yes",)])
def test_someone_who_is_leaving_goes_even_if_nobody_says_who_takes_the_seat(follow_up):
    table = two_some(6)
    table.say("someone's leaving", "Ann", *follow_up)
    table.wait(30)
    assert teams(table) == [("Cat", "Dev"), ("Eve", "Fay")]


def test_a_rematch_keeps_couples_together_after_someone_has_left():
    table = two_some(6)
    table.say("someone's leaving", "Ann", "no")
    rounds(table, *["ds"] * 5)
    table.say("again")
    assert teams(table) == [("Cat", "Dev"), ("Eve", "Fay", "Ben")]


def test_at_nine_all_no_team_is_singled_out():
    table = two_some(settings=THINKING)
    table.say(*("ready", "different", "different") * 9)
    keys = [line.key for line in table.state.news]
    assert "two_some.all_one_short" in keys
    assert "two_some.one_short" not in keys


def test_a_lone_arrival_pairs_with_someone_whose_partner_has_left():
    table = two_some(6)
    table.say("someone's leaving", "Ann", "no", "new player", "Gus", "no")
    rounds(table, "ss")
    assert teams(table) == [("Cat", "Dev"), ("Eve", "Fay"), ("Ben", "Gus")]


def test_braces_in_a_card_or_name_stay_text():
    cards = tuple(Card("quirk", f"{{who}} {{0}} %s {n}", "green") for n in range(4))
    table = two_some(["{wake}", "Ben", "Cat", "Dev"], cards=cards)
    assert table.board[0] in table.said()
    assert "{wake} and Ben" in table.said()


def test_the_last_two_quirks_stay_in_play_however_many_are_banned():
    table = two_some(cards=numbered_cards("quirk", 4))
    table.say("never again", "blue", "different", "never again", "both", "different")
    for _ in range(3):
        assert len(set(table.board)) == 2
        table.say("never again", "both", "same", "same")
    assert (table.view().round, table.points) == (5, [1, 1])


@pytest.mark.parametrize(("rating", "fewest"), [("blue", 80), ("pink", 60)])
def test_bolder_quirks_are_dealt_only_to_a_table_that_chose_them(rating, fewest):
    assert sum((card.type, card.rating) == ("quirk", rating) for card in all_cards()) >= fewest
    assert {card.rating for card in two_some().state.pile.stock} == {"green"}
    assert rating in {card.rating for card in two_some(rating=rating).state.pile.stock}


def test_a_table_that_chose_bolder_cards_gets_one_in_each_round_in_either_colour():
    table, places = two_some(rating="pink"), []
    for _ in range(10):
        places += [at for at, quirk in enumerate(table.state.quirks) if quirk.rating != "green"]
        rounds(table, "ss")
    assert len(places) >= 9  # Two of one theme are kept apart, which can shift a card.
    assert set(places) == {0, 1}
