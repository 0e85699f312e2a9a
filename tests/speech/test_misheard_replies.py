"""A short reply that means nothing is asked about, however long the host took over its question."""

from pathlib import Path

import numpy as np
import pytest

from benchmarks.hearing.trials import YES_NO
from host.core.sound import Missed
from host.speech.audio import span, to_pcm
from host.speech.listening.recognition import ListenerService
from host.speech.settings import SpeechSettings
from rig.guest_voice import espeak

pytestmark = pytest.mark.slow

HOST, QUIET, REPLY = "the host speaks", "quiet", "reply"


@pytest.mark.parametrize(
    ("steps", "misses"),
    [
        ([(HOST, 6), (QUIET, 1), (REPLY, 2)], 1),
        ([(HOST, 1), (QUIET, 1), (REPLY, 2), (HOST, 1), (QUIET, 1), (REPLY, 2)], 2),
        ([(HOST, 1), (QUIET, 4), (REPLY, 2)], 0),
    ],
    ids=["a long question", "asked once more", "a remark long afterwards"],
)
def test_the_time_to_reply_runs_from_the_end_of_the_hosts_speech(steps, misses):
    """The host's own voice has been cancelled, so the listener gets silence meanwhile."""
    service, events = ListenerService(SpeechSettings(), Path("no models folder")), []
    service.feed(b"", YES_NO, True, True)
    for step, seconds in steps:
        said = espeak("marmalade") if step == REPLY else np.zeros(0, np.float32)
        for chunk in np.array_split(np.pad(said, (0, span(seconds))), 10 * seconds):
            events += service.feed(to_pcm(chunk), None, False, step == HOST)[0]
    assert sum(isinstance(event, Missed) for event in events) == misses
