import math
import os
from pathlib import Path

import pytest

from host.speech.listening import ears
from tests.speech.cards import Cards

FAKES = Path(__file__).parent / "fakes"


@pytest.fixture
def cards(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(FAKES)
    monkeypatch.setenv("PATH", str(FAKES), prepend=os.pathsep)
    monkeypatch.setenv("FAKE_CARDS", str(tmp_path))
    # An idle card gives exact zeros, so on a slow run it would be reported as muted.
    monkeypatch.setattr(ears, "ZEROS_FROM_THE_START_SECONDS", math.inf)
    return Cards(tmp_path)
