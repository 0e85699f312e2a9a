"""Whole games on real sound streams: the installed command, played by speech alone."""

import subprocess
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import soundfile

from rig.guest import NAMES, WAKE, Guest, final_scores, started
from rig.guest_voice import speak
from rig.room import RATE, Room
from rig.running import Host
from rig.sealed import Seal
from tests.speech.rig import piper_models

pytestmark = pytest.mark.slow

CHATTER = Path(__file__).parents[3] / "shared" / "audio" / "chatter"
BRISKLY = ("--once", "--seed=1", "--set=party.brief=true", "--set=speech.speed=1.5")


@contextmanager
def sealed_party(folder, *args):
    """Yields a guest, and afterwards checks that the host never tried the network or left a trace.

    The game must be played to its end, since a clean exit is when a library would send its news.
    """
    seal = Seal(folder)
    with Room() as room:
        sealed = {"prefix": seal.prefix, "env": seal.env(room.variables)}
        args += (*BRISKLY, "--bind", "0.0.0.0")
        with Host(folder, *args, stdin=subprocess.DEVNULL, **sealed) as host:
            speaker = room.record_speaker()
            yield Guest(room, host)
        speaker.stop()
    assert speaker.sounds()
    assert "plain voice" not in host.output
    assert (seal.attempts(), seal.files_left()) == ([], [])


@pytest.mark.realtime(seconds=80)
def test_two_some_from_the_greeting_in_the_plain_voice_with_no_network(tmp_path):
    settings = ("speech.voice=pyttsx3", "two_some.think_seconds=0", "two_some.points_to_win=3")
    with sealed_party(tmp_path, *(f"--set={setting}" for setting in settings)) as guest:
        guest.set_up_two_some()
        for result in ("different", "same") * 2:
            guest.answer("reveal", result)
        assert final_scores(guest.host) == (list(NAMES[:2]), [4, 0])


@pytest.mark.realtime(seconds=55)
def test_a_short_mixed_company_in_pipers_voice_with_no_network(tmp_path):
    args = ("mixed-company", "--players", "Ann,Ben,Cat", "--way", "quick")
    # With so small a cache, it doesn't spend the party rendering lines for another day.
    settings = "speech.voice=piper", "speech.cache_megabytes=1", f"folders.models={piper_models()}"
    with sealed_party(tmp_path, *args, *(f"--set={setting}" for setting in settings)) as guest:
        guest.wait_for("talk")
        guest.interject("last round", "last-round")
        guest.wait_for("talk")
        guest.interject("move on", "move-on")
        for winner, owner in ("Penguin", "Ben"), ("Dolphin", "Cat"), ("Penguin", "Ben"):
            guest.answer("trophy-target", winner, owner)
        assert final_scores(guest.host) == (["Ben"], [0, 2, 1])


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
