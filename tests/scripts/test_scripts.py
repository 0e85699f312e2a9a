"""The README's commands, run for real in a copy of the project."""

import configparser
import json
import os
import socket

import pytest

# Filling the copy's .venv is slow, so the tests that need it share a worker.
SAME_VENV = pytest.mark.xdist_group("venv")


@pytest.fixture
def offline():
    """An environment in which every download goes to a local port that refuses it."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        kept = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}
        yield {**kept, "http_proxy": proxy, "https_proxy": proxy, "PIP_RETRIES": "0"}


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PIP_COMPILE", "0")  # Most of what it would compile is never imported.


def test_shellcheck(checkout, run):
    files = (path for path in (checkout / "scripts").rglob("*") if path.is_file())
    scripts = [path for path in files if path.read_bytes().startswith((b"#!/bin/", b"# shellch"))]
    assert checkout / "scripts/image/customise" in scripts
    run("shellcheck", "--external-sources", *scripts, cwd=checkout)


def test_the_service_needs_no_login_or_network_and_never_gives_up(checkout, run):
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read_string(run(checkout / "scripts/install-appliance", "--print-unit").stdout)
    service = unit["Service"]
    assert unit["Install"]["WantedBy"] == "multi-user.target"
    assert "network" not in unit["Unit"]["After"]
    assert (service["Restart"], unit["Unit"]["StartLimitIntervalSec"]) == ("always", "0")
    assert service["ExecStopPost"].endswith('/scripts/say-fault"')
    assert service["RuntimeDirectoryPreserve"] == "restart"
    assert service["Type"] == "notify"
    assert service.getint("WatchdogSec") > 0
    assert "audio" in service["SupplementaryGroups"].split()


def test_an_unknown_flag_installs_nothing(checkout, run, tmp_path):
    env = {**os.environ, "DESTDIR": str(tmp_path)}
    assert (
        "Usage" in run(checkout / "scripts/install-appliance", "--udno", env=env, status=2).stderr
    )
    assert not (tmp_path / "etc").exists()


@pytest.mark.slow
@SAME_VENV
def test_start_sets_up_once_and_then_needs_no_network(checkout, run, tmp_path, offline):
    (tmp_path / "quirks.txt").write_text("napping")
    command = (checkout / "scripts/start", "deck", "check", "quirks.txt", "--json")
    expected = json.loads(run(*command, cwd=tmp_path).stdout)
    [card] = expected["cards"]
    assert (card["type"], card["text"], card["rating"]) == ("quirk", "napping", "green")
    again = run(*command, cwd=tmp_path, env=offline)
    assert json.loads(again.stdout) == expected
    assert "Installing" not in again.stderr


@pytest.mark.slow
@SAME_VENV
def test_with_no_network_the_first_party_goes_on_and_the_second_does_not_try(
    checkout, run, offline
):
    start = checkout / "scripts/start"
    run(start, "--help")
    (checkout / ".venv/.done-voice").unlink(missing_ok=True)
    assert "voice" not in run(start, "play", "--help", env=offline).stderr
    # Too few players, so that the host gets as far as its own checks and no further.
    command = (start, "play", "mixed-company", "--players", "Ann")
    first, second = (run(*command, env=offline, status=2) for _ in range(2))
    assert "scripts/start models get voice" in first.stderr and "Too few" in first.stderr
    assert first.stdout == ""
    assert "voice" not in second.stderr


@pytest.mark.slow
@SAME_VENV
def test_a_pull_that_cannot_be_installed_still_starts(checkout, run, offline):
    run(checkout / "scripts/start", "--help")
    stamp = checkout / ".venv/.done-host"
    current = stamp.read_text()
    stamp.write_text("an older pyproject.toml")
    try:
        result = run(checkout / "scripts/start", "--help", env=offline)
    finally:
        stamp.write_text(current)
    assert "already installed" in result.stderr and "usage" in result.stdout


@pytest.mark.slow
@SAME_VENV
def test_the_appliance_installs_twice_and_is_undone(checkout, run, tmp_path, offline):
    script, root = checkout / "scripts/install-appliance", tmp_path / "root"
    unit = root / "etc/systemd/system/party-host.service"
    state = ("systemctl", f"--root={root}", "is-enabled", unit.name)
    deck = tmp_path / "data/party-host/decks/quirks.txt"
    deck.parent.mkdir(parents=True)
    deck.write_text("napping")
    # The packages come first, so that only the voice is left to fail offline.
    run("bash", "-c", ". scripts/setup.sh && need_host gpio", cwd=checkout)
    env = {**offline, "DESTDIR": str(root)}

    assert "Warning: the host will use its plain voice" in run(script, env=env).stderr
    first = unit.read_text()
    run(script, env=env)
    assert unit.read_text() == first
    assert run(*state).stdout == "enabled\n"
    # It exits with 0 after a misspelt key, so anything that it says about this unit is a fault.
    assert unit.name not in run("systemd-analyze", "verify", unit).stderr

    run(script, "--undo", env=env)
    run(script, "--undo", env=env)
    assert list(root.rglob("party-host*")) == []
    assert deck.read_text() == "napping"
