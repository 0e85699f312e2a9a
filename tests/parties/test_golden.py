"""Whole games as a guest would hear them. To rewrite the files: UPDATE_GOLDEN=1 pytest -k golden"""

import os
from pathlib import Path
from random import Random

import pytest

from tests.table import Table

GOLDEN = Path(__file__).parent / "golden"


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
        table.play_until("talk", rng)
        if way == "voice":
            table.say(f"excuse me, host, {player} plays an action on {target}")
            table.wait(12)
        elif way == "classic":
            table.pick(player, kind="action-card")
            table.wait(2)
        table.play_until("talk", rng).wait(360)
        table.say("move on")
    return table.play_until(rng=rng)


def script(table):
    lines = {"say": "Host:  {text}", "heard": "Guest: {phrase}", "scores": ""}
    return "".join(
        f"{lines[e['event']].format(**e)}\n" for e in table.events if e["event"] in lines
    )


@pytest.mark.parametrize("name", ["two-some", "classic", "voice", "quick"])
def test_golden_transcript(name):
    played = script(two_some() if name == "two-some" else mixed_company(name))
    if os.environ.get("UPDATE_GOLDEN"):
        (GOLDEN / f"{name}.txt").write_text(played)
    assert played == (GOLDEN / f"{name}.txt").read_text()
