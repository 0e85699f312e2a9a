"""Devices that the virtual room can't imitate, played by fakes/sounddevice.py."""

import time

import numpy as np
import pytest

from host.core.sound import Devices
from host.speech.audio import VOICE_RATE
from host.speech.devices import streams
from host.speech.devices.streams import BlockClock, best_first
from host.speech.listening import ears
from host.speech.synthesis.chimes import LISTEN_HZ
from tests.speech.cards import JABRA, JACK
from tests.speech.rig import Rig, until, workers

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("rate", "channels"), [(48_000, 2), (16_000, 6), (96_000, 1)])
def test_a_fussy_device_is_opened_as_it_is(tmp_path, cards, rate, channels):
    """OHF-Voice/linux-voice-assistant#5: a speakerphone takes only 48 kHz, or only stereo."""
    card = JABRA | {"rate": rate, "channels": channels}
    cards.plug_in(card)
    with Rig(tmp_path) as rig:
        rig.say(chime="listen")
        assert rig.hears(lambda: cards.speak(card))
    played = cards.played(card)
    pitch = np.abs(np.fft.rfft(played)).argmax() * rate / len(played)
    assert pitch == pytest.approx(LISTEN_HZ, abs=20)


def test_a_device_is_found_again_by_name_under_a_new_number(tmp_path, cards):
    """spatialaudio/python-sounddevice#47: a device is unplugged and plugged in again."""
    cards.plug_in(JABRA, JACK)
    with Rig(tmp_path, microphone="jabra", speaker="Jabra SPEAK 410 USB (hw:0,0)") as rig:
        assert rig.found == Devices(True, True)
        cards.plug_in(JACK)
        until(lambda: rig.devices == Devices(False, False))
        rig.call("Nobody hears this, and the game goes on.")
        cards.plug_in(JACK, JABRA)
        until(lambda: rig.devices == Devices(True, True))
        rig.call("Back again.")
        assert rig.hears(lambda: cards.speak(JABRA))
    assert cards.played(JABRA).any() and not len(cards.played(JACK))


def test_the_speaker_stays_open_while_a_missing_microphone_is_looked_for(tmp_path, cards, caplog):
    """respeaker/seeed-voicecard#321: the microphone is missing after an update.

    rhasspy/piper#116 and nateshmbhat/pyttsx3#181: a speaker that closes swallows the next word.
    """
    cards.plug_in(JACK)
    with Rig(tmp_path, microphone="Jabra", speaker="Headphones") as rig:
        assert rig.found == Devices(microphone=False, speaker=True)
        stream = workers("SpeakerStream")
        until(lambda: len(cards.played(JACK)) > 3 * JACK["rate"])
        assert not cards.played(JACK).any()
        rig.call("I can't find a microphone.")
        cards.plug_in(JACK, JABRA)
        until(lambda: rig.devices.microphone)
        assert workers("SpeakerStream") == stream and all(d.speaker for d in rig.of(Devices))
    assert ["one of: Headphones" in m for m in caplog.messages if "microphone" in m] == [True]


def test_with_no_name_set_a_usb_device_is_preferred_to_the_jack(tmp_path, cards):
    cards.plug_in(JACK, JABRA)
    with Rig(tmp_path, listen=False) as rig:
        rig.say(chime="point")
    assert cards.played(JABRA).any() and not len(cards.played(JACK))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"name": "USB Microphone"}, {"name": "USB Speaker", "only": "out"}),
        ({"name": "USB Speaker"}, {"name": "USB Microphone", "only": "in"}),
    ],
)
def test_a_card_that_has_only_that_direction_is_preferred(tmp_path, cards, first, second):
    cards.plug_in(JACK, JABRA | first, JABRA | second)
    with Rig(tmp_path) as rig:
        in_use = {check.name: check.detail for check in rig.sound.checks()}
    assert "USB Speaker" in in_use["speaker"] and "USB Microphone" in in_use["microphone"]


def test_a_speaker_that_is_playing_is_not_taken_for_a_plain_microphone(tmp_path, monkeypatch):
    """PortAudio can't open its busy output, and so lists only its input."""
    monkeypatch.setattr(streams, "DEVICE_FILES", tmp_path)
    for file in "pcmC0D0p", "pcmC0D0c", "pcmC1D0c":
        (tmp_path / file).touch()
    listed = [
        {
            "index": n,
            "name": f"{name} (hw:{n},0)",
            "max_input_channels": 1,
            "max_output_channels": 0,
        }
        for n, name in enumerate(["USB Speaker", "USB Microphone"])
    ]
    assert best_first(listed, "microphone", default=0) == listed[::-1]


def test_only_zeros_is_reported_and_cleared_by_the_word_that_is_heard(tmp_path, cards, monkeypatch):
    """respeaker/seeed-voicecard#321: the microphone gives only zeros."""
    monkeypatch.setattr(ears, "ZEROS_FROM_THE_START_SECONDS", 1.0)
    cards.plug_in(JABRA)
    with Rig(tmp_path, speak=False) as rig:
        rig.say(chime="listen")
        until(lambda: rig.devices.microphone is False)
        cards.speak(JABRA)
        assert until(lambda: rig.understood)[0].meaning == "different"
        time.sleep(2)  # Having carried sound, it may now be a noise gate.
        assert [devices.microphone for devices in rig.of(Devices)] == [False, True]


def test_quieter_and_louder_change_the_level_within_limits(tmp_path, cards):
    cards.plug_in(JACK | {"rate": VOICE_RATE})
    peaks = []
    with Rig(tmp_path, listen=False) as rig:
        for change in rig.sound.quieter, rig.sound.louder:
            for _ in range(20):
                change()
            before = len(cards.played(JACK))
            rig.say("Testing.")
            peaks.append(np.abs(cards.played(JACK)[before:]).max())
    assert 0.02 < peaks[0] < peaks[1] / 5 and peaks[1] < 1


def test_without_portaudio_the_cure_is_given_and_cues_still_end(tmp_path, monkeypatch, caplog):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    with Rig(tmp_path) as rig:
        assert rig.found == Devices(False, False)
        rig.call("Hello.")
    assert "apt install libportaudio2" in caplog.text


def test_a_streams_clock_ignores_jitter_and_follows_a_slip():
    clock, jitter = BlockClock(0), np.random.default_rng(0).uniform(0, 0.04, 600)
    origins = []
    for block, late in enumerate(jitter):
        clock.tick(block / 50 + late + (0.3 if block >= 400 else 0))
        origins.append(clock.origin)
    assert len(set(origins[50:400])) == 1
    assert origins[-1] - origins[399] == pytest.approx(0.3, abs=0.01)


def test_a_usb_card_takes_over_from_the_jack_each_time_that_it_appears(tmp_path, cards):
    cards.plug_in(JACK)
    with Rig(tmp_path) as rig:
        for _ in range(2):
            before = len(cards.played(JABRA))
            cards.plug_in(JACK, JABRA)
            until(lambda: len(cards.played(JABRA)) > before and len(workers("Stream")) == 2)  # noqa: B023
            rig.call("Here I am.")
            assert cards.played(JABRA)[before:].any() and rig.hears(lambda: cards.speak(JABRA))
            cards.plug_in(JACK)
            until(lambda: rig.devices != Devices(True, True))
            until(lambda: rig.devices == Devices(True, True))
    assert not cards.played(JACK).any() and not workers()


def test_a_speaker_that_the_owner_named_is_kept_when_a_usb_card_appears(tmp_path, cards):
    cards.plug_in(JACK)
    with Rig(tmp_path, listen=False, speaker="headphones") as rig:
        cards.plug_in(JACK, JABRA)
        rig.say("This line lasts for longer than it takes to notice a new card.")
        rig.say(chime="point")
    assert not len(cards.played(JABRA))


def test_a_service_says_through_another_speaker_that_its_own_is_missing(tmp_path, cards):
    cards.plug_in(JACK)
    with Rig(tmp_path, listen=False, service=True, speaker="jabra") as rig:
        rig.say(*rig.notices)
        assert "can't use the speaker" in rig.notices[0] and cards.played(JACK).any()
        cards.plug_in(JACK, JABRA)
        until(lambda: len(cards.played(JABRA)) and len(workers("Stream")) == 1)
        rig.say(chime="point")
    assert cards.played(JABRA).any()


def test_the_level_follows_the_microphone(tmp_path, cards):
    cards.plug_in(JABRA)
    with Rig(tmp_path, speak=False) as rig:
        assert rig.sound.level < -100
        cards.speak(JABRA, "testing, one two three")
        until(lambda: -35 < rig.sound.level < -10)
        until(lambda: rig.sound.level < -60)


def test_streams_that_keep_dropping_out_get_larger_buffers(tmp_path, cards):
    card = JABRA | {"least_latency": 0.1}
    cards.plug_in(card)
    with Rig(tmp_path) as rig:
        (first,) = workers("SpeakerStream")
        rig.call("This line breaks up.")
        until(lambda: not first.is_running())
        rig.call("This one is whole.")
        steady = workers("Stream")
        assert rig.hears(lambda: cards.speak(card))
        assert workers("Stream") == steady and rig.devices == Devices(True, True)


def test_a_running_host_reports_its_devices_and_its_timings(tmp_path, cards):
    cards.plug_in(JABRA)
    with Rig(tmp_path) as rig:
        report = {check.name: check for check in rig.sound.report()}
        assert rig.hears(lambda: cards.speak(JABRA))
    assert JABRA["name"] in report["microphone"].detail
    assert report["reply-time"].figures["gap_seconds"] > 0.1
    assert report["voice-time"].figures and report["recogniser-time"].figures
