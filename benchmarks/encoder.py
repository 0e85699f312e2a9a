"""The sentence encoder, for benchmarks, training and tests."""

import os
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from sys import stderr

from benchmarks.hearing.voices import CACHE
from host.downloads.catalogue import MEANING
from host.downloads.install import install_download


@cache
def encoder():
    """Its folder. It is fetched unless the tests' own models have it."""
    models = Path(os.environ.get("PIPER_MODELS", CACHE))
    if not MEANING.is_in(models / MEANING.name):
        with redirect_stdout(stderr):
            install_download(MEANING, models)
    return models / MEANING.name
