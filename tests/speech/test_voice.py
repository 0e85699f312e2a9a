import shutil
import threading
from contextlib import closing

import numpy as np
import pytest

from host.__main__ import main
from host.commands import render
from host.core.cards import Card
from host.core.errors import UserError
from host.core.sound import Cue
from host.speech.audio import VOICE_RATE, loudness_db
from host.speech.clips import Clips
from host.speech.faults import Faults
from host.speech.settings import SpeechSettings
from host.speech.spoken import spoken
from host.speech.synthesis import synthesiser
from host.speech.synthesis.chimes import TUNES, chime_samples
from host.speech.synthesis.cues import CueRenderer
from host.speech.synthesis.voice import Voice
from rig.guest_voice import espeak
from tests.speech.rig import piper_models, until, workers

LINE = "Which are you better at than your partner?"


def opened(folder, models=None, failures=None, **settings):
    fail = pytest.fail if failures is None else failures.append
    return closing(
        Voice(SpeechSettings(**settings), models or folder / "models", folder, Faults(fail))
    )


def seconds(samples):
    return len(samples) / VOICE_RATE


@pytest.fixture
def damaged_piper(tmp_path):
    pytest.importorskip("piper")
    folder = tmp_path / "models/voice"
    folder.mkdir(parents=True)
    (folder / "v.onnx").write_bytes(b"half a download")
    (folder / "v.onnx.json").write_text("{}")


@pytest.mark.slow
def test_line_after_line_comes_out_whole_and_prints_nothing(tmp_path, capfd):
    with opened(tmp_path) as voice:
        lengths = [seconds(voice.render(f"{LINE} Round {n}.")) for n in range(60)]
    assert 2 < min(lengths) <= max(lengths) < 5
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("fault", ["suspend", "kill"])
def test_a_voice_that_hangs_or_dies_costs_one_line(tmp_path, monkeypatch, caplog, fault):
    """nateshmbhat/pyttsx3#126: the voice hangs on its second line."""
    with opened(tmp_path) as voice:
        assert len(voice.render("The first line."))
        getattr(workers("Pyttsx3")[0], fault)()
        with monkeypatch.context() as patch:
            patch.setattr(synthesiser, "PYTTSX3_LIMIT", synthesiser.Limit(0.3, 0))
            assert not len(voice.render("The second line."))
        assert len(voice.render("The second line."))
    assert len(caplog.records) == 1
    assert not workers()


@pytest.mark.parametrize("name", ["Siobhán", "Xiu", "李娜", "DJ_42", "a\0b", "\ud800x", "a<b>c"])
def test_any_name_can_be_called(tmp_path, name):
    """alphacep/vosk-api#183: players are called Siobhán, Xiu, 李娜 and DJ_42."""
    with opened(tmp_path) as voice:
        assert len(voice.render(spoken(f"{name}, your turn."))) > len(voice.render("your turn."))


def test_voices_chimes_and_names_are_about_equally_loud(tmp_path):
    clips = Clips(tmp_path)
    sounds = [clips.playable(clips.add(espeak("Annabel") * level)) for level in (0.03, 1.9)]
    sounds += [chime_samples(chime) for chime in ("listen", "last-minute")]
    with opened(tmp_path) as voice:
        sounds += [voice.render(LINE), voice.render("Ann?")]
    levels = [loudness_db(sound, VOICE_RATE) for sound in sounds]
    assert max(levels) - min(levels) < 4
    for soft in TUNES.keys() - {"last-minute"}:
        assert 3 < min(levels) - loudness_db(chime_samples(soft), VOICE_RATE) < 7
    assert max(np.abs(sound).max() for sound in sounds) < 1


def test_a_forced_piper_without_a_voice_is_refused_at_once(tmp_path):
    with pytest.raises(UserError, match=r"models get voice|pip install"):
        opened(tmp_path, voice="piper")


def test_a_damaged_piper_voice_falls_back_with_one_warning(tmp_path, damaged_piper, caplog):
    with opened(tmp_path) as voice:
        assert len(voice.render("One.")) and len(voice.render("Two."))
        assert voice.name == "pyttsx3"
    assert ["models get voice" in message for message in caplog.messages] == [True]


def test_a_damaged_piper_voice_that_was_forced_is_the_users_to_mend(tmp_path, damaged_piper):
    failures = []
    with opened(tmp_path, failures=failures, voice="piper") as voice:
        voice.render("One.")
    assert ["is damaged" in str(error) for error in failures] == [True]


@pytest.mark.slow
def test_piper_is_picked_by_itself_and_remembered_across_evenings(tmp_path):
    with opened(tmp_path, piper_models()) as voice:
        first = voice.render(LINE)
        assert voice.name == "Piper"
    with opened(tmp_path) as plain:
        difference = loudness_db(first, VOICE_RATE) - loudness_db(plain.render(LINE), VOICE_RATE)
    assert 1 < seconds(first) < 5 and abs(difference) < 1.5
    with opened(tmp_path, piper_models()) as voice:
        assert np.array_equal(voice.render(LINE), first)
        assert not workers("Piper")


@pytest.mark.slow
def test_the_fixed_lines_are_rendered_at_set_up_as_far_as_they_fit(tmp_path, capsys):
    places = f"folders.models={piper_models()}", f"folders.data={tmp_path}"
    settings = [word for s in (*places, "speech.cache_megabytes=1") for word in ("--set", s)]
    assert main(["models", "render", "--config", "/dev/null", *settings]) == 0
    assert "ready" in capsys.readouterr().out
    with closing(Voice(SpeechSettings(), piper_models(), tmp_path, Faults(pytest.fail))) as voice:
        (seven,) = CueRenderer(voice, Clips(tmp_path)).pieces_of(Cue(0, ("7",)))
        assert voice.is_ready(seven)
    assert 0.5e6 < sum(file.stat().st_size for file in tmp_path.rglob("*")) < 1.1e6


@pytest.fixture
def render_all(tmp_path, monkeypatch):
    """Of one fixed line and one card, into a models folder of its own."""
    (tmp_path / "models").mkdir()
    (tmp_path / "models/voice").symlink_to(piper_models() / "voice")
    card = Card("question", "Tea?", "green", follow_up="Why?")
    monkeypatch.setattr(render, "fixed_lines", lambda _: [])
    monkeypatch.setattr(render, "fixed_pieces", lambda *_: ["Hello."])
    monkeypatch.setattr(render, "built_in_cards", lambda _: (card,))
    places = f"folders.models={tmp_path}/models", f"folders.data={tmp_path}/builder"
    settings = [word for place in places for word in ("--set", place)]
    return lambda: main(["models", "render", "--all", "--config", "/dev/null", *settings])


@pytest.mark.slow
def test_cards_rendered_for_good_need_neither_the_cache_nor_the_engine(tmp_path, render_all):
    assert render_all() == 0
    spoilt, *others = sorted((tmp_path / "models/rendered").iterdir())
    written = [file.stat().st_mtime_ns for file in others]
    spoilt.write_bytes(spoilt.read_bytes()[:99])
    assert render_all() == 0
    with opened(tmp_path, cache_megabytes=0) as voice:
        assert all(seconds(voice.render(text)) > 0.1 for text in ("Hello.", "Tea?", "Why?"))
        assert voice.has_stored_lines and not workers("Piper")
    assert [file.stat().st_mtime_ns for file in others] == written


@pytest.mark.slow
def test_rendering_names_a_folder_that_it_cannot_write_to(tmp_path, render_all, capsys):
    (tmp_path / "models/rendered").touch()
    assert render_all() != 0
    assert f"Can't write to {tmp_path}/models/rendered" in capsys.readouterr().err


@pytest.mark.slow
def test_the_voice_can_be_changed_in_the_middle_of_a_line(tmp_path, caplog):
    with opened(tmp_path, piper_models()) as voice:
        said = []
        speaking = threading.Thread(target=lambda: said.append(voice.render(LINE)))
        speaking.start()
        until(lambda: workers("Piper"))
        voice.use(SpeechSettings(voice="pyttsx3"))
        speaking.join()
        until(lambda: not workers("Piper"))
        assert seconds(said[0]) > 1 and seconds(voice.render("Hello.")) > 0.1
        assert voice.name == "pyttsx3" and not caplog.records


@pytest.mark.slow
def test_piper_gives_back_the_memory_of_a_long_sentence(tmp_path):
    with opened(tmp_path, piper_models()) as voice:
        voice.render("One.")
        (piper,) = workers("Piper")
        before = piper.memory_info().rss
        assert seconds(voice.render("This goes on and on, " * 4 + "and stops.")) > 4
        assert piper.memory_info().rss - before < 20e6


@pytest.mark.slow
def test_the_plain_voice_says_the_line_that_piper_dies_on(tmp_path):
    with opened(tmp_path, piper_models()) as voice:
        voice.render("One.")
        shutil.rmtree(tmp_path / "speech-cache")
        workers("Piper")[0].kill()
        assert len(voice.render("Two."))
        assert not (tmp_path / "speech-cache").exists()
        assert len(voice.render("Three.")) and workers("Piper")
