"""The hotspot, updates and spoken faults, with stand-ins for the speaker and the slow installs."""

import configparser
import os
import shutil
import stat
import sys
import wave

import pytest

from host.__main__ import main
from rig.running import play_command

HOTSPOT = "etc/NetworkManager/system-connections/party-host.nmconnection"
FIRMWARE = "cyfmac43455-sdio.bin"


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a shell script on the path, in place of a program."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")

    def stand_in(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return stand_in


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("DESTDIR", str(tmp_path / "root"))
    return tmp_path / "root"


@pytest.fixture
def installer(checkout, tmp_path, root, stand_in):
    """The real script, but its libraries install only if the file `installable` exists."""
    stand_in("apt-cache", "exit 100")
    project = tmp_path / "project"
    shutil.copytree(checkout / "scripts", project / "scripts")
    (project / "installable").touch()
    with (project / "scripts/setup.sh").open("a") as setup:
        setup.write('need_host() { [ -e "$CHECKOUT/installable" ] || fail "pip failed."; }\n')
        setup.write("try_human_voice() { :; }\n")
    return project / "scripts/install-appliance"


def hotspot_in(root):
    profile = configparser.ConfigParser(interpolation=None)
    profile.read_string((root / HOTSPOT).read_text())
    return profile


def test_the_hotspot_takes_a_full_table_keeps_its_password_and_is_undone(installer, run, root):
    for folder in ("lib/firmware", "etc/alternatives", "var/lib/dpkg/alternatives", "var/log"):
        (root / folder).mkdir(parents=True)
    for kind, priority in (("standard", "50"), ("minimal", "10")):
        (root / f"lib/firmware/{kind}.bin").touch()
        choice = (f"/lib/firmware/{FIRMWARE}", FIRMWARE, f"/lib/firmware/{kind}.bin", priority)
        run("update-alternatives", "--root", root, "--install", *choice)
    firmware = root / "etc/alternatives" / FIRMWARE

    said = run(installer, "--hotspot").stderr
    security = hotspot_in(root)["wifi-security"]
    assert (security["key-mgmt"], security["pmf"]) == ("wpa-psk", "1")
    assert len(security["psk"]) >= 8 and security["psk"] in said
    assert stat.S_IMODE((root / HOTSPOT).stat().st_mode) == 0o600
    assert firmware.readlink().stem == "minimal" and "19 phones" in said
    run(installer, "--hotspot")
    assert hotspot_in(root)["wifi-security"]["psk"] == security["psk"]

    run(installer, "--undo")
    assert list(root.rglob("party-host*")) == []
    assert firmware.readlink().stem == "standard"


def test_a_chosen_password_is_only_text(installer, run, root, monkeypatch):
    monkeypatch.setenv("HOTSPOT_PASSWORD", "Ann's $HOME #1; `id`")
    assert "only 7 phones" in run(installer, "--hotspot").stderr
    assert hotspot_in(root)["wifi-security"]["psk"] == "Ann's $HOME #1; `id`"


@pytest.mark.parametrize("password", ["short", "x" * 64, "two\nlines here", "café au lait"])
def test_a_password_that_wifi_refuses_changes_nothing(installer, run, root, monkeypatch, password):
    monkeypatch.setenv("HOTSPOT_PASSWORD", password)
    assert "8 to 63" in run(installer, "--hotspot", status=2).stderr
    assert not root.exists()


def test_an_update_is_kept_only_if_it_installs(installer, run, tmp_path):
    upstream, pi = installer.parents[1], tmp_path / "pi"

    def publish():
        git = ("git", "-C", upstream, "-c", "user.name=Test", "-c", "user.email=test@localhost")
        run(*git, "add", "--all")
        run(*git, "commit", "--no-gpg-sign", "--message", "A version")

    run("git", "init", upstream)
    publish()
    run("git", "clone", upstream, pi)
    update = (pi / "scripts/install-appliance", "--update")

    (upstream / "second").touch()
    publish()
    run(*update)
    assert (pi / "second").exists()

    (upstream / "installable").rename(upstream / "third")
    publish()
    assert "that you had is back" in run(*update, status=2).stderr
    assert (pi / "second").exists() and not (pi / "third").exists()

    shutil.rmtree(upstream)
    assert "nothing has changed" in run(*update, status=2).stderr


@pytest.fixture
def service_stops(checkout, run, stand_in, tmp_path, monkeypatch):
    """Runs say-fault as systemd would. Returns the words so far, and the speakers that got them."""
    words, speakers = tmp_path / "words", tmp_path / "speakers"
    words.touch()
    speakers.touch()
    cards = (
        "card 0: Headphones [bcm2835 Headphones], device 0: bcm2835 Headphones [Headphones]\n"
        "card 3: USB [Jabra SPEAK 410 USB], device 0: USB Audio [USB Audio]"
    )
    stand_in("aplay", f'[ "$1" = -l ] && echo "{cards}" || echo "$3" >>{speakers}')
    stand_in("espeak-ng", f'tee -a {words} | {shutil.which("espeak-ng")} "$@"')
    monkeypatch.setenv("PARTY_HOST_FAULT_FILE", str(tmp_path / "fault"))

    def stops(result):
        run(checkout / "scripts/say-fault", env=os.environ | {"SERVICE_RESULT": result})
        return words.read_text(), speakers.read_text().split()

    return stops


def test_the_cause_of_a_failed_start_is_said_once_on_the_usb_speaker(service_stops, tmp_path):
    for _ in range(3):
        assert main(["models", "list", "--set", "speech.volum=3"]) == 2
        words, speakers = service_stops("exit-code")
    assert "Unknown setting 'speech.volum'" in words
    assert speakers == ["plughw:3"]
    with wave.open(str(tmp_path / "fault.wav")) as speech:
        assert speech.getnframes() > 3 * speech.getframerate()


def test_a_crash_is_mentioned_only_when_it_repeats(service_stops):
    for result in ("success", "success", "signal"):
        assert service_stops(result) == ("", [])
    assert "keeps stopping" in service_stops("watchdog")[0]


def test_a_library_that_an_update_needs_is_named_with_the_cure(service_stops, monkeypatch):
    monkeypatch.delitem(sys.modules, "host.commands.sticker", raising=False)
    monkeypatch.delitem(sys.modules, "host.commands.options", raising=False)
    monkeypatch.setitem(sys.modules, "host.config", None)
    assert main(["sticker"]) == 2
    words, _ = service_stops("exit-code")
    assert "host.config" in words and "scripts/install-appliance" in words


@pytest.mark.parametrize("system", ["Darwin", "MINGW64_NT-10.0"])
@pytest.mark.parametrize("script", ["start", "test", "install-appliance"])
def test_a_script_says_linux_only(checkout, run, stand_in, script, system):
    stand_in("uname", f"echo {system}")
    [line] = run(checkout / "scripts" / script, status=2).stderr.splitlines()
    assert "Linux only" in line


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_the_command_says_linux_only(run, platform):
    program = (
        "import sys; sys.modules['fcntl'] = None; from host.__main__ import main; "
        f"sys.platform = {platform!r}; sys.exit(main([]))"
    )
    [line] = run(sys.executable, "-c", program, status=2).stderr.splitlines()
    assert "Linux only" in line


def test_text_that_the_locale_lacks_is_still_printed(run, tmp_path):
    quirks = "".join(f"running a café for {n} owls\n" for n in range(2, 32))
    (tmp_path / "quirks.txt").write_text(quirks, encoding="utf-8")
    command = play_command(tmp_path, "two-some", "--players", "Ann,Ben", "--no-web")
    command += ["--input", "keys", "--output", "text", "--deck", tmp_path / "quirks.txt"]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "café" in run(*command, input="ready\ndifferent\n" * 12, env=ascii_only).stdout
