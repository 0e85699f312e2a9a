"""Scripts that were written for a release get the scores that the release gave them."""

import tomllib
from pathlib import Path

import pytest

from rig.running import Host
from rig.warm import WarmHost
from tests.table import Table

PIPED = {
    f"{file.stem}: {name}": script
    for file in sorted((Path(__file__).parent / "scripts").glob("*.toml"))
    for name, script in tomllib.loads(file.read_text()).items()
}
QUICK = ("two_some.think_seconds=0", "mixed_company.round_seconds=1")


def piped(folder, script):
    flags = ("--input=keys", "--output=text", "--no-web", "--seed=1", *script["flags"].split())
    with WarmHost(folder, *flags) as host:
        host.process.stdin.write("".join(f"{line}\n" for line in script["lines"]))
        host.process.stdin.close()
        assert host.process.wait() == 0, host.output
    return [
        ("over: " if event["event"] == "over" else f"round {event['round']}: ")
        + ", ".join(f"{' & '.join(each['who'])} {each['points']}" for each in event["scores"])
        for event in host.events()
        if event["event"] in ("scores", "over")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", PIPED)
def test_fixed_lines_get_the_scores_that_the_release_gave(tmp_path, name):
    assert piped(tmp_path, PIPED[name]) == PIPED[name]["scores"]


def test_fixed_lines_work_again_once_the_host_has_regulars_to_offer(tmp_path):
    script = PIPED["844075a: Two Some to the end, and a rematch"]
    script = {"flags": "--once", "lines": script["lines"][:-4], "scores": script["scores"][:-1]}
    assert piped(tmp_path, script) == piped(tmp_path, script) == script["scores"]


def test_a_default_is_never_bolder_cards_and_talk_takes_none():
    table = Table("two-some", 0)
    table.say("four", "Ann, Ben, Cat and Dev", "what a lovely kitchen")
    assert table.listening["kind"] == "roster"
    table.say("pink", "same")
    assert table.listening["kind"] == "confirm_rating"


@pytest.mark.parametrize("game", ["two some", "mixed company"])
def test_answering_each_ask_with_its_first_phrase_plays_from_the_greeting_to_the_end(
    tmp_path, game
):
    """It knows only the transcript and the rule about first choices, as 844075a had them."""
    known = {"game": [game], "count": ["four"], "name": ["Ann", "Ben", "Cat", "Dev"]}
    known["reveal"] = ["different", "same"] * 5  # Nobody wins Two Some on "same" alone.
    flags = ("--input=keys", "--output=text", "--no-web", "--once", "--seed=1")
    answered = set()
    with Host(tmp_path, *flags, *(f"--set={setting}" for setting in QUICK)) as host:
        while (event := host.next("listen", "over"))["event"] == "listen":
            ask = event["ask"]
            if not ask["optional"] and ask["id"] not in answered:
                answered.add(ask["id"])
                own = known.get(ask["kind"])
                host.type(own.pop(0) if own is not None else ask["choices"][0]["phrases"][0])
    seated = sorted(name for score in event["scores"] for name in score["who"])
    assert seated == ["Ann", "Ben", "Cat", "Dev"]
