"""Pace, tune, joining and rendering ahead, with the real voices and no devices."""

import threading
import time
from contextlib import closing, contextmanager
from functools import partial

import numpy as np
import pytest

from host.core.sound import Clip, Cue
from host.speech.audio import EAR_RATE, VOICE_RATE, resample
from host.speech.clips import Clips
from host.speech.faults import Faults
from host.speech.hearing.choice import open_recogniser
from host.speech.settings import SpeechSettings
from host.speech.synthesis.cues import CueRenderer
from host.speech.synthesis.prosody import at_speed, tune_of
from host.speech.synthesis.rehearsal import Rehearser
from host.speech.synthesis.sentences import BEAT_PAUSE_SECONDS
from host.speech.synthesis.voice import Voice
from tests.speech.rig import piper_models, until, workers

VOICES = ["pyttsx3", pytest.param("piper", marks=pytest.mark.slow)]
PARTS = ("Well done ", "Peter", " and ", "Mary", ", you have ", "7", " points.")


class Studio:
    def __init__(self, voice, folder):
        self.voice, self.renderer = voice, CueRenderer(voice, Clips(folder))
        self.rehearsal = Rehearser(voice, self.renderer)
        threading.Thread(target=self.rehearsal.run, daemon=True).start()

    def sound(self, *parts, beats=(), in_hand=0):
        cue = Cue(0, parts, beats=beats)
        return np.concatenate(list(self.renderer.sounds(cue, lambda: in_hand)))

    def rehearse(self, texts):
        self.rehearsal.rehearse([Cue(0, (text,)) for text in texts])
        until(lambda: self.rehearsal.finished, seconds=300)


@contextmanager
def studio_of(folder, name, **settings):
    models = piper_models() if name == "piper" else folder
    with closing(
        Voice(SpeechSettings(voice=name, **settings), models, folder, Faults(pytest.fail))
    ) as voice:
        studio = Studio(voice, folder)
        with closing(studio.rehearsal):
            yield studio


def transcript(samples, folder):
    recogniser = open_recogniser(SpeechSettings(), folder)
    return recogniser.transcribe(np.pad(resample(samples, VOICE_RATE, EAR_RATE), 4000)).lower()


@pytest.mark.parametrize("speed", [0.5, 0.85, 1.3, 2])
def test_speed_changes_the_length_and_keeps_the_pitch_and_the_level(speed):
    tone = np.sin(2 * np.pi * 130 * np.arange(VOICE_RATE) / VOICE_RATE).astype(np.float32)
    changed = at_speed(tone, speed)
    assert len(changed) == round(VOICE_RATE / speed)
    assert np.abs(np.fft.rfft(changed)).argmax() * speed == pytest.approx(130, abs=2)
    assert changed.std() == pytest.approx(tone.std(), rel=0.05)


@pytest.mark.parametrize("name", VOICES)
@pytest.mark.parametrize("line", ["Three. Two. One. Show!", "Is everybody ready? Set. Show!"])
def test_a_countdown_keeps_a_steady_beat_and_ends_with_its_last_word(tmp_path, name, line):
    with studio_of(tmp_path, name) as studio:
        counts = list(studio.renderer.sounds(Cue(0, (line,)), lambda: 9))
        (whole,) = studio.renderer.sounds(Cue(0, (line,), countdown=True), lambda: 9)
    beat = (len(whole) - len(counts[-1])) // (len(counts) - 1)
    assert len(counts) > 2 and beat >= 0.7 * VOICE_RATE
    for at, count in enumerate(counts):
        assert np.array_equal(whole[at * beat :][: len(count)], count)


@pytest.mark.parametrize("name", VOICES)
def test_slower_and_faster_speech_is_still_understood(tmp_path, name):
    with studio_of(tmp_path, name) as studio:
        usual = studio.sound("Thank you very much, and good night.")
        for studio.renderer.speed in 0.7, 1.3:
            changed = studio.sound("Thank you very much, and good night.")
            assert len(changed) * studio.renderer.speed == pytest.approx(len(usual), abs=2)
            assert "thank you very much" in transcript(changed, tmp_path)


@pytest.mark.parametrize("name", VOICES)
def test_a_question_ends_higher_than_a_statement(tmp_path, name):
    texts = (
        "Ann and Ben",
        "Was that four",
        "Did anyone fail their challenge",
        "Have you ever lied",
        "Ready",
        "Is that everyone",
        "Maria",
        "Would you tell your best friend",
        "Did you both say the same",
    )
    with studio_of(tmp_path, name) as studio:
        told, asked = ([tune_of(studio.sound(t, mark)).final_rise for t in texts] for mark in ".?")
    # Piper's takes vary, so it is the usual one that is judged.
    assert np.median(told) < 0 and np.median(asked) > 2


def test_a_beat_is_a_silence_before_its_part(tmp_path):
    with studio_of(tmp_path, "pyttsx3") as studio:
        plain, paused = (studio.sound("Blue. ", "Yellow.", beats=beats) for beats in ((), (1,)))
    assert len(paused) - len(plain) == round(BEAT_PAUSE_SECONDS * VOICE_RATE)


def test_a_name_with_no_recording_is_said_as_it_sounds(tmp_path):
    with studio_of(tmp_path, "pyttsx3") as studio:
        assert np.array_equal(studio.sound(Clip("", "Niamh", "Neev")), studio.sound("Neev"))


@pytest.mark.slow
def test_rehearsed_pieces_are_joined_with_no_engine_unless_there_is_time(tmp_path):
    with studio_of(tmp_path, "piper") as studio:
        studio.rehearse(PARTS)
    with studio_of(tmp_path, "piper") as studio:
        joined = studio.sound(*PARTS)
        assert not workers()
        heard = transcript(joined, tmp_path).replace("merry", "mary")  # They sound the same.
        # Piper never says a piece the same way twice, and now and then one is misheard.
        pieces = "well done", "peter", "mary", "you have", "seven", "points"
        assert sum(piece in heard for piece in pieces) >= 4, heard
        studio.sound(*PARTS, in_hand=60)
        assert studio.voice.is_ready("Well done Peter and Mary, you have seven points.")


@pytest.mark.slow
def test_a_line_that_is_wanted_now_cuts_a_rehearsal_short(tmp_path, caplog):
    long = "This goes on and on, " * 12 + "and stops."
    with studio_of(tmp_path, "piper") as studio:
        studio.sound("One.")
        (piper,) = workers("Piper")
        before = piper.cpu_times().user
        studio.rehearsal.rehearse([Cue(0, (long,))])
        until(lambda: piper.cpu_times().user > before + 0.05)
        with studio.rehearsal.held():
            assert studio.sound("Two.").any() and not studio.voice.is_ready(long)
        until(lambda: studio.voice.is_ready(long), seconds=300)
        assert workers() == [piper] and not caplog.records


@pytest.mark.slow
def test_a_rehearsal_waits_for_an_answer_but_the_replies_do_not(tmp_path, monkeypatch):
    monkeypatch.setattr("host.speech.synthesis.rehearsal.ANSWER_SECONDS", 3600)
    with studio_of(tmp_path, "piper") as studio:
        studio.rehearsal.make_way(0)
        studio.rehearsal.rehearse([Cue(0, ("Some day.",))])
        for reply in "Same.", "Different.":
            studio.rehearsal.prepare([Cue(0, (reply,))])
            until(partial(studio.voice.is_ready, reply))
            time.sleep(0.5)
        assert not studio.voice.is_ready("Some day.")
        with studio.rehearsal.held():  # The host replies.
            pass
        until(lambda: studio.voice.is_ready("Some day."))


@pytest.mark.slow
def test_a_rehearsal_stops_before_it_pushes_out_its_own_start(tmp_path):
    lines = [f"This is the line that comes after line {number}." for number in range(1000, 1030)]
    with studio_of(tmp_path, "piper", cache_megabytes=1) as studio:
        studio.rehearse(lines)
        ready = [studio.voice.is_ready(*studio.renderer.pieces_of(Cue(0, (t,)))) for t in lines]
    assert ready[0] and not ready[-1] and ready == sorted(ready, reverse=True)


def test_the_plain_voice_has_no_need_to_rehearse(tmp_path):
    with studio_of(tmp_path, "pyttsx3") as studio:
        studio.rehearse(PARTS)
        assert not workers()
