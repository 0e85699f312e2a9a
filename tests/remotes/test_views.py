"""What the session tells screens, and what it lets a tap or a press do."""

import pytest

from host.core.cards import Card
from host.core.controls import Control
from host.core.errors import Refused
from host.core.requests import AddCard, Command, Press, Rename, SkipPlayers
from host.core.views import BoardMark
from host.testing import Driver
from tests.remotes.tour import moments, seated


def refused(table, request):
    before = table.state
    with pytest.raises(Refused) as refusal:
        table.send(request)
    assert table.state == before
    return refusal.value.code


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("two-some", {}),
        ("two-some", {"phones": 0}),
        ("mixed-company", {"way": "classic"}),
        ("mixed-company", {"way": "voice", "phones": 0}),
    ],
)
def test_no_view_runs_ahead_of_the_voice(game, options):
    table, runs = seated(game, 4, **options), set()
    before = table.view()
    for _ in moments(table):
        view = table.view()
        untold = [s.reveal for s in table.parts.narration.unfinished("news")[1:] if s.reveal]
        if untold:
            runs.add(view.telling.number)
            assert view.telling.live and not set(untold) & {*view.telling.reveals}
            assert (view.scores, view.winners) == (before.scores, None)
            assert not set(untold) & set(view.reveals)
        before = view
    assert len(runs) >= 3


def test_a_control_meant_for_an_earlier_view_is_refused():
    table = Driver("two-some").join("Ann", "Ben")
    moment = table.view("Ben").moment
    table.pick("Ann", "blue")
    table.send(Command("Ann", Control.SKIP_CARD, moment))
    assert refused(table, Command("Ben", Control.SKIP_CARD, moment)) == "stale_ask"


def test_going_on_without_a_player_skips_them_and_not_the_cards():
    table = Driver("two-some", voice=False).join("Ann", "Ben", "Cat", "Dev")
    for name, colour in (("Ann", "blue"), ("Ben", "yellow"), ("Cat", "blue")):
        table.pick(name, colour)
    assert refused(table, SkipPlayers("Ann", ("Cat", "Dev"))) == "stale_ask"
    table.send(SkipPlayers("Ann", ("Dev",)))
    assert table.points == [2, 0]


def test_a_blind_press_never_ends_a_game_that_is_on_hold():
    table = Driver("two-some").join("Ann", "Ben", "Cat", "Dev")
    table.send(Command("Dev", Control.LEAVE))
    assert table.ask("Ann").choices[0].id == "end"
    assert refused(table, Press("Ann", 1)) == "unknown_choice"
    table.send(Press("Ann", 2))
    assert table.view().winners is None and table.ask("Ann").optional


def test_a_renamed_player_keeps_their_seat_their_vote_and_their_phone():
    table = Driver("two-some").join("Ann", "Ben", "Cat")
    table.pick("Ben", "yellow")
    assert refused(table, Rename("Ben", "Cat", "Kat")) == "first_seat_only"
    assert refused(table, Rename("Ben", "Ben", "ann")) == "seat_taken"
    assert "Benji" in table.send(Rename("Ben", "Ben", "Benji"))
    table.send(Rename("Benji", "Dev", "Devi"))
    assert [seat.name for seat in table.view().seats] == ["Ann", "Benji", "Cat", "Devi"]
    assert table.session.seat_of("token of Ben") == "Benji"
    assert table.ask("Benji").chosen == "yellow"
    assert "Benji" in table.state.table.reach.phones


def test_a_guest_is_told_when_their_card_will_come_and_nobody_else_reads_a_bold_one():
    table = Driver("mixed-company", way="classic").join("Ann", "Ben", "Cat", "Dev")
    table.play_until("talk")
    cards = {
        Card("trophy", "Best hat", "green"): "this-game",
        Card("question", "Why that hat?", "green"): "next-game",
        Card("quirk", "wearing hats", "green"): "other-game",
        Card("trophy", "Least dressed", "pink"): "bolder-table",
    }
    for card in cards:
        table.send(AddCard("Ben", card, keep=False))
    own = table.view("Ben").guest_cards
    assert [(each.card.text, each.dealt) for each in own] == [(c.text, cards[c]) for c in cards]
    assert "Least dressed" not in str(table.view("Ann"))
    assert [each.card.id for each in table.view("Ann").guest_cards] == [card.id for card in cards]
    assert table.view("Ben").card_kinds[0].name == "question"


def test_a_rematch_does_not_show_the_last_games_results_again():
    table = Driver("two-some", settings=["two_some.points_to_win=3"]).join("Ann")
    table.join("Ben", "Cat", "Dev")
    while table.view().winners is None:
        for name in table.names:
            table.pick(name, "yellow" if name == "Ann" else "blue")
    assert table.view().telling.reveals
    table.pick("Ann", "again")
    assert table.view().telling is None


def test_a_vote_is_marked_on_its_card_for_the_voter_alone():
    table = seated("mixed-company", ("Ann", "Ben", "Cat"), way="classic")
    next(_ for _ in moments(table) if table.view("Ann").marks)
    first = table.view().board[0].id
    marks = [table.view(who).marks for who in ("Ann", "Ben", None)]
    assert marks == [(BoardMark(first, "Yes"),), (), ()]
    assert {choice.short for choice in table.view("Ben").asks[0].choices} == {"Yes", "No", "Veto"}


def test_each_seat_has_the_face_of_its_animal():
    seats = Driver("two-some", ("Ann", "Ben")).view().seats
    assert [(seat.alias, seat.face) for seat in seats] == [("Tiger", "🐯"), ("Penguin", "🐧")]
