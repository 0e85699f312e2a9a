"""The sentence encoder that scripts/test fetches, if it could."""

import os
from pathlib import Path

import pytest

from host.downloads.catalogue import encoder_in

ENCODER = encoder_in(Path(os.environ.get("PIPER_MODELS", os.devnull)))
needs_encoder = pytest.mark.skipif(not ENCODER, reason="needs the encoder: run scripts/test")
