import json
import socket
import subprocess
import sys

import numpy as np
import pytest

from host.speech.doctor.checkup import judge_microphone
from rig.room import RATE, Room


def doctor(room, tmp_path, *flags):
    settings = ["--set", f"folders.models={tmp_path}", "--set", "web.bind=127.0.0.1"]
    command = [sys.executable, "-m", "host", "doctor", *settings, *map(str, flags)]
    return subprocess.run(command, env=room.env, capture_output=True, text=True)


@pytest.mark.realtime(seconds=20)
@pytest.mark.slow
def test_a_healthy_room_passes_with_figures(tmp_path):
    with Room(echo_db=-12, delay_ms=200) as room:
        speaker = room.record_speaker()
        room.play(np.random.default_rng(0).normal(0, 0.003, 90 * RATE), wait=False)
        result = doctor(room, tmp_path, "--json", "--data", tmp_path, "--port", 0)
        assert speaker.stop().any()
    report = json.loads(result.stdout)
    figures = {check["name"]: check["figures"] for check in report["checks"]}
    assert (result.returncode, report["ok"], result.stderr) == (0, True, "")
    timed, devices = ["voice", "recogniser", "reply"], ["speaker", "mixer", "microphone", "echo"]
    assert list(figures) == ["data", "port", *timed, *devices]
    assert 0.1 < figures["reply"]["gap_seconds"] < figures["reply"]["unrendered_gap_seconds"]
    assert figures["microphone"]["noise_dbfs"] == pytest.approx(-51, abs=3)
    assert 0.2 < figures["echo"]["delay_seconds"] < 1
    assert figures["recogniser"]["recognition_seconds"] > 0 < figures["voice"]["seconds_per_second"]


@pytest.mark.slow
def test_each_failure_comes_with_its_cure(tmp_path):
    (tmp_path / "file").touch()
    with Room() as room, socket.create_server(("127.0.0.1", 0)) as taken:
        room.stop_server()
        flags = ["--data", tmp_path / "file/data", "--port", taken.getsockname()[1]]
        flags += ["--set", "speech.voice=piper", "--set", "speech.recogniser=vosk"]
        plain, report = doctor(room, tmp_path, *flags), doctor(room, tmp_path, "--json", *flags)
    checks = json.loads(report.stdout)["checks"]
    assert plain.returncode == report.returncode == 1
    assert [check["status"] for check in checks] == ["fail"] * 6
    assert all(check["cure"] and check["cure"] in plain.stdout for check in checks)
    assert "Traceback" not in plain.stderr


@pytest.mark.parametrize(
    ("noise", "voice", "advice"),
    [(0, 0, "Unmute"), (1e-4, 5e-4, "closer"), (1e-3, 2, "clips"), (0.1, 0.2, "noisy")],
)
def test_a_poor_microphone_gets_advice(noise, voice, advice):
    spread = np.repeat([noise, voice], RATE)
    check = judge_microphone("", np.random.default_rng(0).normal(0, spread).clip(-1, 1))
    assert check.status == "warn" and advice in check.cure
