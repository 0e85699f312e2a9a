"""The guard and the real recogniser, in simulated rooms and without waiting for real time."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from host.core.sound import Expect, Heard, Recorded, Woke
from host.speech.audio import BLOCK_SAMPLES, EAR_RATE, VOICE_RATE, gain, level_db, resample, span
from host.speech.clips import Clips
from host.speech.echo import EchoGuard
from host.speech.echo.canceller import Canceller
from host.speech.echo.played import Played
from host.speech.faults import Faults
from host.speech.listening.ears import Ears
from host.speech.listening.recognition import Recognition
from host.speech.settings import SpeechSettings
from host.speech.synthesis.chimes import TUNES, chime_samples, tick_samples
from host.speech.synthesis.voice import Voice
from rig.guest_voice import speak
from tests.marks import long, slow

NOWHERE = Path("/nonexistent")
VOLUME = gain(-7.5)
GREETING = ["Hello, and welcome to the party.", "Which are you better at than your partner?"] * 2
BAIT = ["Yes.", "Different.", "Excuse me host pause.", "No.", "Same or different?", "Yes."]
ANSWERS = {word: word for word in ("yes", "no", "same", "different")}
EXPECT = Expect(1, ANSWERS, {"pause": "pause"}, ("excuse me, host",))


@pytest.fixture(scope="module")
def voice():
    with closing(Voice(SpeechSettings(), NOWHERE, NOWHERE, Faults(pytest.fail))) as voice:
        yield voice


@pytest.fixture(scope="module")
def recognition():
    with closing(Recognition(SpeechSettings(), NOWHERE, Faults(pytest.fail, None))) as recognition:
        recognition.load()
        yield recognition


@pytest.fixture
def scene(voice, recognition, tmp_path):
    return Scene(voice, recognition, Clips(tmp_path))


class Scene:
    def __init__(self, voice, recognition, clips):
        self.voice, self.recognition, self.clips = voice, recognition, clips
        self.played, self.now = Played(), span(1)

    def say(self, lines, pause=0.6):
        for line in lines:
            self.play(self.voice.render(line), "voice", pause)

    def play(self, samples, role, pause):
        samples = resample(samples, VOICE_RATE, EAR_RATE) * VOLUME
        self.played.add(self.now, samples, role)
        self.now += (len(samples) + span(pause)) // BLOCK_SAMPLES * BLOCK_SAMPLES

    def echo(self, delay=0.16):
        return self.played.between(-span(delay), self.now + span(2) - span(delay))

    def hear(self, microphone, guest=None, at=0, expect=EXPECT, **options):
        microphone = microphone.astype(np.float32)
        if guest is not None:
            microphone[at : at + len(guest)] += guest * 0.6
        self.guard, events = EchoGuard(self.played, **options), []
        ears = Ears(self.guard, self.recognition, self.clips, events.append)
        self.recognition.expect = expect
        for start in range(0, len(microphone) - 2 * BLOCK_SAMPLES, 2 * BLOCK_SAMPLES):
            ears.hear(microphone[start : start + 2 * BLOCK_SAMPLES], start, after_gap=not start)
        return [getattr(e, "meaning", e) for e in events if isinstance(e, Heard | Woke | Recorded)]


def reverberant(samples, seed=0):
    length = span(0.45)
    response = np.random.default_rng(seed).normal(size=length) * np.logspace(0, -3, length)
    response *= gain(-3) / np.linalg.norm(response)
    response[0] = 1
    size = 1 << (len(samples) + length).bit_length()
    spectrum = np.fft.rfft(samples, size) * np.fft.rfft(response, size)
    return np.fft.irfft(spectrum)[: len(samples)].astype(np.float32)


def overdriven(samples):
    return reverberant(np.tanh(samples * 12) / 8)


def test_without_the_guard_the_host_would_answer_itself(scene):
    scene.say(BAIT)
    echo, scene.played = scene.echo(), Played()
    assert len(scene.hear(echo)) >= 3


@pytest.mark.parametrize("interrupting", [True, False])
@pytest.mark.parametrize(
    ("delay", "room"),
    [long(0.16, np.copy), (0.45, reverberant), slow(0.8, np.copy), slow(0.16, overdriven)],
)
def test_it_never_hears_itself(scene, delay, room, interrupting):
    """esphome/home-assistant-voice-pe#621: the speaker is beside the microphone, and late."""
    scene.say(BAIT + GREETING + BAIT)
    assert scene.hear(room(scene.echo(delay)), interrupting=interrupting) == []
    assert abs(scene.guard.delay - span(delay)) < span(0.01)


def test_it_takes_turns_where_cancelling_fails(scene):
    scene.say(GREETING * 2, pause=0.25)
    scene.hear(overdriven(scene.echo()))
    assert not scene.guard.interruptible


@pytest.mark.slow
@pytest.mark.parametrize("before", [np.zeros_like, reverberant], ids=["switched on", "moved"])
def test_a_speaker_that_changes_after_the_check_is_not_heard(scene, before):
    scene.say(GREETING * 2, pause=0.25)
    change = scene.now
    scene.say(BAIT * 2)
    echo = scene.echo()
    assert scene.hear(np.concatenate((before(echo)[:change], reverberant(echo, 1)[change:]))) == []


@pytest.mark.slow
@pytest.mark.parametrize("room", [long(np.zeros_like), long(np.copy), reverberant])
@pytest.mark.parametrize("said", ["different", "excuse me, host, pause"])
def test_a_guest_is_heard_over_the_host(scene, room, said):
    scene.say(GREETING * 2, pause=0.25)
    echo = room(scene.echo())
    tries = [scene.hear(echo, speak(said), scene.now - span(early)) for early in (3, 4, 5)]
    heard = [each for meanings in tries for each in meanings if each != Woke(EXPECT.token)]
    assert len(heard) >= 2 and set(heard) == {said.split()[-1]}


@pytest.mark.parametrize("interrupting", [True, False])
@pytest.mark.parametrize("room", [reverberant, slow(overdriven)])
def test_an_answer_on_top_of_the_chime_is_heard(scene, room, interrupting):
    scene.say(GREETING, pause=0.14)
    at = scene.now + span(0.45)
    scene.play(chime_samples("listen"), "ping", 1)
    echo = room(scene.echo(0.45))
    assert scene.hear(echo, speak("different"), at, interrupting=interrupting) == ["different"]


@pytest.mark.slow
@pytest.mark.parametrize("greeting", [[], GREETING])
def test_no_chime_is_an_answer_or_a_name(scene, greeting):
    scene.say(greeting)
    for chime in ("listen", *TUNES):
        scene.play(chime_samples(chime), "ping" if chime == "listen" else "tune", 1.5)
    names = Expect(1, ANSWERS, {}, EXPECT.wake, record=True)
    assert scene.hear(reverberant(scene.echo()), expect=names) == []


@pytest.mark.parametrize("tune", TUNES)
def test_a_tune_is_taken_out_before_the_echo_is_learnt(tune):
    scene = Scene(None, None, None)
    scene.play(chime_samples(tune), "tune", 0)
    heard, guard = reverberant(scene.echo(0.3)), EchoGuard(scene.played)
    starts = range(0, len(heard) - 5 * BLOCK_SAMPLES, 5 * BLOCK_SAMPLES)
    left = np.concatenate([guard.process(heard[at : at + 5 * BLOCK_SAMPLES], at) for at in starts])
    assert level_db(heard) - level_db(left) > 12


def test_a_long_tick_does_not_unteach_the_canceller(scene):
    scene.say(GREETING * 2, pause=0.25)
    for count in range(45):
        scene.play(tick_samples(count), "tune", 0.96)
    end = scene.now + span(1.1)
    scene.say(GREETING[:1])
    heard = reverberant(scene.echo()) + np.random.default_rng(0).normal(
        0, 0.001, scene.now + span(2)
    )
    guard = EchoGuard(scene.played)
    for start in range(0, end, 5 * BLOCK_SAMPLES):
        guard.process(heard[start : start + 5 * BLOCK_SAMPLES].astype(np.float32), start)
    assert guard.interruptible and guard.cancelled_db > 20


@pytest.mark.parametrize("parts_per_million", [long(0), 60, -120])
def test_the_canceller_follows_two_clocks_that_drift_apart(scene, parts_per_million):
    scene.say(GREETING * 2, pause=0.25)
    played = scene.played.between(0, scene.now)
    heard = resample(reverberant(scene.echo(0.05)), 1_000_000, 1_000_000 + parts_per_million)
    heard = heard[: len(played)]
    left = Canceller().process(heard, played)
    assert level_db(heard[-span(5) :]) - level_db(left[-span(5) :]) > 25
