"""Whole games on real sound streams: the installed command, played by speech alone."""

import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import psutil
import pytest
import soundfile

from rig.guest import WAKE, Guest, final_scores, started
from rig.guest_voice import speak
from rig.room import RATE, Room
from rig.running import Host
from rig.sealed import Seal
from tests.speech.rig import piper_models

pytestmark = pytest.mark.slow

CHATTER = Path(__file__).parents[3] / "shared" / "audio" / "chatter"


@pytest.mark.realtime(seconds=80)
@pytest.mark.parametrize("voice", ["pyttsx3", "piper"])
def test_a_party_by_voice_never_tries_the_network_or_leaves_a_trace(tmp_path, voice):
    args = (f"--set=speech.voice={voice}", "--set=party.brief=true", "--bind", "0.0.0.0")
    args += ("--set=two_some.think_seconds=0",)
    if voice == "piper":
        args += (f"--set=folders.models={piper_models()}",)
    seal = Seal(tmp_path)
    with Room() as room:
        sealed = {"prefix": seal.prefix, "env": seal.env(room.variables)}
        with Host(tmp_path, *args, stdin=subprocess.DEVNULL, **sealed) as host:
            speaker, guest = room.record_speaker(), Guest(room, host)
            guest.set_up_two_some()
            guest.answer("reveal", "different")
            guest.answer("reveal", "same")
            host.next("scores")
            # A clean exit, since that is when a library would send what it has gathered.
            [party_host] = psutil.Process(host.process.pid).children()
            party_host.terminate()
            assert host.process.wait(60) == 0, host.output
        speaker.stop()
    assert speaker.sounds()
    assert "plain voice" not in host.output
    assert (seal.attempts(), seal.files_left()) == ([], [])


@pytest.mark.realtime(seconds=90)
def test_a_short_mixed_company_by_voice_still_has_a_winner(tmp_path):
    args = ("mixed-company", "--players", "Ann,Ben,Cat", "--way", "quick", "--no-web", "--seed", 1)
    with Room() as room, started(room, tmp_path, "--once", *args, "--set=party.brief=true") as host:
        guest = Guest(room, host)
        guest.wait_for("talk")
        guest.interject("last round", "last-round")
        guest.wait_for("talk")
        guest.interject("move on", "move-on")
        for winner, owner in ("Penguin", "Ben"), ("Dolphin", "Cat"), ("Penguin", "Ben"):
            guest.answer("trophy-target", winner, owner)
        assert final_scores(host) == (["Ben"], [0, 2, 1])


@pytest.mark.long
@pytest.mark.realtime(seconds=300)
def test_mixed_company_by_voice_over_recorded_chatter(tmp_path):
    if not CHATTER.is_dir():
        pytest.skip("the recorded chatter is not beside this checkout")
    chatter = iter(sorted(CHATTER.glob("*.wav")))
    args = ("mixed-company", "--players", "Ann,Ben,Cat", "--way", "voice", "--no-web", "--seed", 1)
    short = ["round_seconds=19", "action_seconds=1", "lull_seconds=5"]
    args += (*(f"--set=mixed_company.{setting}" for setting in short), "--set=party.brief=true")
    trophies = {"Ann": "Penguin", "Ben": "Dolphin", "Cat": "Penguin"}
    owners = {"Penguin": "Ben", "Dolphin": "Cat", "Tiger": "Ann"}
    points = Counter(Tiger=-3, Penguin=-3, Dolphin=-3)  # Until they play an Action.
    for phrase in (f"{WAKE}, pause", f"{WAKE}, action", "resume"):
        speak(phrase)
    with Room() as room, started(room, tmp_path, "--once", *args) as host:
        guest = Guest(room, host)
        for number in (1, 2, 3):
            guest.answer("question", "second", "2")
            for target in "Penguin", "Dolphin", "Tiger":
                guest.answer("challenge-target", target, owners[target])
            guest.wait_for("talk")
            heard, said = len(host.events("heard")), len(host.events("say"))
            talk, _ = soundfile.read(next(chatter), dtype="float32")
            room.play(np.concatenate([talk[: 8 * RATE], np.zeros(RATE // 2)]))
            assert (len(host.events("heard")), len(host.events("say"))) == (heard, said)
            if number == 1:
                guest.interject("pause")
                host.next("say")
                room.play(np.zeros(5 * RATE))
                assert guest.say("resume") == "resume"
            if number == 2:
                guest.interject("action")
                guest.answer("action-player", "Tiger", "0")
                guest.answer("action-target", "Dolphin", "Cat")
                guest.answer("verdict", "yes")
                points["Tiger"] += 2  # One for the Action, and one fewer left unplayed.
            guest.answer("time-up", "move on", "move-on")
            guest.answer("failed", "nobody")
            points.update(["Tiger", "Penguin", "Dolphin"])
            for winner in trophies.values():
                guest.answer("trophy-target", winner, owners[winner])
                points[winner] += 1
        assert final_scores(host) == (["Ben"], list(points.values()))


@pytest.mark.long
@pytest.mark.realtime(seconds=100)
def test_a_game_finishes_by_voice_after_the_sound_server_restarts(tmp_path):
    """spatialaudio/python-sounddevice#47."""
    args = ("two-some", "--players", "Ann,Ben,Cat,Dev", "--no-web", "--set=party.brief=true")
    with (
        Room() as room,
        started(room, tmp_path, "--once", *args, "--set=two_some.think_seconds=0") as host,
    ):
        guest = Guest(room, host)
        for number in range(5):
            guest.answer("reveal", "different")
            if number == 1:
                room.stop_server()
                while "microphone" not in host.next("say")["text"]:
                    pass
                room.start_server()
                while not any(back in host.said() for back in ("voice back", "speaker is back")):
                    host.next("say")
                host.next("say")
                speaker = room.record_speaker()
            guest.answer("reveal", "same")
        assert final_scores(host) == (["Ann", "Ben"], [10, 0])
        speaker.stop()
        assert speaker.sounds()
