"""Decks and settings on a USB stick and on the boot drive, which here are folders."""

import asyncio
import shutil
from functools import partial
from pathlib import Path

import pytest

from host.app import drives
from host.app.drives import DriveSettings, DriveWatch
from host.app.shelf import CardShelf, load_games
from host.config import Config, load_config
from rig.running import Host
from tests.remotes.party import eventually


@pytest.fixture
def put(tmp_path, monkeypatch):
    monkeypatch.setenv("PARTY_HOST_APPLIANCE", "1")
    monkeypatch.delenv("PARTY_HOST_MACHINE", raising=False)
    monkeypatch.setenv("PARTY_HOST_BOOT", str(tmp_path / "boot"))
    monkeypatch.setenv("PARTY_HOST_STICKS", str(tmp_path / "media"))
    monkeypatch.setattr(drives, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(drives, "RESTART_SECONDS", 0)

    def put(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    return put


def settings(*assignments):
    return DriveSettings(partial(load_config, Path("/dev/null"), assignments, None))


def test_a_stick_outranks_the_boot_drive_but_moves_no_folder(put):
    put("boot/party-host/config.toml", "[speech]\nvolume = 3\nspeed = 1.5")
    put("media/sda1/Config.toml.txt", "[speech]\nvolume = 4\n[folders]\ndata = '/proc'")
    config = settings().config
    assert (config.speech.volume, config.speech.speed, config.folders.data) == (4, 1.5, "")
    assert settings("speech.volume=5").config.speech.volume == 5


@pytest.mark.parametrize(
    "text", ["[speech]\nspeed = 2\nvolume = 11", "volume: 3", "a = " + "[" * 5000, "#" * 70_000]
)
def test_bad_settings_are_named_and_left_out_whole(put, text):
    put("media/sda1/config.toml", text)
    found = settings()
    [warning] = found.warnings
    assert found.config == Config()
    assert "USB stick" in warning and "config.toml" in warning and "sda1" not in warning


def test_the_hosts_own_files_are_not_taken_for_decks(put, tmp_path):
    put("data/kept-sound.json", '{"volume": 4}')
    put("data/speaker-levels.json", '{"PCM": 40}')
    put("data/ours.json", '["napping at weddings"]')
    shelf = CardShelf(load_games(Config()), tmp_path / "data", (), None)
    assert ([file.name for file in shelf.files], shelf.warnings) == (["ours.json"], [])


def test_only_the_appliance_reads_drives(put, monkeypatch):
    put("media/sda1/config.toml", "[speech]\nvolume = 4")
    monkeypatch.delenv("PARTY_HOST_APPLIANCE")
    assert settings().config == Config()


def test_a_stick_comes_and_goes_while_the_host_runs(put, tmp_path):
    put("boot/cmdline.txt", "console=tty1")
    put("boot/party-host/quirks.txt", "napping at weddings")
    shelf, said = CardShelf(load_games(Config()), tmp_path / "data", (), None), []

    async def until(cards, sayings):
        async with asyncio.timeout(90):
            while ({card.text for card in shelf.cards if card.own}, len(said)) != (cards, sayings):
                await asyncio.sleep(0.01)

    def plug_in(name):
        (tmp_path / "media").mkdir(exist_ok=True)
        (tmp_path / "stick").rename(tmp_path / "media" / name)

    async def evening():
        watch = DriveWatch(shelf, settings(), said.append)
        following = asyncio.create_task(watch.follow(lambda: said.append("restart")))
        await until({"napping at weddings"}, 0)
        put("stick/diary.txt", "none of our business")
        put("stick/Party Host/quirks.txt", "whistling in lifts")
        put("stick/Party Host/bad.csv", "text,rating\nnapping,purple\n")
        plug_in("sda1")
        await until({"napping at weddings", "whistling in lifts"}, 2)
        shutil.rmtree(tmp_path / "media/sda1")
        for number in range(drives.MOST_DECKS + 1):
            put(f"stick/letter{number}.txt", "none of our business")
        plug_in("sdb1")
        await until({"napping at weddings"}, 3)
        put("stick/config.toml", "[party]\nbrief = true")
        plug_in("sdc1")
        await following

    asyncio.run(evening())
    expected = ("one card from", "stick. bad.csv, row 2", "too many", "new settings", "restart")
    assert all(words in text for words, text in zip(expected, said, strict=True)), said


@pytest.mark.slow
def test_settings_that_stop_the_start_are_given_up(put, tmp_path):
    put("media/sda1/config.toml", "[web]\ncode = 'letters'")
    with Host(tmp_path, "--input", "keys", "--output", "text", "--port", "0") as host:
        host.next("listen")
        eventually(lambda: "left out the settings on the USB stick. The room code" in host.said())
