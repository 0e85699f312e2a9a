"""The whole facade, on real streams in the virtual room."""

import time

import numpy as np
import pytest
from msgspec.structs import replace

from host.core.errors import UserError
from host.core.sound import Clip, Cue, CueEnded, CueStarted, Devices, Recorded
from host.speech.echo.likeness import likeness
from host.speech.hearing.choice import MOONSHINE_FILES
from host.speech.listening import recognition
from rig.guest_voice import speak
from rig.room import RATE, Room
from tests.speech.rig import QUESTION, Rig, inside, until, workers

pytestmark = [pytest.mark.slow, pytest.mark.realtime(seconds=8)]

LONG_LINE = "This line goes on and on, with no end in sight. " * 20


@pytest.fixture
def room():
    with inside(Room()) as room:
        yield room


def answering(room):
    word = speak("different")
    return lambda: room.play(word)


def test_cues_play_in_order_and_a_hush_drops_the_rest(tmp_path, room):
    with Rig(tmp_path, listen=False) as rig:
        speaker = room.record_speaker()
        one, two = rig.say("One.", wait=False), rig.say(chime="point", wait=False)
        three, _ = rig.say(LONG_LINE, wait=False), rig.say("Never said.", wait=False)
        until(lambda: CueStarted(three) in rig.events)
        rig.sound.hush()
        empty = rig.say("...")
        until(lambda: speaker.samples.any() and not speaker.samples[-RATE:].any(), seconds=15)
    started_and_ended = [kind(cue) for cue in (one, two) for kind in (CueStarted, CueEnded)]
    assert rig.events == [*started_and_ended, CueStarted(three), CueStarted(empty), CueEnded(empty)]


def test_the_tick_keeps_time_and_never_shuts_the_ears(tmp_path):
    with inside(Room(echo_db=0)) as room, Rig(tmp_path, interrupting=False) as rig:
        rig.say(chime="listen")
        speaker = room.record_speaker()
        rig.sound.tick(True)
        until(lambda: len(speaker.sounds()) > 3)
        assert rig.hears(answering(room))
        rig.sound.tick(False)
        until(lambda: not speaker.samples[-2 * RATE :].any(), seconds=15)
        speaker.stop()
    starts = [start for start, _ in speaker.sounds()]
    assert np.median(np.diff(starts)) == pytest.approx(1, abs=0.05)
    assert len(rig.of(CueStarted)) == 1


def test_a_name_is_recorded_played_back_and_never_cached(tmp_path, room):
    name = speak("Annabel")
    with Rig(tmp_path) as rig:
        rig.sound.expect(replace(QUESTION, record=True))
        rig.say(chime="listen")
        room.play(name)
        clip = Clip(until(lambda: rig.of(Recorded))[0].clip, "Tiger")

        def sounds_like_the_guest():
            speaker = room.record_speaker()
            rig.say("Hello, ", clip, ".")
            played = speaker.stop()
            assert played.any()
            return likeness(name, np.pad(played, RATE)).share > 0.5

        assert sounds_like_the_guest()
        rig.sound.forget_clips()
        assert not sounds_like_the_guest()
    left = {file.name for file in (tmp_path / "data").rglob("*") if file.is_file()}
    assert left <= {"speaker-levels.json", "microphone-levels.json"}


def test_a_prepared_line_needs_no_engine(tmp_path, room):
    with Rig(tmp_path, listen=False) as rig:
        rig.sound.prepare([Cue(0, ("Different, that's a point.",))])
        (engine,) = until(lambda: workers("Pyttsx3"))
        until(lambda: rig.sound.rehearsed)
        engine.kill()
        speaker = room.record_speaker()
        rig.say("Different, that's a point.")
        assert speaker.stop().any()


@pytest.mark.parametrize("interrupting", [True, False])
def test_a_late_loud_echo_is_never_an_answer_but_a_guest_is(tmp_path, interrupting):
    """esphome/home-assistant-voice-pe#621: even with 300 ms of output delay."""
    with inside(Room(0, delay_ms=300)) as room, Rig(tmp_path, interrupting=interrupting) as rig:
        rig.say(chime="listen")
        for line in "Different.", "Say: excuse me, host, pause.", "Same or different? Different.":
            rig.call(line)
            time.sleep(0.8)
        assert rig.understood == []
        assert rig.hears(answering(room))


def test_a_guest_interrupts_once_the_room_is_proven(tmp_path):
    pause = speak("excuse me, host, pause")
    with inside(Room(-12)) as room, Rig(tmp_path) as rig:
        assert not rig.sound.equipment.guard.interruptible
        rig.say(chime="listen")
        line = rig.say(LONG_LINE, wait=False)

        def interrupt():
            until(lambda: rig.sound.equipment.guard.interruptible)
            room.play(pause)

        assert rig.hears(interrupt, "pause")
        assert CueEnded(line) not in rig.events


@pytest.mark.parametrize(
    ("lose", "restore"), [("stop_server", "start_server"), ("freeze_server", "thaw_server")]
)
def test_a_lost_sound_server_is_reported_and_picked_up_again(tmp_path, room, lose, restore):
    with Rig(tmp_path) as rig:
        line = rig.say(LONG_LINE, wait=False)
        until(lambda: CueStarted(line) in rig.events)
        getattr(room, lose)()
        until(lambda: rig.devices == Devices(False, False))
        until(lambda: CueEnded(line) in rig.events, seconds=20)
        rig.call("The game goes on meanwhile.")
        getattr(room, restore)()
        until(lambda: rig.devices == Devices(True, True))
        speaker = room.record_speaker()
        rig.call("Back again.")
        assert speaker.stop().any() and rig.hears(answering(room))


def test_closing_with_a_frozen_server_leaves_no_process(tmp_path, room):
    with Rig(tmp_path) as rig:
        rig.call("Hello.")
        assert len(workers()) == 4
        room.freeze_server()
    assert not workers()


@pytest.mark.parametrize("fault", ["kill", "suspend"])
def test_a_recogniser_that_dies_or_hangs_is_replaced(tmp_path, room, monkeypatch, caplog, fault):
    monkeypatch.setattr(recognition, "FEED_SECONDS", 3.0)
    with Rig(tmp_path, speak=False) as rig:
        rig.say(chime="listen")
        getattr(workers("Listener")[0], fault)()
        until(lambda: "recogniser failed" in caplog.text)
        time.sleep(0.1)
        rig.say(chime="listen")
        assert rig.hears(answering(room))
        assert len(workers("Listener")) == 1


def test_when_recognition_falls_behind_old_audio_is_dropped(tmp_path, room, monkeypatch, caplog):
    """alphacep/vosk-api#1003: the input overflows. It is logged once, and no delay builds up."""
    monkeypatch.setattr(recognition, "FEED_SECONDS", 60.0)
    stale = np.pad(speak("same"), (0, 3 * RATE))
    with Rig(tmp_path, speak=False) as rig:
        rig.say(chime="listen")
        (listener,) = workers("Listener")
        for _ in range(2):
            listener.suspend()
            room.play(stale)
            listener.resume()
            time.sleep(0.3)
        assert rig.hears(answering(room))
        assert len(rig.understood) == 1
    assert caplog.text.count("fell behind") == 1


def test_a_missing_model_is_refused_at_once_and_a_damaged_one_soon_after(tmp_path, room):
    model = tmp_path / "models/moonshine"
    model.mkdir(parents=True)
    with pytest.raises(UserError, match="lacks"):
        Rig(tmp_path)
    for name in MOONSHINE_FILES:
        (model / name).write_text("not a model")
    with Rig(tmp_path) as rig:
        assert "damaged" in str(until(lambda: rig.failures)[0])
