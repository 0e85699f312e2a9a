"""The spotters and their training. test_listener.py has what a wake phrase does."""

import json
from functools import partial

import numpy as np
import pytest
import soundfile

from benchmarks.hearing.trials import WAKE
from benchmarks.waking import rows
from benchmarks.waking.trials import tally
from host.__main__ import main
from host.core.sound import Heard, Woke
from host.speech.hearing import Listener
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import conversation, play_to
from host.speech.hearing.wake.embedding import HOP_SAMPLES, REACH_SAMPLES, embedder
from host.speech.hearing.wake.spotter import FOLDER, Spotters, file_name
from host.speech.wake_training import speakers, trainer
from rig.guest_voice import espeak, speak
from tests.marks import long

STORY = "and then we all drove down to the seaside for the rest of the summer"


def heard(listener, *parts, wake=WAKE):
    events = play_to(listener, conversation(wake), [np.zeros(RATE // 2, np.float32), *parts])
    return [getattr(e, "meaning", "wake") for e in events if isinstance(e, Heard | Woke)]


def test_a_long_clip_is_embedded_as_its_windows_are_one_by_one():
    samples = espeak(STORY)
    windows = [samples[hop * HOP_SAMPLES :][:REACH_SAMPLES] for hop in range(5)]
    one_by_one = np.concatenate([embedder()(window) for window in windows])
    assert embedder()(samples)[:5] == pytest.approx(one_by_one, abs=0.5)


def test_the_default_phrases_are_built_in_however_they_are_written():
    assert all(Spotters().get(phrase) for phrase in (*WAKE, "Hey, Host!"))
    assert Spotters().get("hey toast") is None


@pytest.mark.parametrize("level", [1, 0.01])
def test_hey_host_is_caught_in_the_middle_of_talk(listener, level):
    parts = espeak(STORY), espeak("hey host more time", "en-us"), espeak(STORY)
    assert heard(listener, *(level * part for part in parts)) == ["more-time"]


def test_talk_about_a_host_wakes_nothing(listener):
    assert (
        heard(listener, espeak("the host had to pause the film and a ghost needs more time")) == []
    )


@pytest.mark.parametrize("said", ["excuse me who's next", "excuse me most of that is mine"])
def test_excuse_me_to_another_guest_wakes_nothing(listener, said):
    assert heard(listener, espeak(said, "en-us")) == []


def test_talk_hardly_calls_on_the_recogniser(moonshine, monkeypatch):
    calls = []
    monkeypatch.setattr(moonshine, "match", lambda *_, **__: calls.append(1) or [])
    assert heard(Listener(moonshine), *[espeak(STORY), np.zeros(RATE // 2, np.float32)] * 4) == []
    assert len(calls) <= 1


@pytest.mark.slow
def test_an_untrained_phrase_works_beside_a_built_in_one(moonshine):
    wake = ("hello party master", "hey host")
    for phrase in wake:
        assert heard(Listener(moonshine), speak(f"{phrase} resume"), wake=wake) == ["resume"]


def test_a_damaged_spotter_is_passed_over_with_its_cure(tmp_path, caplog):
    (tmp_path / FOLDER).mkdir()
    for phrase in ("hey host", "jeeves"):
        (tmp_path / FOLDER / file_name(phrase)).write_bytes(b"PK\x03\x04 cut short")
    assert Spotters(tmp_path).get("hey host") and not Spotters(tmp_path).get("jeeves")
    assert "train-wake" in caplog.text


@pytest.fixture
def command(tmp_path, capsys):
    def run(*words, phrase="computer"):
        settings = f"folders.models={tmp_path}", f'speech.wake_phrases=["{phrase}"]'
        status = main([*map(str, words), "--set", settings[0], "--set", settings[1]])
        return status, "".join(capsys.readouterr())

    return run


def test_a_built_in_phrase_needs_no_training(command, tmp_path):
    assert command("models", "train-wake", phrase="hey host") == (0, "'hey host' is built in.\n")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "cause"), [("missing", "no folder"), ("", "no recordings"), ("notes", "not audio")]
)
def test_a_bad_background_is_refused_before_any_training(command, tmp_path, name, cause):
    soundfile.write(tmp_path / "silence.wav", np.zeros(RATE), RATE)
    if name == "notes":
        (tmp_path / name).mkdir()
        (tmp_path / name / "notes.wav").write_text("not a recording")
    status, output = command("models", "train-wake", "--background", tmp_path / name)
    assert status == 2 and cause in output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("share", "floors"),
    [(0.2, {None: 9, "babble": 9}), long(1, {None: 9, "babble": 8, "one talker": 6})],
)
def test_a_trained_phrase_is_caught_from_real_speakers(
    command, moonshine, recordings, tmp_path, monkeypatch, share, floors
):
    """It trains on that share of the usual examples."""
    scenes = trainer.SceneCounts(*(round(share * count) for count in trainer.SceneCounts()))
    monkeypatch.setattr(trainer, "SceneCounts", lambda: scenes)
    monkeypatch.setattr(speakers, "ESPEAK_TAKES", round(share * speakers.ESPEAK_TAKES))
    status, output = command("models", "train-wake", "--background", recordings / "chatter")
    assert status == 0 and "Trained 'computer'" in output
    file = sorted((recordings / "phrases" / "computer").iterdir())[-1]
    assert json.loads(command("hear", "--conversation", file)[1])["all"] == ["wake"]
    for noise, least in floors.items():
        trials = [t for t in rows.real_takes(noise, "report", 1) if t.expect.wake == ("computer",)]
        counts, _ = tally(partial(Listener, moonshine, Spotters(tmp_path)), trials[:10])
        assert counts["right"] >= least


@pytest.mark.slow
@pytest.mark.usefixtures("recordings")
def test_real_talk_wakes_nothing(moonshine):
    counts, _ = tally(partial(Listener, moonshine), rows.real_talk(WAKE, None, "report", 0.12))
    assert counts == {"nothing": 3}
