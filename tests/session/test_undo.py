"""Undo has an owner: a phone takes back its guest's own move, and a voice the table's last."""

import pytest
from msgspec.structs import replace

from host.core.controls import Control
from host.core.errors import Refused
from host.core.requests import Command, Pick, Presence, Rename
from host.core.sound import Heard
from host.session.moves.editing import MOST_STEPS
from tests.table import NAMES, Table


def on_phones(game="two-some", players=4, **options):
    return Table(game, players, **options).join(*NAMES[:players])


def vote(table, **colours):
    return " ".join(table.pick(name, colour) for name, colour in colours.items())


def tap_undo(table, name):
    """As the page does, once the guest has said yes to any warning."""
    return table.send(Command(name, Control.UNDO, undo=table.view(name).undo.id))


def votes(table):
    return {name: ask.chosen for name in table.state.table.names if (ask := table.ask(name)).chosen}


def after_round_one():
    table = on_phones()
    vote(table, Ann="blue", Ben="yellow", Cat="blue", Dev="blue")
    assert table.points == [2, 0]
    return table


@pytest.mark.parametrize("players", [4, 8, 12])
def test_the_first_voter_takes_back_her_own_vote_and_nobody_elses(players):
    table, others = on_phones(players=players), dict.fromkeys(NAMES[1 : players - 1], "yellow")
    vote(table, Ann="blue", **others)
    assert table.view("Ann").undo.label == "Undo: Ann picked blue"
    assert not table.view("Ann").undo.confirm
    said = tap_undo(table, "Ann")
    assert (votes(table), "Ann" in said, "blue" in said) == (others, True, False)


def test_a_guest_who_has_not_voted_has_nothing_to_undo():
    table = on_phones()
    vote(table, Ben="yellow")
    offer = table.view("Ann").undo
    assert (offer.id, offer.label, table.view().undo) == (None, "Nothing of yours to undo", None)
    assert "nothing of yours to undo" in tap_undo(table, "Ann")
    assert votes(table) == {"Ben": "yellow"}


def test_a_guest_who_dithers_does_not_put_anyones_vote_out_of_reach():
    table = on_phones()
    vote(table, Ann="blue")
    for colour in ["blue", "yellow"] * 20:
        table.pick("Ben", colour)
    tap_undo(table, "Ann")
    assert votes(table) == {"Ben": "yellow"}
    tap_undo(table, "Ben")
    assert votes(table) == {}


def test_a_discarded_tap_that_has_fallen_off_the_stack_does_not_come_back():
    table = on_phones()
    for colour in ["blue", "yellow"] * (MOST_STEPS // 2 + 1):
        table.pick("Ben", colour)
    tap_undo(table, "Ben")
    table.say("undo")
    assert (votes(table), len(table.parts.history.steps)) == ({"Ben": "yellow"}, MOST_STEPS + 1)


@pytest.mark.parametrize("aloud", [False, True])
def test_a_discarded_tap_never_counts_and_the_new_score_is_said(aloud):
    table = on_phones()
    vote(table, Cat="blue", Ann="blue", Ben="yellow")
    vote(table, Cat="yellow", Dev="blue")
    assert table.points == [1, 1]
    said = table.say("undo", "undo") if aloud else tap_undo(table, "Cat")
    assert ("Cat" in votes(table), table.view().round, table.points) == (False, 1, [0, 0])
    assert "Ann and Ben, 0; Cat and Dev, 0" in said


def test_reopening_a_round_warns_first_and_keeps_the_other_votes():
    table = after_round_one()
    assert table.view("Dev").undo.confirm.startswith("Reopen round 1? That takes back")
    tap_undo(table, "Dev")
    assert votes(table) == {"Ann": "blue", "Ben": "yellow", "Cat": "blue"}
    vote(table, Dev="yellow")
    assert table.points == [1, 1]


@pytest.mark.parametrize(("reply", "points"), [("yes", [0, 0]), ("no", [2, 0])])
def test_the_host_asks_for_a_device_that_has_not(reply, points):
    table = after_round_one()
    assert "Reopen round 1?" in table.send(Command("Dev", Control.UNDO))
    assert (table.points, table.ask("Ann", "undo")) == ([2, 0], None)
    table.pick("Dev", reply, kind="undo")
    assert table.points == points


def test_a_yes_that_comes_after_someone_has_voted_takes_nothing():
    table = after_round_one()
    table.send(Command("Dev", Control.UNDO))
    vote(table, Ann="yellow")
    assert "moved on" in table.pick("Dev", "yes", kind="undo")
    assert (table.points, votes(table)) == ([2, 0], {"Ann": "yellow"})


def test_of_two_guests_who_tap_together_one_counts():
    table = after_round_one()
    taps = [Command(name, Control.UNDO, undo=table.view(name).undo.id) for name in ("Dev", "Cat")]
    table.send(taps[0])
    for tap in taps:
        with pytest.raises(Refused, match="nothing was undone"):
            table.send(tap)
    assert set(votes(table)) == {"Ann", "Ben", "Cat"}


def test_an_undo_that_is_sent_twice_takes_back_one_of_two_like_moves():
    table = on_phones(settings=())
    for _ in range(2):
        table.send(Command("Ann", Control.MORE_TIME))
    tap = Command("Ann", Control.UNDO, undo=table.view("Ann").undo.id)
    table.send(tap)
    with pytest.raises(Refused):
        table.send(tap)
    assert table.view().seconds_left == 15 + 15


def test_an_earlier_state_that_is_damaged_only_limits_how_far_undo_goes():
    table = on_phones()
    vote(table, Ann="blue", Ben="blue")
    steps = table.parts.history.steps
    oldest = max(steps) - 2
    steps[oldest] = replace(steps[oldest], state=steps[oldest].state.but(showing=()))
    table.parts.history.rewind(steps)
    assert table.view("Ann").undo.id is None
    tap_undo(table, "Ben")
    assert votes(table) == {"Ann": "blue"}


def test_a_round_is_not_reopened_over_a_vote_in_the_next():
    table = after_round_one()
    vote(table, Ann="yellow")
    assert table.view("Dev").undo.label.startswith("Too late")
    assert "moved on" in tap_undo(table, "Dev")
    assert (table.points, votes(table)) == ([2, 0], {"Ann": "yellow"})


def test_another_guests_vote_or_undo_spoils_no_tap_that_is_on_its_way():
    table = on_phones()
    vote(table, Ann="blue")
    undo, ask = table.view("Ann").undo, table.ask("Cat")
    vote(table, Ben="blue")
    table.send(Command("Ann", Control.UNDO, undo=undo.id))
    table.send(Pick("Cat", ask.id, "yellow"))
    assert votes(table) == {"Ben": "blue", "Cat": "yellow"}


def test_an_undo_with_nothing_to_take_does_not_cut_off_the_reveal():
    table = Table("two-some", 6, microphone=True).join("Eve")
    table.speaker.hold = True
    table.say("hey host, repeat")
    reading = list(table.speaker.queue)
    tap_undo(table, "Eve")
    assert table.speaker.queue == reading != []


def test_a_score_that_an_undo_cuts_off_is_said_afresh():
    table = Table("two-some", microphone=True, settings=())
    table.say("ready", "different")
    table.speaker.hold = True
    table.say("same")
    table.send(Command("Ann", Control.MORE_TIME))
    table.speaker.hold = False
    assert "Ann and Ben, 2; Cat and Dev, 0" in table.say("hey host, undo")


def test_what_others_did_in_between_stands():
    table = on_phones(players=6, settings=())
    vote(table, Ann="blue", Ben="blue")
    table.send(Command("Cat", Control.MORE_TIME))
    table.say("play to five", "Eve is sitting out", "new player", "Gus", "no", "last round")
    left = table.view().seconds_left
    tap_undo(table, "Ann")
    state = table.state
    assert (state.votes, state.goal, state.away) == ({"Ben": "blue"}, 5, ("Eve",))
    assert (state.arrivals, table.view().seconds_left) == (("Gus",), left)
    assert state.last_round == state.round
    tap_undo(table, "Cat")
    assert (table.view().seconds_left, table.state.votes) == (15, {"Ben": "blue"})


def test_thinking_time_that_has_run_out_does_not_start_again():
    table = on_phones(settings=())
    vote(table, Ann="blue", Ben="blue")
    table.wait(20)
    tap_undo(table, "Ann")
    assert (table.view().step, table.view().seconds_left) == ("vote", None)


def test_a_skipped_card_is_for_whoever_skipped_it_to_bring_back():
    table = on_phones()
    board = table.board
    vote(table, Ann="blue")
    table.send(Command("Ben", Control.SKIP_CARD))
    assert table.view("Ann").undo.id is None
    tap_undo(table, "Ben")
    assert (table.board, votes(table)) == (board, {"Ann": "blue"})


def test_a_move_follows_a_new_name_and_outlives_a_power_cut():
    table = on_phones()
    vote(table, Ann="blue", Ben="blue")
    table.pick("Ann", "yellow")
    table.send(Rename("Ann", "Ann", "Anna"))
    table.restart()
    table.send(Presence(frozenset(table.state.table.names)))
    assert table.view("Anna").undo.label == "Undo: Anna picked yellow"
    tap_undo(table, "Anna")
    assert votes(table) == {"Ben": "blue"}


def test_a_newcomer_does_not_inherit_the_moves_of_a_leaver_of_the_same_name():
    table = on_phones()
    vote(table, Ann="blue")
    table.send(Command("Ann", Control.LEAVE))
    assert table.join("Ann").view("Ann").undo.label == "Nothing of yours to undo"


def test_a_leavers_vote_is_in_nobodys_way():
    table = on_phones(players=6)
    vote(table, Ann="blue", Eve="blue", Ben="blue")
    table.send(Command("Eve", Control.LEAVE))
    tap_undo(table, "Ann")
    assert table.state.votes == {"Ben": "blue"}


@pytest.mark.parametrize("undo", ["Ben", "Cat", "aloud"])
def test_a_trophy_given_on_a_phone_stays_secret(undo):
    table = on_phones("mixed-company", way="quick").play_until("trophy")
    table.pick("Ben", "Dev")
    assert table.view("Ben").undo.label == "Undo: Ben gave the Trophy to Dev"
    said = table.say("undo") if undo == "aloud" else tap_undo(table, undo)
    assert "Dev" not in said
    assert ("Ben" in table.view().waiting_for) == (undo != "Cat")


def test_one_ballot_vote_comes_back_from_under_everyone_elses():
    table = on_phones("mixed-company", 6, way="classic").play_until("ballot")
    table.pick("Ann", "yes:1")
    table.pick("Ann", "veto:2")
    for name in NAMES[1:6] * 3:
        table.pick(name)
    assert "eto" not in tap_undo(table, "Ann")
    assert (table.view().waiting_for, len(table.state.phase.votes)) == (("Ann",), 16)
    assert "Yes on 1." in table.view("Ann").note


def test_an_action_that_nobody_has_heard_of_goes_back_in_silence():
    table = on_phones("mixed-company", way="classic", microphone=True).play_until("talk")
    hand = table.view("Ann").hand
    table.pick("Ann", kind="action-card")
    table.pick("Ben", kind="action-card")
    assert (tap_undo(table, "Ann"), table.view("Ann").hand) == ("", hand)
    assert [action.by for action in table.state.phase.queue] == [1]


def test_a_step_is_not_reopened_over_an_action_that_waits_in_secret():
    table = on_phones("mixed-company", way="classic", microphone=True).play_until("talk")
    table.pick("Ann", kind="action-card")
    state = table.state
    with pytest.raises(Refused, match="nothing was undone"):
        tap_undo(table, "Ben")
    assert table.state == state


def after_a_verdict():
    table = Table("mixed-company")
    table.say("first", "hey host, action", "now", "Ann on Ben", "no")
    assert table.points == [0, -1, 0, 0]
    return table


def test_an_undone_verdict_is_a_sentence_with_the_score():
    said = after_a_verdict().say("hey host, undo")
    assert "heard “Ben didn't manage it”." in said
    assert "Ann, 0; Ben, 0; Cat, 0; Dev, 0." in said


def test_a_corrected_verdict_is_a_sentence_with_the_score():
    table = after_a_verdict()
    said = table.send(Heard(table.parts.modes.token, "earlier:0:yes", "he did"))
    assert ": Ben managed it." in said
    assert "Ann, 1; Ben, 0" in said


@pytest.mark.parametrize(
    "meanwhile",
    [
        ["Eve is sitting out"],
        ["Ann is sitting out"],
        ["skip the card"],
        ["more time", "play to five"],
        ["new player", "Gus", "no"],
        ["never again", "both"],
    ],
    ids=" ".join,
)
def test_a_correction_reaches_past_whatever_has_happened_since(meanwhile):
    def evening(first_answer):
        table = Table("two-some", 6, settings=())
        table.say("ready", first_answer, "same", "different", *meanwhile)
        return table

    table = evening("different")
    assert "Ann and Ben, 0" in table.say("No, Ann and Ben were the same")
    assert table.state.but(news=()) == evening("same").state.but(news=())


def test_a_correction_that_is_out_of_reach_says_why_and_undoes_nobody_elses_answer():
    table = Table("two-some").join("Ann", "Ben")
    vote(table, Ann="blue", Ben="yellow")
    table.say("same")
    said = table.say("No, Ann and Ben were the same")
    assert ("for Ann and Ben" in said, "this round" in said, table.points) == (True, True, [2, 0])


def test_a_result_given_out_of_turn_is_read_back_as_the_teams():
    table = Table("two-some", 6)
    assert "Cat and Dev were different" in table.say("Cat and Dev were different", "undo")
