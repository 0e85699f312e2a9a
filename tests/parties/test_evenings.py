"""A first evening and a return visit, as the guests would hear them. See test_golden.py."""

import os
from random import Random

from tests.parties.test_golden import GOLDEN, script
from tests.table import Table

REPORTS = (*["different"] * 3, "blue and yellow", "same", "both blue", "both yellow")


def play_out(table, rng):
    while table.view().winners is None:
        if table.view().step == "reveal":
            table.say(rng.choice(REPORTS))
        else:
            table.wait(1)


def first_evening(data):
    table, rng = Table(None, 0, settings=(), microphone=True, seed=5, data=data), Random(4)
    table.say("which is better for four", "two some", "four of us")
    table.say("I'm Priya", "Jo", "Tom", "Sam", "Priya and Tom are a team", "yes", "green")
    table.say("what was yellow", "play to seven", "ready", "blue", "different", "same")
    play_out(table, rng)
    table.say("goodnight")
    return table


def return_visit(data):
    table, rng = Table(None, 0, settings=(), microphone=True, seed=6, data=data), Random(9)
    table.say("yes", "two some", "blue", "yes", "play to five")
    table.say("Sam is sitting out", "wait", "Sam is back")
    play_out(table, rng)
    table.say("shuffle the teams")
    play_out(table, rng)
    table.say("goodnight")
    return table


def test_golden_first_evening_and_return_visit(tmp_path):
    for name, evening in (("first-evening", first_evening), ("return-visit", return_visit)):
        table, golden = evening(tmp_path), GOLDEN / f"{name}.txt"
        table.close()
        if os.environ.get("UPDATE_GOLDEN"):
            golden.write_text(script(table))
        assert script(table) == golden.read_text()
