"""Runs each recipe of docs/buttons.md against a real host."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from host.remotes.buttons.key_codes import KEY_CODES
from host.remotes.buttons.keys import EV_KEY, INPUT_EVENT
from host.remotes.buttons.switch import Switch
from rig.running import play_command
from tests.remotes.party import CODE, eventually

RECIPES = Path(__file__).parents[2] / "docs" / "recipes"
MOCK_PINS = (sys.executable, "-m", "tests.remotes.mock_pins")
KERNEL_HEADER = Path("/usr/include/linux/input-event-codes.h")


def first_scores(party):
    return [score["points"] for score in party.host.next("scores")["scores"]]


def keystroke(name, values=(1, 2, 2, 0)):
    """As the kernel reports it: a scan code, the key and a sync, for each of down, held and up."""
    events = [((4, 4, 458756), (EV_KEY, KEY_CODES[name], value), (0, 0, 0)) for value in values]
    return b"".join(INPUT_EVENT.pack(0, 0, *event) for group in events for event in group)


def test_a_bouncing_contact_is_one_press():
    presses = []
    switch = Switch(lambda: presses.append(when))
    down = [(True, 0), (False, 0.002), (True, 0.004), (False, 0.01), (True, 0.02)]
    up = [(False, 0.5), (True, 0.503), (False, 0.506)]
    for closed, when in [*down, *up, (True, 0.6)]:
        switch.edge(closed, when)
    assert presses == [0, 0.6]


def test_the_gpio_recipe(start):
    party = start("two-some", "--config", RECIPES / "gpio.toml", prefix=MOCK_PINS)
    for pin in (17, 23, 25, 6):
        party.host.type(f"{pin} low high low high low high")
    assert first_scores(party) == [2, 0]
    assert [reveal["text"] for reveal in party.view()["reveals"]] == [
        "blue and yellow",
        "both yellow",
    ]


def test_the_encoder_recipe_with_the_encoder_plugged_in_late_and_twice(start, tmp_path):
    devices = ("--set", f"buttons.key_devices={tmp_path}/event*")
    party = start("two-some", "--config", RECIPES / "encoder.toml", *devices)
    for device, keys in (("event0", ("left", "x", "down")), ("event1", ("a", "q"))):
        os.mkfifo(tmp_path / device)
        with (tmp_path / device).open("wb") as encoder:
            encoder.write(b"".join(map(keystroke, keys)))
        (tmp_path / device).unlink()
    assert first_scores(party) == [2, 0]
    assert party.view()["waiting_for"] == ["Ann", "Ben", "Cat", "Dev"]


def test_a_seat_that_has_pressed_is_no_longer_called_by_voice(start, tmp_path):
    flags = ("--input", "keys", "--set", f"buttons.key_devices={tmp_path}/event0")
    thinking = ("--set", "two_some.think_seconds=86400")
    party = start("two-some", "--config", RECIPES / "encoder.toml", *flags, *thinking)
    os.mkfifo(tmp_path / "event0")
    (tmp_path / "event0").write_bytes(keystroke("left") + keystroke("down"))
    party.host.type("ready")
    eventually(lambda: party.events("listen")[-1]["ask"]["who"] == ["Cat", "Dev"])


def test_an_unreadable_device_is_reported_with_the_cure(start, tmp_path):
    (tmp_path / "event0").symlink_to("nowhere")
    devices = ("--set", f"buttons.key_devices={tmp_path}/event*")
    party = start("two-some", "--config", RECIPES / "encoder.toml", *devices)
    eventually(lambda: "'input' group" in party.host.output)


def test_the_wifi_button_recipe(party, tmp_path):
    def press(button):
        command = [
            sys.executable,
            RECIPES / "wifi_button.py",
            f"127.0.0.1:{party.port}",
            CODE,
            "Ann",
        ]
        env = os.environ | {"no_proxy": "*"}
        return subprocess.check_output(
            command, input=f"{button}\n", text=True, cwd=tmp_path, env=env
        )

    assert press(1) == "ok\n"
    party.power_cut()
    assert press(2) == "ok\n"
    assert "1 to 2" in press(3)
    for name in ("Ben", "Cat", "Dev"):
        party.claim(name).post("/press", button=1)
    assert first_scores(party) == [2, 0]


@pytest.mark.parametrize(
    ("setting", "factory", "message"),
    [
        ('buttons.keys=[["a", "spcae"]]', "mock", "Did you mean 'space'?"),
        ('buttons.keys=[["a"], ["KEY_A"]]', "mock", "lists 'KEY_A' twice"),
        ("buttons.gpio=[[17], [17]]", "mock", "lists 17 twice"),
        ("buttons.gpio=[[17, 99]]", "mock", "pin 99"),
        ("buttons.gpio=[[17]]", "absent", "no GPIO pins were found"),
    ],
)
def test_a_mistake_in_the_wiring_is_explained(tmp_path, setting, factory, message):
    command = play_command(
        tmp_path, "--input", "none", "--output", "text", "--no-web", "--set", setting
    )
    env = os.environ | {"GPIOZERO_PIN_FACTORY": factory}
    result = subprocess.run(command, capture_output=True, text=True, env=env, timeout=60)
    assert result.returncode == 2
    assert message in result.stderr and len(result.stderr.splitlines()) == 1


@pytest.mark.skipif(not KERNEL_HEADER.exists(), reason="needs: apt install linux-libc-dev")
def test_key_names_agree_with_the_kernel():
    defined = dict(re.findall(r"#define KEY_(\w+)\s+(\d+)\b", KERNEL_HEADER.read_text()))
    keys = {name: code for name, code in KEY_CODES.items() if not name.startswith("joy")}
    assert keys == {name: int(defined[name.upper()]) for name in keys}
