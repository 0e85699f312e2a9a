"""What guests ask of the machine itself."""

import pytest

from host.core.errands import Errand
from host.session.ports import Notice
from tests.table import Table

ASKED = {
    "check the sound": Errand.CHECK_SOUND,
    "use another voice": Errand.CHANGE_VOICE,
    "turn on the hotspot": Errand.HOTSPOT,
    "what's the wifi password": Errand.HOTSPOT,
    "join our Wi-Fi": Errand.JOIN_WIFI,
}


def appliance():
    table, done = Table("two-some", rating="green"), []
    table.ports.errands.update({errand: lambda e=errand: done.append(e) for errand in Errand})
    return table, done


@pytest.mark.parametrize("said", ASKED)
def test_an_errand_is_run_once(said):
    table, done = appliance()
    table.say(f"hey host, {said}")
    assert done == [ASKED[said]]


@pytest.mark.parametrize("said", ASKED)
def test_a_host_without_the_errand_says_so(said):
    table = Table("two-some", rating="green")
    table.say(f"hey host, {said}")
    assert f"host.no_{ASKED[said]}" in table.parts.announcer.said


def test_it_shuts_down_only_after_a_yes_and_keeps_the_game():
    table, done = appliance()
    table.say("different", "same", "hey host, turn yourself off", "no")
    assert not done
    assert "off?" in table.say("hey host, turn yourself off")
    assert not table.say("yes") and done == [Errand.SHUT_DOWN]
    assert table.send(Notice("Goodbye.")) + table.wait(60) == "Goodbye."
    table.restart()
    assert not table.parts.modes.paused
    assert table.points == [2, 0] and table.view().winners is None


def test_a_notice_is_repeated_even_in_a_pause():
    table = Table("two-some", rating="green")
    table.say("pause")
    assert table.send(Notice("The password is plum.")) == "The password is plum."
    assert table.say("hey host, repeat") == "The password is plum."
    table.say("continue")
    assert "plum" not in table.say("repeat")


def test_the_music_goes_off_and_comes_back():
    table = Table("two-some", rating="green", microphone=True, settings=())
    table.say("no music")
    assert not table.speaker.ticking
    table.say("music back on")
    assert table.speaker.ticking


@pytest.mark.parametrize(
    "said", [["help", "help"], ["can we add our own cards"], ["only our cards"]]
)
def test_phones_are_offered_only_when_they_can_join(said):
    table = Table("two-some", rating="green")
    assert table.state.table.reach.phones_off
    reply = table.say(*said) + table.wait(600)
    assert "phone" not in reply and "room code" not in reply
    table.ports.invitation = lambda: ("10.0.0.1", "1234")
    assert "room code" in table.say(*said) and not table.state.table.reach.phones_off
