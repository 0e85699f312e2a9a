"""Two seats on HTTP and two by voice."""

import time
from contextlib import ExitStack, suppress

import pytest

from rig.guest_voice import speak
from rig.room import Room
from tests.remotes.party import PATIENCE, eventually, next_move, usual_choice

THINKING = ("--set", "two_some.think_seconds=86400")


def play(party, phones, say, until):
    """Returns the asks that the host put aloud."""
    called, deadline = {}, time.monotonic() + 5 * PATIENCE
    with ExitStack() as streams:
        for phone in phones:
            streams.enter_context(phone.stream())
        while not party.events(until):
            assert time.monotonic() < deadline, party.host.output
            for phone in phones:
                if (ask := next_move(phone.view())) and ask["who"] == [phone.name]:
                    phone.choose(ask, usual_choice(phone.name, ask))
            for event in party.events("listen")[-1:]:
                if (ask := event["ask"])["id"] not in called and not party.events(until):
                    called[ask["id"]] = ask
                    say(ask)
            time.sleep(0.02)
    return list(called.values())


def typing(party):
    def say(ask):
        heard = len(party.events("heard"))
        first = ask["choices"][0]["phrases"][0]
        party.host.type("same" if ask["kind"] == "reveal" else first)
        while len(party.events("heard")) == heard:
            party.host.next("heard")

    return say


@pytest.mark.parametrize(
    ("on_phones", "called"),
    [(("Ann", "Ben"), {("Cat", "Dev")}), (("Ben", "Cat"), {("Ann",), ("Dev",)})],
)
def test_only_seats_without_a_device_are_called(start, on_phones, called):
    party = start("two-some", "--input", "keys", *THINKING)
    phones = [party.claim(name) for name in on_phones]
    asks = play(party, phones, typing(party), until="over")
    assert {tuple(ask["who"]) for ask in asks if ask["kind"] != "ready"} == called
    assert [score["points"] for score in party.view()["scores"]] == [10, 0]


def test_a_vote_on_a_phone_is_not_said_until_the_fingers_are_shown(start):
    party = start("two-some", "--input", "keys", *THINKING)
    ann, ben = party.claim("Ann"), party.claim("Ben")
    party.host.next("listen")
    before = len(party.events())
    for seat in (ann, ben):
        seat.post("/press", button=2)
    assert party.view()["reveals"] == []
    assert (
        "yellow" not in str([e for e in party.events()[before:] if e["event"] != "listen"]).lower()
    )
    party.host.type("ready")
    party.host.next("listen")
    party.host.type("different")
    assert [score["points"] for score in party.host.next("scores")["scores"]] == [0, 2]
    assert "yellow" in party.view()["reveals"][-1]["text"]


def test_classic_mixed_company_with_two_phones(start):
    party = start("mixed-company", "--way", "classic", "--input", "keys")
    phones = [party.claim("Ann"), party.claim("Ben")]
    asks = play(party, phones, typing(party), until="over")
    called_alone = {ask["who"][0] for ask in asks if len(ask["who"]) == 1}
    assert called_alone == {"Cat", "Dev"}
    assert [event["round"] for event in party.events("scores")] == [1, 2, 3]


@pytest.mark.realtime(seconds=30)
@pytest.mark.slow
def test_a_round_with_real_speech_in_the_virtual_room(start):
    words = {"ready": speak("ready"), "reveal": speak("same")}
    with Room() as room:
        aloud = ("--input=voice", "--output=speaker", "--set=party.brief=true")
        party = start("two-some", *aloud, "--set=speech.speed=1.5", *THINKING, env=room.env)
        phones = [party.claim("Ann"), party.claim("Ben")]

        def say(ask):
            for _ in range(5):  # As a guest would, if the host missed it.
                room.play(words[ask["kind"]])
                with suppress(TimeoutError):
                    party.host.next("heard", timeout=6)
                    break

        asks = play(party, phones, say, until="scores")
        party.kill()
    assert [ask["who"] for ask in asks if ask["kind"] == "reveal"] == [["Cat", "Dev"]]
    assert [score["points"] for score in party.events("scores")[0]["scores"]] == [2, 0]


@pytest.mark.slow
def test_a_seat_switches_to_voice_when_its_stream_drops_and_back_again(start):
    party = start("two-some", "--input", "keys")
    ann, *others = party.claim_all()
    with ann.stream() as views:
        next(views)
        for seat in others:
            seat.post("/press", button=1)
        assert party.view()["waiting_for"] == ["Ann"]
        assert party.events("listen")[-1]["ask"]["who"] != ["Ann"]
    eventually(lambda: party.events("listen")[-1]["ask"]["who"] == ["Ann"])
    party.host.type("yellow")
    assert [score["points"] for score in party.host.next("scores")["scores"]] == [2, 0]
    assert not ann.ask("colour")["optional"]
