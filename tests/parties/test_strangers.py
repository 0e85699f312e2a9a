"""Guests who have read nothing play on real sound streams, and never say a bare keyword."""

from itertools import cycle

import pytest

from host.core.controls import CONTROL_MEANINGS
from rig.guest import NAMES, WAKE, Guest, final_scores, started
from rig.room import Room
from rig.running import free_port

pytestmark = pytest.mark.slow

QUICKLY = ("--set=two_some.think_seconds=0.5", "--set=mixed_company.round_seconds=0", "--seed", 1)


def keywords_said(guest):
    asks = (event["ask"] for event in guest.host.events("listen"))
    keywords = {p.lower() for ask in asks for c in ask["choices"] for p in c["phrases"]}
    said = {words.removeprefix(f"{WAKE}, ").lower() for words in guest.said}
    return said & (keywords | CONTROL_MEANINGS.keys())


@pytest.mark.long
@pytest.mark.realtime(seconds=220)
def test_two_some_from_the_greeting_to_the_winner(tmp_path):
    sentences = {
        "different": cycle(["we picked different ones", "we got one of each"]),
        "same": cycle(["we picked the same one", "we both chose the same"]),
    }
    with Room() as room, started(room, tmp_path, "--once", *QUICKLY, "--port", free_port()) as host:
        speaker, guest = room.record_speaker(), Guest(room, host)
        guest.set_up_two_some()
        guest.answer("reveal", "can we play to five", "5")
        points = [0, 0]
        for results in ["different different", "same different", *["different same"] * 2]:
            for result in results.split():
                guest.answer("reveal", next(sentences[result]), result)
            for team, result in enumerate(results.split()):
                points[team] += (result == "different") * (1 + ("same" in results))
        assert final_scores(host) == (list(NAMES[:2]), points)
        speaker.stop()
        assert sum(end - start for start, end in speaker.sounds()) > 40
    assert keywords_said(guest) == set()
    assert not list((tmp_path / "data").glob("names/*")), "name clips go when the party ends"


@pytest.mark.long
@pytest.mark.realtime(seconds=300)
def test_mixed_company_from_the_greeting_to_the_winner(tmp_path):
    _, second, third = names = NAMES[:3]
    with Room() as room, started(room, tmp_path, "--once", *QUICKLY, "--no-web") as host:
        guest = Guest(room, host)
        guest.answer("game", "can we do mixed company", "mixed-company")
        guest.answer("count", "there are three of us", "3")
        guest.introduce(names)
        guest.answer("roster", "yes, that's everyone", "yes")
        guest.answer("way", "let's do the quick one", "quick")
        guest.answer("rating", "the family ones please", "green")
        for _ in range(3):
            guest.wait_for("talk")
            guest.interject("I think we're done", "move-on")
            for winner in (second, third, second):
                guest.answer("trophy-target", f"I give it to {winner}", winner)
        assert final_scores(host) == ([second], [0, 6, 3])
    assert keywords_said(guest) == set()


@pytest.mark.long
@pytest.mark.realtime(seconds=230)
def test_four_give_their_names_swap_partners_award_a_trophy_and_come_back_as_regulars(tmp_path):
    samantha, victoria, jessica, oliver = NAMES
    flags = (*QUICKLY, "--no-web", "--set=party.brief=true")
    with Room() as room:
        with started(room, tmp_path, *flags) as host:
            guest = Guest(room, host)
            guest.set_up_two_some()
            guest.answer("reveal", f"{samantha} and {jessica} are a team", "teams")
            ask = guest.answer("reveal", "let's play mixed company instead", "mixed-company")
            assert ask["who"] == [samantha, jessica]
            guest.answer("way", "let's do the quick one", "quick")
            guest.wait_for("talk")
            guest.interject("I think we're done", "move-on")
            guest.answer("trophy-target", f"it has to be {oliver}", oliver)
            guest.answer("trophy-target", "that's enough for tonight", "stop")
            guest.answer("stop", "yes please", "yes")
            guest.wait_for("start")
        with started(room, tmp_path, "two-some", *flags) as host:
            guest = Guest(room, host)
            guest.answer("regulars", "yes")
            guest.answer("rating", "green")
            assert guest.answer("reveal", "same")["who"] == [samantha, jessica]
            assert guest.wait_for("reveal")["who"] == [victoria, oliver]
