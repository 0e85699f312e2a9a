"""A fault in a game costs one move, never the party. Only these tests have the safety net on."""

import logging

import pytest

from host.core.errors import Refused
from host.core.lines import Line
from host.core.moves import Answer, Reached, TimeUp
from host.games.two_some.game import TwoSome
from host.games.two_some.settings import TwoSomeSettings
from tests.table import Table


class Faulty(TwoSome):
    """Fails in one place, whenever the result is "same"."""

    def __init__(self, where):
        super().__init__(TwoSomeSettings(think_seconds=6 if where is TimeUp else 0))
        self.where, self.spoilt = where, []

    def apply(self, state, move):
        after = super().apply(state, move)
        if isinstance(self.where, type) and isinstance(move, self.where):
            raise RuntimeError("no such move")
        if isinstance(move, Answer) and move.choice in ("same", "yellow"):
            if self.where == "apply":
                raise RuntimeError("no such answer")
            if self.where == "wording":
                return after.saying(Line("two_some.no_such_line"))
            self.spoilt.append(after)
        return after

    def prompt(self, state):
        if self.where == "prompt" and any(state is spoilt for spoilt in self.spoilt):
            raise RuntimeError("no such prompt")
        return super().prompt(state)


def faulty(where, **options):
    return Table("two-some", others=[Faulty(where)], safety_net=True, **options)


def apologised(said):
    return "went wrong" in said or "snag" in said


@pytest.mark.parametrize("where", ["apply", "prompt", "wording"])
def test_a_spoken_move_that_fails_is_lost_and_nothing_else(where, caplog):
    table = faulty(where)
    table.say("different")
    state = table.state
    with caplog.at_level(logging.ERROR):
        assert apologised(table.say("same"))
    assert caplog.records[0].exc_info
    assert (table.state, table.listening["who"]) == (state, ("Cat", "Dev"))
    table.restart()
    table.say("different")
    assert table.points == [1, 1]


@pytest.mark.parametrize("where", ["apply", "prompt", "wording"])
def test_a_request_that_fails_gets_a_clear_error_and_may_be_tried_again(where):
    table = faulty(where, voice=False).join("Ann")
    for _ in range(2):
        with pytest.raises(Refused, match="didn't count") as refused:
            table.pick("Ann", "yellow")
    assert refused.value.code == "game_fault"
    table.pick("Ann", "blue")
    assert table.ask("Ann").chosen == "blue"


def test_a_fault_in_looking_ahead_is_told_once_and_the_game_goes_on():
    table = faulty("apply", microphone=True)
    table.say(*["different"] * 4)
    apologies = [e for e in table.reported("say") if apologised(e["text"])]
    assert (len(apologies), table.points) == (1, [2, 2])


def test_a_timer_or_a_change_of_devices_that_fails_is_not_tried_for_ever():
    table = faulty(TimeUp)
    assert sum(map(apologised, table.wait(600).split(". "))) == 1
    table.say("ready", "different", "same")
    assert table.points == [2, 0]
    assert apologised(faulty(Reached).join("Ann").said())


def test_with_the_net_off_a_fault_is_raised():
    table = Table("two-some", others=[Faulty("apply")])
    with pytest.raises(RuntimeError):
        table.say("same")
