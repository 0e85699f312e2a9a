"""A request for more time finds a clock whenever there is one."""

import pytest

from host.core import kit
from host.testing import Driver
from tests.games.sketch import line, sketch
from tests.table import TO_THE_TALK


def timed(*timers):
    def step(state):
        if state.moves:
            return kit.Prompt(key="over", step="over", winners=state.table.names)
        return kit.Prompt(key="go", step="go", lines=(line("go"),), timers=timers)

    return step


def test_a_timer_that_sets_no_more_gains_half_its_length():
    table = Driver("sketch", others=[sketch(timed(kit.Timer("turn", "", 45)))])
    assert "23 seconds" in table.say("more time")
    table.say("another ten seconds")
    assert table.view().seconds_left == 78
    table.say("undo", "undo")
    assert table.view().seconds_left == 45


def test_a_timer_that_outlives_its_end_is_a_fault_and_no_endless_loop():
    game = sketch(timed(kit.Timer("turn", "", 45)), time_up=lambda state, name: state)
    with pytest.raises(ValueError, match="'turn' ended, and time_up left it running"):
        Driver("sketch", others=[game]).wait(45)
    table = Driver("sketch", others=[game], safety_net=True)
    assert table.wait(45)
    assert table.session.next_deadline is None


def in_an_action(**options):
    table = Driver("mixed-company", way="voice", **options)
    table.say(*TO_THE_TALK)
    table.wait(20)
    left = table.view().seconds_left
    table.say("hey host, action")
    while table.view().step != "action":
        left = table.view().seconds_left - (table.session.next_deadline - table.now)
        table.wait(table.session.next_deadline - table.now)
    table.say("Ann", "Ben")
    return table, left


@pytest.mark.parametrize("microphone", [False, True])
@pytest.mark.parametrize(("undo", "gained"), [((), 120), (("hey host, undo",), 0)])
def test_during_an_action_it_goes_to_the_round(microphone, undo, gained):
    table, left = in_an_action(microphone=microphone)
    assert "2 minutes" in table.say("hey host, more time")
    table.say(*undo)
    assert table.view().step == "action"
    assert table.play_until("talk").view().seconds_left == pytest.approx(left + gained)


def test_it_gives_the_performer_their_time_again():
    table, _ = in_an_action(microphone=True)
    (performance,) = table.prompt.timers
    table.wait(performance.lull_after - 1)
    table.say("hey host, more time")
    assert table.wait(performance.lull_after - 1) == ""
    assert table.wait(2)
