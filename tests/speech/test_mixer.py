"""On fakes/amixer. None of this has met a real card."""

import pytest

from host.speech.checkup import check_sound
from host.speech.devices.mixer import raise_if_untouched
from host.speech.settings import SpeechSettings
from tests.speech.cards import JABRA, JACK
from tests.speech.rig import Rig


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
