"""A started SoundSystem with everything that it has posted, and ways to get at its parts."""

import os
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest import mock

import psutil
import pytest

from host.core.sound import Cue, CueEnded, Devices, Expect, Heard, Recorded, Woke
from host.speech.settings import SpeechSettings
from host.speech.synthesis.choice import find_piper
from host.speech.system import SoundSystem

ANSWERS = {"same": "same", "different": "different"}
QUESTION = Expect(7, ANSWERS, {"pause": "pause"}, ("excuse me, host",))
PATIENCE = 60


class Rig:
    def __init__(self, folder, *, listen=True, speak=True, service=False, **settings):
        self.events, self.failures, self.notices = [], [], []
        self._ids = count(1)
        self.sound = SoundSystem(
            SpeechSettings(**settings),
            models=folder / "models",
            data=folder / "data",
            post=self.events.append,
            fail=self.failures.append,
            listen=listen,
            speak=speak,
            notice=self.notices.append if service else None,
        )

    def __enter__(self):
        self.found = self.sound.start()
        self.sound.expect(QUESTION)
        return self

    def __exit__(self, *_):
        self.sound.close()

    @property
    def devices(self):
        return [self.found, *self.of(Devices)][-1]

    @property
    def understood(self):
        return self.of(Heard | Woke | Recorded)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def say(self, *parts, chime=None, wait=True):
        cue = Cue(next(self._ids), parts, chime)
        self.sound.say(cue)
        if wait:
            until(lambda: CueEnded(cue.id) in self.events)
        return cue.id

    def call(self, *parts):
        self.say(*parts, wait=False)
        self.say(chime="listen")

    def hears(self, say_it, meaning="different"):
        """A busy machine can lose a word, so like a guest it tries again."""
        before = len(self.of(Heard))
        for _ in range(3):
            say_it()
            if until(lambda: self.of(Heard)[before:], seconds=5, required=False):
                return [event.meaning for event in self.of(Heard)[before:]] == [meaning]
        return False


def until(condition, seconds=PATIENCE, required=True):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert result or not required, f"still not so after {seconds} s"
    return result


@contextmanager
def inside(room):
    """Workers started meanwhile get the room's devices."""
    with room, mock.patch.dict(os.environ, room.variables):
        yield room


def workers(label=""):
    """This process's live workers whose factory has that in its name."""
    found = []
    for child in psutil.Process().children():
        try:
            command = " ".join(child.cmdline())
        except psutil.Error:
            continue
        if "host.speech.worker" in command and label in command:
            found.append(child)
    return found


def piper_models():
    """A models folder with a Piper voice: $PIPER_MODELS, or the checkout's."""
    models = Path(os.environ.get("PIPER_MODELS") or Path(__file__).parents[2] / "models")
    if not find_piper(SpeechSettings(), models):
        pytest.skip("needs Piper and its voice: party-host models get voice")
    return models
