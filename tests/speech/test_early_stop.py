from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from host.core.sound import Heard, Woke
from host.speech.audio import BLOCK_SAMPLES, span, to_pcm
from host.speech.listening.recognition import ListenerService
from host.speech.settings import SpeechSettings
from rig.guest_voice import speak
from tests.speech import rig

pytestmark = pytest.mark.slow

QUESTION = replace(rig.QUESTION, woken={"pause": "pause", "more time": "more-time"})


@pytest.fixture(scope="module")
def service():
    return ListenerService(SpeechSettings(), Path("/nonexistent"))


def events(service, text, host_speaking=True):
    """Each event's type, and whether the guest was still talking."""
    samples, lead = speak(text), span(1)
    audio = np.pad(samples, (lead, span(2) - len(samples) % BLOCK_SAMPLES))
    found = []
    for start in range(0, len(audio), BLOCK_SAMPLES):
        pcm, first = to_pcm(audio[start : start + BLOCK_SAMPLES]), start == 0
        new, _ = service.feed(pcm, QUESTION if first else None, first, host_speaking)
        talking = start < lead + len(samples)
        found += [(type(event), talking) for event in new if isinstance(event, Heard | Woke)]
    return found


def test_a_talking_host_is_woken_before_the_request_is_over(service):
    assert events(service, "excuse me, host, more time") == [(Woke, True), (Heard, False)]


def test_a_silent_host_waits_for_the_whole_request(service):
    assert events(service, "excuse me, host, pause", host_speaking=False) == [(Heard, False)]


def test_a_wake_phrase_alone_wakes_it_once(service):
    assert [kind for kind, _ in events(service, "excuse me, host")] == [Woke]


@pytest.mark.parametrize("chatter", ["excuse me, whose drink is this", "a host of reasons to go"])
def test_chatter_does_not_stop_it(service, chatter):
    assert events(service, chatter) == []
