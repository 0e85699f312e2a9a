import os
from pathlib import Path

import pytest

from tests.speech.cards import Cards

FAKES = Path(__file__).parent / "fakes"


@pytest.fixture
def cards(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(FAKES)
    monkeypatch.setenv("PATH", str(FAKES), prepend=os.pathsep)
    monkeypatch.setenv("FAKE_CARDS", str(tmp_path))
    return Cards(tmp_path)
