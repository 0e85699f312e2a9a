"""A quick sample of benchmarks/show.py."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from benchmarks.show import Hearing, Stage, across_the_table
from host.core.sound import Room
from host.speech.clips import Clips
from host.speech.faults import Faults
from host.speech.settings import SpeechSettings
from host.speech.synthesis.voice import Voice
from rig.guest_voice import speak

NOWHERE = Path("/nonexistent")


@pytest.fixture(
    scope="module", params=["unlearnt", pytest.param("cancelled", marks=pytest.mark.slow)]
)
def stage(request, tmp_path_factory):
    hearing = Hearing(SpeechSettings(), NOWHERE)
    with closing(Voice(SpeechSettings(), NOWHERE, NOWHERE, Faults(pytest.fail))) as voice:
        return Stage(request.param, voice, hearing, Clips(tmp_path_factory.mktemp("names")))


@pytest.mark.parametrize("sound", ["tick", "theme"])
@pytest.mark.parametrize(
    ("text", "meant"), [("ready", "choice:ready"), ("excuse me, host", "woke")]
)
def test_a_guest_is_heard_over_it(stage, sound, text, meant):
    assert stage.meanings(sound, across_the_table(speak(text), 0), 0) == [meant]


@pytest.mark.parametrize("sound", ["tick", "theme", "win"])
def test_alone_it_is_neither_an_answer_nor_talk(stage, sound):
    events = stage.events(sound, np.zeros(0), 0)
    assert all(isinstance(e, Room) and not (e.talking or e.loud) for e in events)
