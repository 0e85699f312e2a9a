"""No model or setting may stop a service, which would only be started again."""

from contextlib import closing

import pytest

from host.core.errors import UserError
from host.core.sound import Devices
from host.speech.faults import Faults
from host.speech.hearing.choice import MOONSHINE_FILES
from host.speech.listening import recognition
from host.speech.settings import SpeechSettings
from host.speech.synthesis import voice as voices
from host.speech.synthesis.choice import find_piper
from host.speech.wording import label
from tests.speech.cards import JABRA
from tests.speech.rig import Rig, until, workers


def put(folder, *names):
    folder.mkdir(parents=True)
    for name in names:
        (folder / name).write_text("not a model")


@pytest.mark.parametrize("phrase", ["", "  ", "?!"])
def test_a_wake_phrase_without_a_word_is_refused_with_the_cause(phrase):
    with pytest.raises(UserError, match=r"speech\.wake_phrases .* no word"):
        SpeechSettings(wake_phrases=("hey host", phrase))


def test_a_piper_voice_is_chosen_by_part_of_its_name(tmp_path):
    pytest.importorskip("piper")
    put(tmp_path / "voice", "en_US-ljspeech.onnx", "en_US-ljspeech.onnx.json")
    put(tmp_path / "john", "en_US-john.onnx", "en_US-john.onnx.json")
    assert find_piper(SpeechSettings(), tmp_path).stem == "en_US-ljspeech"
    assert find_piper(SpeechSettings(piper_voice="John"), tmp_path).stem == "en_US-john"
    with pytest.raises(UserError, match="one of: en_US-ljspeech, en_US-john"):
        find_piper(SpeechSettings(piper_voice="cori"), tmp_path)


@pytest.mark.parametrize(
    ("files", "settings", "notice"),
    [
        ((), {"voice": "piper"}, label("voice_missing")),
        ((), {"piper_voice": "cori"}, label("voice_missing")),
        (("v.onnx", "v.onnx.json"), {"voice": "piper"}, label("voice_broken")),
    ],
)
def test_a_missing_or_damaged_voice_gives_way_and_is_said_once(tmp_path, files, settings, notice):
    pytest.importorskip("piper")
    put(tmp_path / "voice", *files)
    notices = []
    voice = voices.Voice(
        SpeechSettings(**settings), tmp_path, tmp_path, Faults(pytest.fail, notices.append)
    )
    with closing(voice):
        assert voice.render("One.").any() and voice.render("Two.").any()
    assert notices == [notice]


@pytest.mark.parametrize("first", ["auto", "pyttsx3"])
def test_a_service_can_change_to_the_plain_voice_and_back(tmp_path, first):
    pytest.importorskip("piper")
    put(tmp_path / "voice", "v.onnx", "v.onnx.json")
    faults = Faults(pytest.fail, pytest.fail)
    with closing(voices.Voice(SpeechSettings(voice=first), tmp_path, tmp_path, faults)) as voice:
        for setting, name in ("pyttsx3", "pyttsx3"), ("auto", "Piper"):
            voice.use(SpeechSettings(voice=setting))
            assert voice.name == name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "settings"), [((), {}), (MOONSHINE_FILES, {}), ((), {"recogniser": "vosk"})]
)
def test_a_missing_or_damaged_recogniser_gives_way_and_is_said(tmp_path, cards, files, settings):
    put(tmp_path / "models/moonshine", *files)
    cards.plug_in(JABRA)
    with Rig(tmp_path, speak=False, service=True, **settings) as rig:
        rig.say(chime="listen")
        assert until(lambda: rig.notices) == [label("recogniser_broken")]
        assert rig.hears(lambda: cards.speak(JABRA)) and not rig.failures
        assert [check.name for check in rig.sound.checks() if check.status != "ok"] == [
            "recogniser"
        ]


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["raise ImportError", "import os; os.abort()"])
def test_with_no_recogniser_at_all_it_speaks_on_and_turns_to_phones(
    tmp_path, cards, monkeypatch, fault
):
    put(tmp_path / "broken")
    (tmp_path / "broken/onnxruntime.py").write_text(fault)
    monkeypatch.syspath_prepend(tmp_path / "broken")
    monkeypatch.setattr(recognition, "RELOAD_PAUSE_SECONDS", 0.1)
    cards.plug_in(JABRA)
    with Rig(tmp_path, service=True) as rig:
        until(lambda: rig.devices == Devices(microphone=False, speaker=True))
        rig.call(*rig.notices)
        assert rig.notices == [label("no_recogniser")] and not rig.failures
        assert cards.played(JABRA).any() and not workers("Listener")
        found = {check.name: check.status for check in rig.sound.checks()}
        assert (found["recogniser"], found["voice"], found["speaker"]) == ("fail", "ok", "ok")
