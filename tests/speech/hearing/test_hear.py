"""`party-host hear`, and the choice of model behind it."""

import json

import numpy as np
import pytest
import soundfile
import soxr

from host.__main__ import main
from host.speech.hearing.choice import MOONSHINE_FILES, VOSK_FILES, WINNER, locate, store_winner
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.settings import SpeechSettings
from rig.guest_voice import speak


@pytest.fixture
def hear(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main(["hear", *words, "--set", "folders.models=models"])
        out, error = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], error

    return run


def record(file, *phrases, rate=RATE, channels=1):
    parts = [np.pad(speak(phrase), (0, RATE * 3 // 2)) for phrase in phrases]
    samples = soxr.resample(np.concatenate([np.zeros(RATE // 2), *parts]), RATE, rate)
    soundfile.write(file, np.tile(samples[:, None], channels), rate)
    return file


@pytest.mark.slow
def test_it_prints_a_line_for_each_file(hear):
    files = record("a.wav", "yes", "undo"), record("b.flac", "no", rate=44_100, channels=2)
    soundfile.write("empty.wav", np.zeros(0), RATE)
    assert hear("--expect", "yes, no", *files, "empty.wav") == (
        0,
        [
            {"file": "a.wav", "heard": "yes", "all": ["yes", "undo"]},
            {"file": "b.flac", "heard": "no", "all": ["no"]},
            {"file": "empty.wav", "heard": None, "all": []},
        ],
        "",
    )


@pytest.mark.slow
def test_it_prints_the_answer_as_it_was_typed(hear):
    _, [line], _ = hear("--expect", "Different,6", record("a.wav", "we're different", "six"))
    assert line["all"] == ["Different", "6"]


@pytest.mark.slow
def test_in_conversation_only_the_wake_phrase_counts(hear):
    file = record("a.wav", "yes", "resume", "excuse me host resume", "excuse me host")
    assert hear("--conversation", file)[1][0]["all"] == ["resume", "wake"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--expect", "yes", "missing.wav"], "No such file"),
        (["--expect", "yes", "."], "directory"),
        (["--expect", "yes", "notes.wav"], "not audio"),
        (["--expect", " , ", "notes.wav"], "no answer"),
        (["notes.wav"], "--expect"),
    ],
)
def test_a_mistake_gets_its_cause(hear, tmp_path, words, cause):
    (tmp_path / "notes.wav").write_text("not a recording")
    status, lines, error = hear(*words)
    assert (status, lines) == (2, [])
    assert cause in error


def fill(folder, files):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("damaged")


@pytest.mark.parametrize(
    ("recogniser", "folder", "files", "cause"),
    [
        ("vosk", "other", ["README"], "no Vosk model"),
        ("vosk", "vosk", VOSK_FILES[:2], "lacks graph/HCLr.fst"),
        ("vosk", "vosk", VOSK_FILES, "damaged"),
        ("auto", "moonshine", MOONSHINE_FILES[:2], "lacks tokenizer.bin"),
        ("auto", "moonshine", MOONSHINE_FILES, "damaged"),
    ],
)
def test_a_missing_or_broken_model_gets_its_cause(hear, tmp_path, recogniser, folder, files, cause):
    fill(tmp_path / "models" / folder, files)
    choice = f"speech.recogniser={recogniser}"
    status, _, error = hear("--expect", "yes", record("a.wav"), "--set", choice)
    assert status == 2
    assert cause in error


def test_auto_takes_a_whole_vosk_model_under_any_name_once_it_has_won(tmp_path):
    assert locate(SpeechSettings(), tmp_path)[0] == "moonshine"
    fill(tmp_path / "vosk", VOSK_FILES[:1])
    fill(tmp_path / "english", VOSK_FILES)
    assert locate(SpeechSettings(), tmp_path)[0] == "moonshine"
    assert locate(SpeechSettings(recogniser="vosk"), tmp_path) == ("vosk", tmp_path / "english")
    store_winner("vosk", tmp_path)
    assert locate(SpeechSettings(), tmp_path) == ("vosk", tmp_path / "english")
    assert locate(SpeechSettings(recogniser="moonshine"), tmp_path)[0] == "moonshine"


def test_a_win_does_not_pass_to_another_model_or_outlast_damage(tmp_path):
    fill(tmp_path / "english", VOSK_FILES)
    store_winner("vosk", tmp_path)
    (tmp_path / "english").rename(tmp_path / "korean")
    assert locate(SpeechSettings(), tmp_path)[0] == "moonshine"
    (tmp_path / WINNER).write_text("[")
    assert locate(SpeechSettings(), tmp_path)[0] == "moonshine"
