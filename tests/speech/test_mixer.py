"""On fakes/amixer, and the virtual room's sound server. None of this has met a real card."""

import subprocess

import pytest

from host.speech.devices.mixer import raise_if_untouched, read_controls, step_microphone
from host.speech.doctor.checkup import check_sound
from host.speech.settings import SpeechSettings
from rig.room import Room
from tests.speech.cards import JABRA, JACK
from tests.speech.rig import Rig, inside


@pytest.fixture
def start(cards, tmp_path):
    """Starts the host with the speaker's control as given, and returns it as the host left it."""

    def start(decibels, on=True):
        cards.set_mixer(1, PCM={"Playback": [decibels, on]})
        raise_if_untouched(1, "Jabra", "speaker", tmp_path / "data")
        return tuple(cards.mixer(1)["PCM"]["Playback"])

    return start


def test_a_new_card_is_raised_and_then_is_the_owners(start):
    assert start(-20, on=False) == (0, True)
    assert start(-30) == (-30, True)
    assert start(-4, on=False) == (-4, False)


def test_a_card_that_a_power_cut_has_reset_is_raised_again(start):
    assert start(-20) == start(-20) == (0, True)


def test_a_level_that_was_already_set_is_kept(start):
    assert start(-8) == (-8, True)
    assert start(-20) == (-20, True)


@pytest.mark.parametrize(
    ("least", "most", "raised_to"), [(0, 0.39, 0.39), (-12, 0, 0), (-102, 4, 0)]
)
def test_a_speaker_at_0_percent_is_low_whatever_its_decibels(
    cards, tmp_path, least, most, raised_to
):
    cards.set_mixer(1, PCM={"Playback": [least, True, least, most]})
    assert read_controls(1, "speaker")[0].low
    raise_if_untouched(1, "USB", "speaker", tmp_path)
    assert cards.mixer(1)["PCM"]["Playback"][0] == raised_to
    assert not read_controls(1, "speaker")[0].low


def test_a_sound_servers_low_level_is_read_and_raised_once(tmp_path):
    def volume_after_a_start(level):
        subprocess.run(["pactl", "set-sink-volume", "speaker", level], check=True)
        with Rig(tmp_path, listen=False) as rig:
            return next(check for check in rig.sound.checks() if check.name == "mixer")

    with inside(Room()):
        raised, owners = volume_after_a_start("40%"), volume_after_a_start("30%")
    assert (raised.status, raised.detail) == ("ok", "Speaker: Master 100%.")
    assert (owners.status, owners.detail) == ("warn", "Speaker: Master 30%.")


def test_a_microphone_level_that_the_check_chose_outlasts_a_power_cut(cards, tmp_path):
    for boot in range(2):
        cards.set_mixer(1, Mic={"Capture": [12, True, 0, 20]})
        raise_if_untouched(1, "USB", "microphone", tmp_path)
        if boot == 0:
            steps = [step_microphone(1, "USB", tmp_path, up=False) for _ in range(3)]
            assert steps == [True, True, False]
        assert read_controls(1, "microphone")[0].percent == 20


@pytest.mark.parametrize("record", [b"", b"[1]", b"\xff{"])
def test_a_damaged_record_counts_as_first_use(start, tmp_path, record):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/speaker-levels.json").write_bytes(record)
    assert start(-20) == (0, True)


def test_without_amixer_the_card_plays_as_it_is(start, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert start(-20) == (-20, True)


@pytest.mark.slow
def test_the_cards_in_use_are_raised_but_the_microphone_is_never_played(tmp_path, cards):
    cards.plug_in(JACK, JABRA)
    cards.set_mixer(0, PCM={"Playback": [-20, True]})
    off = [-50, False]
    cards.set_mixer(1, Speaker={"Playback": [-20, True]}, Mic={"Playback": off, "Capture": off})
    with Rig(tmp_path):
        assert cards.mixer(0) == {"PCM": {"Playback": [-20, True]}}
        assert cards.mixer(1) == {
            "Speaker": {"Playback": [0, True]},
            "Mic": {"Playback": off, "Capture": [0, True]},
        }


@pytest.mark.slow
def test_the_doctor_reports_a_card_that_the_owner_has_muted(tmp_path, cards):
    cards.plug_in(JABRA)
    cards.set_mixer(0, PCM={"Playback": [-20, True]})
    raise_if_untouched(0, JABRA["name"], "speaker", tmp_path)
    cards.set_mixer(0, PCM={"Playback": [-5, False]})
    checks = {check.name: check for check in check_sound(SpeechSettings(), tmp_path, tmp_path)}
    assert checks["mixer"].status == "warn"
    assert "Speaker: PCM 90% (-5 dB), muted." in checks["mixer"].detail
    assert "alsamixer -c 0" in checks["mixer"].cure
