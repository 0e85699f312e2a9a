"""A person is not their name: what is theirs follows them, and nobody else's does."""

from random import Random

import pytest
from msgspec.structs import replace

from host.__main__ import main
from host.core.cards import Card
from host.core.controls import Control
from host.core.requests import AddCard, Command, Presence, RemoveCard, Rename
from host.games.mixed_company.game import MixedCompany
from host.session.state.seats import FIRST_SEAT_SECONDS, RECONNECT_SECONDS
from tests.marks import long
from tests.table import NAMES, Table, win

JOKE = Card("quirk", "losing the remote", "green")
FOUR = NAMES[:4]
WHO_HOLDS_IT = "hey host, who are the champions"


def rename(table, old, new):
    return table.send(Rename(old, old, new))


def sides(table):
    return [(*score.who, score.points) for score in table.view().scores]


def cards_of(table, name):
    return [guest.by for guest in table.view(name).guest_cards]


@pytest.fixture
def last_week(tmp_path):
    """Ann and Ben won, and Ben kept a card."""
    table = Table("two-some", data=tmp_path)
    table.send(AddCard("Ben", JOKE, keep=True))
    win(table).say("goodnight")
    table.close()
    return tmp_path


# Renames.


@pytest.mark.parametrize("game", [None, "two-some"])
def test_a_title_and_a_kept_card_follow_a_rename_into_next_week(last_week, game):
    table = Table(game, data=last_week)
    rename(table, "Ben", "Benji")
    table.say(*[] if game else ["two some", "green"])
    assert "Ann and Benji" in table.say(WHO_HOLDS_IT)
    assert cards_of(table, "Benji") == ["Benji"]
    table.close()
    table = Table("two-some", ["Ann", "Benji", "Cat", "Dev"], data=last_week)
    assert (table.state.holders, cards_of(table, "Benji")) == (("Ann", "Benji"), ["Benji"])


def test_a_card_for_tonight_follows_its_author_and_not_the_old_name():
    table = Table("two-some").join("Ann", "Ben")
    table.send(AddCard("Ben", JOKE, keep=False))
    rename(table, "Ben", "Benji")
    table.join("Ben").restart()
    assert (cards_of(table, "Benji"), cards_of(table, "Ben")) == (["Benji"], [])
    table.send(RemoveCard("Benji", JOKE.id))
    assert cards_of(table, "Benji") == []


def test_an_ending_that_is_undone_gives_the_title_back_to_a_renamed_holder(last_week):
    table = Table("two-some", data=last_week)
    rename(table, "Ann", "Annie")
    win(table, ("same", "different")).say("undo")
    assert table.regulars.champions("two-some", table.state.table.names) == ("Annie", "Ben")


def test_tonights_wins_follow_a_rename():
    table = win(Table("two-some"))
    rename(table, "Ann", "Annie")
    table.say("again")
    assert "Annie and Ben on 2 wins" in win(table).said()


def test_a_regular_who_was_misheard_is_known_once_the_name_is_right(last_week):
    table = Table(None, ["Ann", "Ken", "Cat", "Dev"], data=last_week).join("Ann", "Ken")
    rename(table, "Ken", "Ben")
    table.say("two some", "green")
    assert (table.state.holders, cards_of(table, "Ben")) == (("Ann", "Ben"), ["Ben"])
    assert table.session.seat_of("token of Ken") == "Ben"


@pytest.mark.parametrize("players", [4, 6])
def test_taking_a_leavers_name_moves_nobody(players):
    table = Table("two-some", players).join("Dev")
    table.pick("Dev", "blue")
    table.say("same", "yellow", *["same"] * (players == 6))
    table.say("someone's leaving", "Ann", "no")
    rename(table, "Dev", "Ann")
    assert ("Cat", "Ann", 2) in sides(table)
    assert table.session.seat_of("token of Dev") == "Ann"
    rename(table, "Ann", "Dev")
    table.join("Ann")
    if players == 6:
        table.drop("Dev")
        table.say("same", "same")
    assert {("Ann", "Ben", 0), ("Cat", "Dev", 2)} <= set(sides(table))


def test_a_leavers_name_brings_none_of_what_was_theirs(last_week):
    table = Table("two-some", data=last_week).join("Ann", "Ben")
    table.say("someone's leaving", "Ben", "no")
    rename(table, "Dev", "Ben")
    assert (cards_of(table, "Ben"), cards_of(table, "Ann")) == ([], ["the other Ben"])
    assert table.session.seat_of("token of Ben") is None
    assert "Ann and the other Ben" in table.say(WHO_HOLDS_IT)


@pytest.mark.parametrize("game", ["two-some", "mixed-company"])
@pytest.mark.parametrize("seed", [0, *map(long, range(1, 4))])
def test_renames_change_no_points_even_to_a_leavers_name(game, seed):
    plain, renamed = (Table(game, 6, seed=seed) for _ in range(2))
    rng, moves = Random(seed), 0
    while plain.view().winners is None:
        moves += 1
        for table in (plain, renamed):
            table.advance(Random(f"{seed}:{moves}"))
            if moves == 5:
                table.send(Command(table.state.table.names[0], Control.LEAVE))
        names = renamed.state.table.names
        if rng.random() < 0.3:
            rename(renamed, rng.choice(names), rng.choice([n for n in NAMES if n not in names][:2]))
        assert renamed.points == plain.points
        assert len({side[0] for side in sides(renamed)}) == len(sides(renamed))
    assert len(renamed.view().winners) == len(plain.view().winners)


def test_a_device_keeps_its_seat_through_a_rename_by_voice():
    table = Table("two-some")
    table.send(Presence(buttons=frozenset(["Ben"])))
    table.say("that's not my name", "Ben", "Benji")
    table.send(Presence(frozenset(["Cat"]), frozenset(["Ben"])))
    assert table.state.table.reach.buttons == {"Benji"}


# Forgetting.


def test_forget_us_forgets_the_holders_in_the_game_too(last_week):
    table = Table("two-some", data=last_week)
    table.say("same", "different", "forget us", "yes", "undo")
    assert table.say(WHO_HOLDS_IT).startswith(("Nobody holds", "The title is there"))
    since = len(table.events)
    assert "title" not in win(table, ("same", "different")).said(since)


def test_forget_us_ends_the_offer_of_the_last_table(last_week):
    table = Table(None, 0, data=last_week)
    assert "Ann" not in table.say("forget us", "yes", "undo", "repeat")
    assert table.listening["kind"] == "game"


@pytest.mark.parametrize("how", ["aloud", "command"])
def test_forgetting_keeps_the_cards_but_not_their_authors_names(last_week, how):
    if how == "command":
        main(["regulars", "forget", "--data", str(last_week)])
    table = Table(None, 0, data=last_week)
    table.say(*["forget us", "yes"] * (how == "aloud"))
    table.close()
    assert list(table.memory.guests) == [JOKE.id]
    assert b'"Ben"' not in (last_week / "cards.db").read_bytes()


# The first seat, and phones that come and go.


@pytest.mark.parametrize("game", [None, "two-some"])
def test_after_a_restart_and_a_new_game_the_first_seat_is_the_same(tmp_path, game):
    Table(game, data=tmp_path).join(*FOUR).close()
    table = Table(None, 0, data=tmp_path)
    table.say("new game")
    assert table.join("Dev", "Cat", "Ann", "Ben").view().first_seat == "Ann"
    assert game is None or table.state.table.names == FOUR


def test_the_first_seat_outlasts_a_hidden_page_but_not_a_flat_phone():
    table = Table("two-some").join("Ann", "Ben")
    table.drop("Ann")
    table.wait(FIRST_SEAT_SECONDS - 1)
    assert table.view().first_seat == "Ann"
    table.wait(2)
    assert table.view().first_seat == "Ben"
    table.send(Presence(frozenset(["Ann", "Ben"])))
    assert table.view().first_seat == "Ann"


def test_the_first_seat_is_the_same_when_a_rematch_reorders_the_seats():
    table = Table("two-some", ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay"]).join("Ann", "Cat")
    table.send(Command("Ben", Control.LEAVE))
    table.say("start over", "yes")
    assert (table.state.table.names[0], table.view().first_seat) == ("Cat", "Ann")


@pytest.mark.parametrize("offered", [False, True])
def test_after_a_restart_no_hand_is_read_out_until_phones_have_had_a_moment(tmp_path, offered):
    before = Table("mixed-company", way="classic", data=tmp_path).join(*FOUR)
    hands = {name: before.play_until("challenge").view(name).hand for name in FOUR}
    before.close()
    table = Table(None, 0, data=tmp_path, resume=not offered)
    if offered:
        table.wait(60)
        table.say("yes")
    table.wait(RECONNECT_SECONDS - 1)
    table.send(Presence(frozenset(["Ann", "Cat", "Dev"])))

    def read_out():
        return [name for name in FOUR if any(card.text in table.said() for card in hands[name])]

    assert read_out() == []
    table.wait(2)
    assert read_out() == ["Ben"]


def test_a_phone_that_locks_in_the_ballot_has_its_voter_called_by_name():
    table = Table("mixed-company", way="classic").join(*FOUR).play_until("ballot")
    table.pick("Cat")
    assert "Cat" in table.drop("Cat")


# Teams.


@pytest.mark.parametrize(
    ("successor", "arrivals"), [(["no"], ["Eve", "Fay"]), (["yes", "Eve"], ["Fay"])]
)
@pytest.mark.parametrize("reply", ["yes", "no"])
def test_a_couple_who_come_after_someone_has_left_are_asked(successor, arrivals, reply):
    table = Table("two-some")
    table.say("different", "same", "someone's leaving", "Ben", *successor)
    for name in arrivals:
        said = table.say("new player", name, "no")
    assert (table.listening["kind"], "Eve and Fay" in said) == ("together", True)
    table.say(reply, "same", "same")
    assert sides(table) == (
        [("Ann", "Eve", "Fay", 2), ("Cat", "Dev", 0)]
        if reply == "yes"
        else [("Ann", "Eve", 2), ("Cat", "Dev", "Fay", 0)]
    )


def test_between_games_the_teams_are_checked_if_newcomers_could_pair_up_in_several_ways():
    table = win(Table("two-some"))
    table.send(Command("Ben", Control.LEAVE))
    table.join("Eve", "Fay").say("again")
    assert table.listening["kind"] == "roster"


@pytest.mark.parametrize(
    ("kind", "choice", "wish"),
    [("partner", "Cat", "to partner Cat"), ("game", "mixed-company", "to play Mixed Company")],
)
def test_a_change_from_a_phone_says_who_asked_and_for_what(kind, choice, wish):
    table = Table("two-some").join(*FOUR)
    table.pick("Ben", "blue")
    said = table.pick("Ann", choice, kind=kind)
    assert said.startswith("Ann") and wish in said
    assert table.ask("Dev", "restart").text.startswith(f"Ann wants {wish}.")


class InPairs(MixedCompany):
    spec = replace(MixedCompany.spec, in_pairs=True)


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("game", ["mixed-company", None])
def test_a_game_in_pairs_has_its_teams_however_it_is_started(game, players):
    table = Table(game, players, way="quick", rating="green", others=[InPairs()])
    table.say(*[] if game else ["mixed company", "quick"])
    teams = (FOUR[:2], FOUR[2:]) if players == 4 else (FOUR[:3],)
    assert (table.view().game, table.state.table.teams) == ("mixed-company", teams)
    assert players == 3 or "Cat and Dev" in table.said()
