"""Volume, speed and voice, across restarts."""

import os
from pathlib import Path

import pytest

from host.core.errors import UserError
from host.speech.kept import Kept
from host.speech.settings import SpeechSettings
from tests.speech.cards import JACK
from tests.speech.rig import Rig, piper_models, until, workers


def restarted(folder, **settings):
    """A SoundSystem that was never closed, as after a pulled plug."""
    return Rig(folder, listen=False, **settings).sound


def install_voice(folder, name):
    piper_models()
    (folder / "models").mkdir(exist_ok=True)
    for suffix in ".onnx", ".onnx.json":
        (folder / "models" / f"{name}{suffix}").touch()


def test_volume_and_speed_are_kept_until_that_setting_is_edited(tmp_path):
    sound = restarted(tmp_path)
    sound.louder()
    sound.speed = 1.3
    again, edited = restarted(tmp_path), restarted(tmp_path, volume=3)
    assert (again.volume, again.speed) == (8, 1.3)
    assert (edited.volume, edited.speed) == (3, 1.3)


def test_a_voice_is_kept_while_it_is_installed_and_the_settings_name_no_other(tmp_path):
    for name in "amy", "john", "amy-low":
        install_voice(tmp_path, name)
    sound = restarted(tmp_path)
    assert sound.voices == ["amy-low", "amy", "john", "pyttsx3"]
    for name in "pyttsx3", "amy", "john":
        sound.voice = name
        assert restarted(tmp_path).voice == name
    assert restarted(tmp_path, piper_voice="amy-low").voice == "amy-low"
    assert restarted(tmp_path, voice="pyttsx3").voice == "pyttsx3"
    (tmp_path / "models/john.onnx").unlink()
    assert restarted(tmp_path).voice == "amy-low"
    with pytest.raises(UserError, match="no voice called 'john'"):
        restarted(tmp_path).voice = "john"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\0" * 40,
        b'{"changes": {"volume": {"configured": 7, "chosen": 9',
        b'{"changes": {"volume": {"configured": 7, "chosen": 99}}}',
        b'{"changes": {"colour": {"configured": null, "chosen": 1}}}',
    ],
)
def test_a_damaged_record_gives_the_configured_settings(tmp_path, content):
    (tmp_path / "kept-sound.json").write_bytes(content)
    assert Kept(SpeechSettings(), tmp_path, tmp_path).settings == SpeechSettings()


def test_a_write_that_never_reaches_the_disk_leaves_the_last_choice(tmp_path, monkeypatch):
    def cut(_):
        raise OSError(5, "Input/output error")

    sound = restarted(tmp_path)
    sound.volume = 9
    monkeypatch.setattr(os, "fsync", cut)
    sound.volume = 2
    assert (sound.volume, restarted(tmp_path).volume) == (2, 9)


@pytest.mark.slow
def test_the_voice_changes_while_it_runs(tmp_path, cards):
    Path(tmp_path, "models").symlink_to(piper_models())
    cards.plug_in(JACK)
    with Rig(tmp_path, listen=False) as rig:
        rig.say("One.")
        assert workers("Piper") and not workers("Pyttsx3")
        rig.sound.voice = "pyttsx3"
        rig.say("Two.")
        assert workers("Pyttsx3") and until(lambda: not workers("Piper"))
