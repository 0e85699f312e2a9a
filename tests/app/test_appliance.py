"""The errands for Wi-Fi and power, through the real root helper to a pretend radio."""

import asyncio
import re
from unittest import mock

import pytest

from host.app import appliance as module
from host.app.appliance import Appliance, dictate_password
from host.app.health import check_network
from host.app.helper import Helper, JoinRequest
from host.core.errands import Errand
from host.speech.spoken import spoken
from tests.fake_pi import HOME, FakePi

pytestmark = pytest.mark.slow

RIGHT = JoinRequest("Home", "GB", HOME["password"])


@pytest.fixture
def pi(tmp_path, monkeypatch):
    for wait in ("GOODBYE_SECONDS", "REPLY_SECONDS", "REJOIN_SECONDS"):
        monkeypatch.setattr(module, wait, 0)
    pi = FakePi(tmp_path / "pi")
    with pi.listen() as server:
        yield pi
        server.shutdown()


class Owner:
    def __init__(self, pi):
        self.ports = mock.Mock(errands={}, invitation=lambda: ("10.42.0.1:8080", "1234"))
        self._said = []
        helper = Helper(pi.env["PARTY_HOST_MACHINE"])
        self.appliance = Appliance(helper, self.ports, self._said.append, lambda _: None)
        self.appliance.has_panel = True

    def does(self, *actions):
        """Returns all that the host says about them."""

        async def act():
            for action in actions:
                self.ports.errands.get(action, action)()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        self._said.clear()
        asyncio.run(act())
        return " ".join(self._said)

    def joins(self, wanted):
        return self.does(lambda: self.appliance.join(wanted))


@pytest.mark.parametrize("missing", ["PARTY_HOST_APPLIANCE", "PARTY_HOST_MACHINE"])
def test_only_the_appliance_has_these_errands(monkeypatch, tmp_path, missing):
    monkeypatch.setenv("PARTY_HOST_APPLIANCE", "1")
    monkeypatch.setenv("PARTY_HOST_MACHINE", str(tmp_path / "socket"))
    monkeypatch.delenv(missing)
    ports = mock.Mock(errands={})
    assert Appliance.if_this_is_one(ports, print, print) is None and not ports.errands


def test_the_hotspot_turns_the_radio_on_and_dictates_this_cards_password(pi):
    pi.set(radio=False, up=None)
    said = Owner(pi).does(Errand.JOIN_WIFI)
    assert (pi["radio"], pi["up"]) == (True, "party-host")
    digits = re.search(r"no spaces\.(.*)Then open", said)[1]
    assert re.sub(r"\D", "", digits) == pi.ask("status")["hotspot"]["password"]
    assert "PartyHost" in said and "10 dot 42" in said and "Wi-Fi and power" in said


def test_a_password_with_letters_is_spelt():
    assert spoken(dictate_password("aB3#")) == (
        "The password has four characters. A for apple, capital B for banana, three, number sign."
    )


def test_phones_on_the_home_wifi_are_cut_off_only_at_a_second_asking(pi):
    owner = Owner(pi)
    assert "I'm on your Wi-Fi" in owner.joins(RIGHT)
    assert "say hotspot again" in owner.does(Errand.HOTSPOT) and pi["up"] != "party-host"
    assert "password" in owner.does(Errand.HOTSPOT) and pi["up"] == "party-host"


def test_a_wrong_password_brings_the_hotspot_back_and_says_so(pi, caplog):
    said = Owner(pi).joins(JoinRequest("Home", "GB", "wrong horse"))
    assert "didn't take the password. My hotspot is back" in said and pi["up"] == "party-host"
    assert "wrong_password" in caplog.text and not re.search("Home|horse", caplog.text + said)


def test_one_change_at_a_time(pi):
    owner = Owner(pi)
    assert "still changing" in owner.does(lambda: owner.appliance.join(RIGHT), Errand.HOTSPOT)
    assert pi["up"] != "party-host"


def test_the_country_and_wpa3_are_checked_with_their_cures(pi):
    def cures():
        checks = asyncio.run(check_network(Helper(pi.env["PARTY_HOST_MACHINE"])))
        return {check.name: check.cure for check in checks if check.status != "ok"}

    pi.set(radio=False, up=None, routers=[HOME | {"security": "wpa3"}])
    assert cures().keys() == {"wifi", "country", "wpa3"} and all(cures().values())
    assert "allow WPA2 as well" in Owner(pi).joins(RIGHT)
    pi.set(sae=True, up="party-host")
    assert cures() == {}


def test_it_tries_the_known_networks_again_unless_the_hotspot_was_just_asked_for(pi):
    async def wait_for_the_router(appliance):
        rejoining = asyncio.create_task(appliance.keep_rejoining())
        while pi["up"] == "party-host":
            await asyncio.sleep(0.02)
        rejoining.cancel()

    owner = Owner(pi)
    owner.joins(RIGHT)
    pi.set(up="party-host")
    asyncio.run(asyncio.wait_for(wait_for_the_router(owner.appliance), 60))

    pi.set(up="party-host")
    owner.does(Errand.HOTSPOT)
    with mock.patch.object(owner.appliance, "helper") as helper, pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(owner.appliance.keep_rejoining(), 0.05))
    helper.do.assert_not_called()


def test_it_says_goodbye_and_turns_off_or_says_that_it_cannot(pi):
    assert Owner(pi).does(Errand.SHUT_DOWN).startswith("Goodbye") and not pi["powered"]
    (pi.root / "socket").unlink()
    assert "fine to pull the plug" in Owner(pi).does(Errand.SHUT_DOWN)
    assert "can't reach" in Owner(pi).does(Errand.HOTSPOT)
