"""A script that knows only the transcript and the rule about first choices, as 844075a had them."""

import pytest

from rig.running import Host

QUICK = ("two_some.think_seconds=0", "mixed_company.round_seconds=1")


@pytest.mark.parametrize("game", ["two some", "mixed company"])
def test_answering_each_ask_with_its_first_phrase_plays_from_the_greeting_to_the_end(
    tmp_path, game
):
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
