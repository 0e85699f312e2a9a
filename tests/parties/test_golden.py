"""Whole games as a guest would hear them. To rewrite the files: UPDATE_GOLDEN=1 pytest -k golden"""

import os
from pathlib import Path
from random import Random

import pytest

from tests.table import Table

GOLDEN = Path(__file__).parent / "golden"
REPORTS = (*["different"] * 3, "blue and yellow", "same", "both blue", "both yellow")


def two_some():
    table, rng = Table(None, 0, settings=(), microphone=True, seed=3), Random(11)
    table.say("two some", "four", "Ann", "Ben", "Cat", "Dev", "yes", "green")
    while not table.view().winners:
        while table.view().step != "reveal":
            table.wait(1)
        for _ in range(2):
            table.say(rng.choice([*["different"] * 4, "same", "same", "both blue"]))
    table.say("goodnight")
    return table


def mixed_company(way):
    table, rng = Table("mixed-company", way=way, microphone=True, seed=3), Random(2)
    table.join(*table.names if way == "classic" else ())
    for player, target in (("Ann", "Cat"), ("Ben", "Dev"), ("Dev", "Ann")):
        play_patiently(table, rng, lambda: table.prompt.conversation and not table.state.breaths)
        table.wait(45)
        if way == "voice" and player != "Ann":  # In the first round, the host has yet to say how.
            table.say(f"excuse me, host, {player} plays an action on {target}")
        elif way == "classic":
            table.pick(player, kind="action-card")
        play_patiently(table, rng, lambda: table.view().step == "time-up")
        table.say("move on")
    return play_patiently(table, rng, lambda: table.view().winners)


def play_patiently(table, rng, done):
    """Answers whatever is asked, and never hurries the host."""
    while not done():
        table.advance(rng) if table.view().waiting_for else table.wait(1)
    return table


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


def script(table):
    lines = {"say": "Host:  {text}", "heard": "Guest: {phrase}", "scores": ""}
    return "".join(
        f"{lines[e['event']].format(**e)}\n" for e in table.events if e["event"] in lines
    )


def check(name, table):
    golden = GOLDEN / f"{name}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(script(table))
    assert script(table) == golden.read_text()


@pytest.mark.parametrize("name", ["two-some", "classic", "voice", "quick"])
def test_golden_transcript(name):
    check(name, two_some() if name == "two-some" else mixed_company(name))


def test_golden_first_evening_and_return_visit(tmp_path):
    for name, evening in (("first-evening", first_evening), ("return-visit", return_visit)):
        table = evening(tmp_path)
        table.close()
        check(name, table)
