"""The appliance's spoken set-up, from the installed command."""

import json
import subprocess

import pytest

from rig.guest_voice import speak
from rig.room import Room
from rig.running import Host

pytestmark = pytest.mark.slow

WELCOME = "Hello! I'm your party host. This is our first time together"


def booted(room, folder, appliance="1"):
    env = room.env | {"PARTY_HOST_APPLIANCE": appliance}
    return Host(folder, "--no-web", "--set=speech.speed=1.5", env=env, stdin=subprocess.DEVNULL)


@pytest.mark.realtime(seconds=35)
def test_the_first_boot_checks_the_sound_by_talking_through_a_power_cut(tmp_path):
    answers = {"say_hello": "hello", "loud_enough": "louder", "and_now": "that's fine"}
    takes = {step: speak(words) for step, words in answers.items()}
    with Room(echo_db=-12) as room:
        with booted(room, tmp_path) as host:  # Leaving this kills it outright.
            assert host.next("say")["text"].startswith(WELCOME)
        with booted(room, tmp_path) as host:
            speaker = room.record_speaker()
            while (event := host.next("sound-check", "listen"))["event"] != "listen":
                room.play(takes[event["step"].removesuffix("_again")])
            said = host.said()
        assert speaker.stop().any()
        assert said.startswith(WELCOME) and "Hello to you too" in said and "all set" in said
        with booted(room, tmp_path) as host:
            assert not host.next("say")["text"].startswith(WELCOME)
    kept = json.loads((tmp_path / "data/kept-sound.json").read_text())
    assert kept["changes"]["volume"]["chosen"] == 8


@pytest.mark.realtime(seconds=2)
@pytest.mark.parametrize("appliance", ["1", ""])
def test_only_the_appliance_greets_its_owner_even_with_no_sound_device(tmp_path, appliance):
    with Room() as room:
        room.stop_server()
        with booted(room, tmp_path, appliance) as host:
            first = host.next("say")["text"]
            while appliance and "Plug a USB speaker" not in host.said():
                host.next("say")
            assert first.startswith(WELCOME) == bool(appliance) and first in host.output
    assert not (tmp_path / "data/kept-sound.json").exists()
