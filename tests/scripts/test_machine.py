"""The root helper, on a pretend radio, and its installation under a scratch root."""

import re
import shutil
import stat

import pytest

from tests.fake_pi import HOME, FakePi

pytestmark = pytest.mark.slow

ODD = {"name": "Zoë's; $(id)\n[ipv4] \\", "security": "both", "password": ' a\\s "$HOME" #; '}


@pytest.fixture
def pi(tmp_path):
    return FakePi(tmp_path / "pi")


def join(pi, router=HOME, **changes):
    wanted = {"name": router["name"], "password": router.get("password", ""), "country": "GB"}
    return pi.ask("join", **wanted | changes).get("error")


def test_each_card_makes_a_password_of_its_own_and_keeps_it(pi, tmp_path):
    password = pi.ask("status")["hotspot"]["password"]
    assert re.fullmatch(r"\d{12}", password)
    pi.helper("ensure-hotspot")
    assert pi.ask("status")["hotspot"]["password"] == password
    assert FakePi(tmp_path / "other").ask("status")["hotspot"]["password"] != password
    pi.profiles[0].write_text("")
    pi.helper("ensure-hotspot")
    assert pi.ask("status")["hotspot"]


def test_a_name_and_a_password_stay_text_and_out_of_commands(pi):
    pi.set(routers=[HOME | {"weakness": 80}, ODD, HOME])
    assert [each["name"] for each in pi.ask("scan")["networks"]] == [ODD["name"], "Home"]
    assert join(pi, ODD) is None
    status = pi.ask("status")
    assert (status["mode"], status["name"], status["country"]) == ("wifi", ODD["name"], "GB")
    assert "Zo" not in pi.commands and "HOME" not in pi.commands
    assert {stat.S_IMODE(file.stat().st_mode) for file in pi.profiles} == {0o600}


def test_a_failed_join_goes_back_to_where_it_was_and_keeps_the_good_password(pi):
    assert join(pi, password="wrong horse") == "wrong_password"
    assert pi["up"] == "party-host" and len(pi.profiles) == 1
    assert join(pi) is None and join(pi) is None
    good, files = pi["up"], pi.profiles
    assert len(files) == 2
    assert join(pi, password="wrong horse") == "wrong_password"
    assert join(pi, name="Next door") == "not_found"
    assert (pi["up"], pi.profiles) == (good, files)


@pytest.mark.parametrize(
    ("security", "changes", "error"),
    [
        ("wpa3", {}, "wpa3_security"),
        ("office", {}, "other_security"),
        ("wpa2", {"password": ""}, "bad_password"),
        ("wpa2", {"password": "two\nlines=here"}, "bad_password"),
        ("wpa2", {"name": "é" * 17}, "bad_name"),
        ("wpa2", {"country": "XX"}, "bad_country"),
    ],
)
def test_what_cannot_work_is_refused_before_the_hotspot_goes(pi, security, changes, error):
    pi.set(routers=[HOME | {"security": security}])
    assert join(pi, **changes) == error
    assert " up " not in (pi.commands if (pi.root / "commands").exists() else "")


@pytest.mark.parametrize(
    "router",
    [HOME | {"security": "wpa3"}, HOME | {"hidden": True}, {"name": "Café", "security": "open"}],
)
def test_it_joins_other_kinds_of_network(pi, router):
    pi.set(routers=[router], sae=True)
    assert join(pi, router) is None


def test_an_empty_hotspot_gives_way_when_a_known_network_is_back(pi):
    join(pi)
    home = pi["up"]
    for routers, phones, expected in (
        ([ODD], 0, "party-host"),
        ([HOME], 1, "party-host"),
        ([HOME | {"password": "since changed"}], 0, "party-host"),
        ([HOME], 0, home),
    ):
        pi.set(up="party-host", routers=routers, phones=phones)
        (pi.root / "commands").write_text("")
        pi.ask("rejoin")
        assert pi["up"] == expected
        assert (" up " in pi.commands) == (routers != [ODD] and not phones)


def test_the_country_is_set_again_at_the_next_boot(pi):
    pi.set(radio=False, up=None)
    pi.ask("country", country="NZ")
    assert pi["radio"]
    pi.set(country="00")
    pi.helper("restore-country")
    assert pi["country"] == "NZ"


def test_it_does_nothing_but_its_few_requests(pi):
    for request in ({"do": "write"}, {"do": "hotspot", "name": "x"}, {"do": "country"}):
        assert pi.ask(**request) == {"error": "helper_failed"}
    assert not (pi.root / "commands").exists()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_it_is_installed_for_one_user_and_removed(checkout, run, tmp_path):
    def call(functions):
        script = (
            f'set -eu; DESTDIR="{tmp_path}" CHECKOUT=$PWD OWNER=daemon; privileged() {{ "$@"; }}; '
            "systemd_is_running() { false; }; . scripts/machine.sh; . scripts/hotspot.sh; "
        )
        run("bash", "-c", script + functions, cwd=checkout)

    call("install_machine; install_machine; install_hotspot_at_boot")
    units = tmp_path / "etc/systemd/system"
    socket = (units / "party-host-machine.socket").read_text()
    assert "SocketUser=daemon\nSocketMode=0600" in socket
    assert len(list(units.glob("*.wants/*"))) == 3
    assert not list(tmp_path.rglob("*.nmconnection")), "every card would share its password"
    files = units.glob("party-host*")
    verified = run(
        "systemd-analyze", "verify", f"--root={tmp_path}", "--recursive-errors=no", *files
    )
    assert "party-host" not in verified.stderr
    call("remove_machine")
    assert not list(tmp_path.rglob("*party-host*"))
