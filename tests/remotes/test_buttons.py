"""Runs each recipe of docs/buttons.md against a real host."""

import asyncio
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from unittest import mock

import gpiozero
import pytest
from gpiozero.pins.local import LocalPiFactory

from host.remotes.buttons import gpio, open_buttons
from host.remotes.buttons.keys import EV_KEY, INPUT_EVENT, KEY_CODES
from host.remotes.buttons.switch import Switch
from host.remotes.settings import ButtonSettings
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


def test_two_gamepads_alike_drive_their_own_seats(start, tmp_path):
    keys = '[["1:btn_south", "1:305"], ["2:BTN_SOUTH", "2:btn_east"], [307, 308], ["1", "2"]]'
    devices = f'["{tmp_path}/left*", "{tmp_path}/right*"]'
    flags = ("--set", f"buttons.keys={keys}", "--set", f"buttons.key_devices={devices}")
    party = start("two-some", *flags)
    for device, names in (("left", ["btn_south", "btn_west"]), ("right", ["btn_east", "2"])):
        os.mkfifo(tmp_path / device)
        (tmp_path / device).write_bytes(b"".join(map(keystroke, names)))
    assert first_scores(party) == [2, 0]
    assert [each["text"] for each in party.view()["reveals"]] == ["blue and yellow", "both yellow"]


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


def opened_with(settings, notice=pytest.fail):
    """The numbers of the pins that came to be watched."""

    async def open_and_close():
        with open_buttons(mock.Mock(), mock.Mock(), ButtonSettings(**settings), notice):
            pins = gpiozero.Device.pin_factory.pins if gpiozero.Device.pin_factory else {}
            return sorted(int(pin.name[4:]) for pin in pins)

    return asyncio.run(open_and_close())


@pytest.fixture
def pin_library(monkeypatch):
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    return partial(monkeypatch.setenv, "GPIOZERO_PIN_FACTORY")


@pytest.mark.parametrize(
    ("settings", "factory", "message", "working"),
    [
        ({"keys": [["a", "spcae"]], "gpio": [[17]]}, "mock", "Did you mean 'space'?", [17]),
        ({"keys": [["a"], ["KEY_A"]]}, "mock", "lists 'KEY_A' twice", []),
        ({"keys": [["btn_south"], [304]]}, "mock", "lists 304 twice", []),
        ({"keys": [["2:btn_south"]]}, "mock", "lists no device 2", []),
        ({"keys": [[768]]}, "mock", "unknown key, 768", []),
        ({"gpio": [[17], [17]]}, "mock", "lists 17 twice", []),
        ({"gpio": [[17, 99], [22]]}, "mock", "pin 99", [17, 22]),
        ({"gpio": [[17, 27]]}, "absent", "no GPIO pins were found", []),
    ],
)
def test_a_mistake_in_the_wiring_is_explained_and_the_other_buttons_work(
    pin_library, caplog, settings, factory, message, working
):
    pin_library(factory)
    said = []
    assert opened_with(settings, said.append) == working
    assert len(said) == 1 and "won't work" in said[0]
    [logged] = caplog.messages
    assert message in logged and "\n" not in logged


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({11: "gpio-brcmstb@107d508500", 12: None, 15: "pinctrl-rp1"}, 15),
    ],
    ids=["pi-4", "pi-5", "pi-5-renumbered"],
)
def test_the_header_is_found_by_its_label(monkeypatch, tmp_path, labels, header):
    """The real gpiozero on a fake lgpio. A chip with no label can't be opened."""

    def gpiochip_open(chip):
        if not labels.get(chip):
            raise PermissionError
        return chip

    lgpio = mock.MagicMock(error=PermissionError, gpiochip_open=gpiochip_open)
    lgpio.gpio_get_chip_info = lambda chip: [0, 54, f"gpiochip{chip}", labels[chip]]
    lgpio.gpio_get_mode.return_value = 0
    for chip in labels:
        (tmp_path / f"gpiochip{chip}").touch()
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _: 0xC04170)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with mock.patch.dict(sys.modules, lgpio=lgpio):
        opened_with({"gpio": [[17]]})
    assert {call.args[:2] for call in lgpio.gpio_claim_input.call_args_list} == {(header, 17)}


@pytest.mark.skipif(not KERNEL_HEADER.exists(), reason="needs: apt install linux-libc-dev")
def test_key_names_agree_with_the_kernel():
    pattern = r"#define (?:KEY_|(?=BTN_))(\w+)\s+(\d\w*)"
    defined = dict(re.findall(pattern, KERNEL_HEADER.read_text()))
    keys = {name: code for name, code in KEY_CODES.items() if not name.startswith("joy")}
    assert keys == {name: int(defined[name.upper()], 0) for name in keys}
