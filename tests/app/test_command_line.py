"""The installed command, as a user runs it."""

import json
import os
import signal
import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from rig.running import COMMAND, Host, free_port, play_command
from rig.warm import WarmHost

TYPED = ("--input", "keys", "--output", "text", "--set", "two_some.think_seconds=0")
FOUR = ("two-some", "--players", "Ann,Ben,Cat,Dev")
A_WIN = "different\nsame\n" * 5


def play(folder, *args, typed="", prefix=(), **options):
    command = [*prefix, *play_command(folder, *args)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, **options)


def test_a_piped_game_shows_captions_and_scores_and_writes_its_transcript(tmp_path):
    file = tmp_path / "t.jsonl"
    result = play(tmp_path, *FOUR, *TYPED, "--no-web", "--once", "--transcript", file, typed=A_WIN)
    assert (result.returncode, result.stderr) == (0, "")
    assert "After round 5: Ann & Ben 10 | Cat & Dev 0" in result.stdout
    events = [json.loads(line) for line in file.read_text().splitlines()]
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)
    assert all(event["text"] in result.stdout for event in events if event["event"] == "say")
    assert [event["round"] for event in events if event["event"] == "scores"] == [1, 2, 3, 4, 5]
    assert [e["phrase"] for e in events if e["event"] == "heard"] == A_WIN.split()
    assert events[-1]["winners"] == ["Ann", "Ben"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--children", "--rating", "pink"], "only green cards"),
        (["two-some", "--players", "Ann,ann"], "Duplicate name: ann"),
        (["two-some", "--players", "Ann,,Ben"], "name is empty"),
        (["two-some", "--players", ""], "name is empty"),
        (["two-some", "--players", "Ann"], "at least 2"),
        (["mixed-company", "--players", "Ann"], "at least 2"),
        (["two-some", "--players", ",".join("abcdefghijklm")], "12 at most"),
        (["chess"], "invalid choice"),
        (["--set", "speech.voyce=piper"], "speech.voice"),
        (["--port", "70000"], "web.port"),
        (["--code", "abc"], "digits"),
        (["--rating", "pink", "--set", "party.max_rating=green"], "max_rating"),
        (["--deck", "missing.txt"], "missing.txt"),
        (["--transcript", "/"], "transcript"),
        (["--data", __file__], "is a file"),
        (["--data", "~nobody-by-this-name/party"], "home folder"),
        (["--input", "voice", "--set", "speech.recogniser=vosk"], "models get vosk"),
    ],
)
def test_a_mistake_gets_a_short_message_and_status_2(tmp_path, args, cause):
    with WarmHost(tmp_path, *TYPED, *args) as host:
        host.process.stdin.close()
        assert host.process.wait(60) == 2
    assert cause in host.output
    assert len(host.output.splitlines()) <= 2


def test_a_deck_replaces_the_built_in_cards_and_one_too_small_is_refused(tmp_path):
    deck = tmp_path / "ours.txt"
    deck.write_text("".join(f"juggling {n} spoons\n" for n in range(6)))
    result = play(tmp_path, *FOUR, *TYPED, "--no-web", "--deck", deck, typed=A_WIN)
    assert sum(line.count("juggling") == 2 for line in result.stdout.splitlines()) >= 5
    result = play(tmp_path, "two-some", "--players", "Ann,Ben", *TYPED, "--deck", deck)
    assert (result.returncode, result.stdout) == (2, "")
    assert "needs 24 quirk cards, and the deck has 6" in result.stderr


def test_decks_in_the_data_folder_come_first_and_a_bad_one_is_named(tmp_path):
    decks = tmp_path / "data" / "decks"
    decks.mkdir(parents=True)
    (decks / "quirks.txt").write_text("".join(f"juggling {n} spoons\n" for n in range(4)))
    (decks / "bad.csv").write_text("text,rating\nIs it safe?,purple\n")
    result = play(tmp_path, *FOUR, *TYPED, "--no-web", "--seed", 1, typed=A_WIN)
    rounds = [line for line in result.stdout.splitlines() if "yellow:" in line.lower()]
    assert [line.count("juggling") for line in rounds] == [2, 2, 0, 0, 0]
    assert "bad.csv" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, "end of input"])
def test_it_stops_cleanly(tmp_path, stop):
    with Host(tmp_path, *FOUR, *TYPED, "--port", free_port()) as host:
        host.next("listen")
        host.process.send_signal(stop) if stop != "end of input" else host.process.stdin.close()
        assert host.process.wait(30) == 0
    assert "Traceback" not in host.output


@pytest.mark.slow
def test_with_no_sound_devices_it_says_which_are_missing_and_plays_by_keyboard(tmp_path):
    absent = ("--set", "speech.microphone=no such thing", "--set", "speech.speaker=no such thing")
    quick = ("--set", "two_some.think_seconds=0", "--no-web", "--once")
    result = play(tmp_path, *FOUR, *quick, *absent, typed=A_WIN)
    assert result.returncode == 0
    assert all(text in result.stdout for text in ("microphone", "speaker", "After round 5"))


def test_a_second_host_on_the_same_folder_is_refused(tmp_path):
    with Host(tmp_path, *FOUR, *TYPED, "--no-web") as host:
        host.next("listen")
        second = play(tmp_path, *FOUR, *TYPED, "--no-web")
    assert second.returncode == 2
    assert "already using" in second.stderr


@pytest.mark.slow
def test_it_keeps_the_systemd_watchdog_fed_with_no_terminal_and_no_devices(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0party-host-test-{os.getpid()}")
        systemd.settimeout(60)
        env = os.environ | {"NOTIFY_SOCKET": f"@party-host-test-{os.getpid()}"}
        absent = ("--set", "speech.microphone=no such thing", "--output", "text")
        with Host(tmp_path, "--no-web", *absent, env=env, stdin=subprocess.DEVNULL):
            assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1\nWATCHDOG=1"] * 2


def in_namespace(*flags):
    prefix = ["unshare", "--map-root-user", *flags]
    if subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("this machine doesn't let a test make its own namespaces")
    return prefix


@pytest.mark.slow
@pytest.mark.parametrize("disk", ["size=64k", "ro"])
def test_with_a_full_or_read_only_disk_it_warns_once_and_plays_on(tmp_path, disk):
    (tmp_path / "data").mkdir()
    mount = f'mount -t tmpfs -o {disk} tmpfs "$0" && exec "$@"'
    prefix = [*in_namespace("--mount"), "sh", "-c", mount, tmp_path / "data"]
    result = play(tmp_path, *FOUR, *TYPED, "--port", 0, "--once", typed=A_WIN, prefix=prefix)
    assert (result.returncode, result.stdout.count("disk")) == (0, 1)
    assert "After round 5" in result.stdout


def test_python_dash_m_is_the_same_command():
    result = subprocess.run(
        [sys.executable, "-m", "host", "--help"], capture_output=True, text=True
    )
    assert result.stdout.startswith("usage: party-host")


def test_it_gives_its_version():
    result = subprocess.run([COMMAND, "--version"], capture_output=True, text=True, check=True)
    assert result.stdout == f"party-host {version('party-host')}\n"
