from pathlib import Path

import pytest

from benchmarks.hearing import sounds
from host.speech.hearing import Listener
from host.speech.hearing.choice import open_recogniser
from host.speech.settings import SpeechSettings


@pytest.fixture(scope="session")
def moonshine():
    return open_recogniser(SpeechSettings(recogniser="moonshine"), Path("no models folder"))


@pytest.fixture
def listener(moonshine):
    return Listener(moonshine)


@pytest.fixture
def recordings():
    if not sounds.AUDIO.is_dir():
        pytest.skip(f"the recordings of real people are not in {sounds.AUDIO}")
    return sounds.AUDIO
