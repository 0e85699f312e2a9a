"""The sticker, and the address that it and the terminal give."""

import re
import socket
from xml.etree import ElementTree

import psutil
import pytest
import segno

from host.__main__ import main
from host.remotes.web.invitation import address_of
from host.store.folder import room_code
from tests.remotes.party import CODE, eventually


@pytest.fixture
def sticker(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.toml").touch()
    return lambda *args: main(["sticker", "--data", "data", "--config", "config.toml", *args])


def dark_modules(payload):
    matrix = segno.make_qr(payload, error="m").matrix
    return {(x, y) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark}


def test_the_sticker_holds_the_network_and_the_code_that_the_host_will_use(sticker, tmp_path):
    assert sticker("--address", "10.42.0.1", "--wifi", "Tom & <Jo>", "--password", "a;b") == 0
    picture = ElementTree.parse(tmp_path / "sticker.svg").getroot()
    code = room_code("", tmp_path / "data")
    assert {"Tom & <Jo>", "10.42.0.1:8080", f"Room code {code}"} <= set(picture.itertext())
    drawn = [
        {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)h1", path.get("d"))}
        for path in picture.findall(".//{*}path[@transform]")
    ]
    assert drawn == [
        dark_modules(r"WIFI:T:WPA;S:Tom & <Jo>;P:a\;b;;"),
        dark_modules(f"http://10.42.0.1:8080/?code={code}"),
    ]


@pytest.mark.parametrize(
    "args",
    [
        ["sticker.png"],
        ["no/such/folder.svg"],
        ["--address", "not an address"],
        ["--password", "secret"],
        ["--wifi", "n" * 33],
        ["--set", "web.port=0"],
    ],
)
def test_a_mistake_is_explained(sticker, args, capsys):
    assert sticker(*args) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_the_address_is_one_that_another_device_could_use():
    own = {each.address for nic in psutil.net_if_addrs().values() for each in nic}
    usable = (own - {"127.0.0.1"}) | {socket.gethostname().partition(".")[0] + ".local"}
    assert address_of("0.0.0.0", 80) in usable
    assert address_of("fd00::1", 8080) == "[fd00::1]:8080"


def test_the_terminal_shows_how_to_join(party):
    eventually(lambda: f"{party.url}/board?code={CODE}" in party.host.output)
    assert f"{party.url}/?code={CODE}" in party.host.output and "▄▄▄▄▄" in party.host.output
