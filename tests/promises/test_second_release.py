"""What f00f5e2 offered that a list of names misses. None of it may be edited to make it pass."""

import numpy as np
import pytest

from host.core.sound import Expect, Heard
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.listener import Listener
from host.speech.hearing.recogniser import RATE
from host.speech.settings import SpeechSettings
from host.testing import Driver
from rig.guest_voice import speak

DRIVER_FIELDS = (
    "data events games hints journal memory names now phones ports regulars session speaker"
)
SPEAKER_FIELDS = "expecting forgotten hold played prepared queue rehearsed speed volume"


def test_a_driver_and_its_speaker_still_have_their_fields():
    table = Driver("two-some", microphone=True)
    assert vars(table).keys() >= set(DRIVER_FIELDS.split())
    assert vars(table.speaker).keys() >= set(SPEAKER_FIELDS.split())


def test_a_view_can_be_kept_in_a_set():
    table = Driver("two-some")
    table.join("Ann")
    assert len({table.view("Ann"), table.view("Ann"), table.view()}) == 2


class OwnRecogniser:
    """It has only the methods that the release asked for."""

    name = "own"

    def __init__(self, real):
        self.match, self.transcribe = real.match, real.transcribe


@pytest.mark.slow
def test_a_listener_hears_through_a_recogniser_of_the_programs_own(tmp_path):
    moonshine = open_recogniser(SpeechSettings(recogniser="moonshine"), tmp_path)
    listener, quiet = Listener(OwnRecogniser(moonshine)), np.zeros(2 * RATE, np.float32)
    listener.expect(Expect(1, {"same": "same", "different": "different"}, {}, ("hey host",)))
    events = listener.feed(np.concatenate([quiet, speak("different"), quiet]))
    assert [event.meaning for event in events if isinstance(event, Heard)] == ["different"]
