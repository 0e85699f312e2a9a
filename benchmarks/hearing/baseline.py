"""The plain way: wait for silence, transcribe, and match the text."""

import numpy as np

from host.core.phrases import NUMBERS
from host.core.sound import Heard
from host.core.text import fold
from host.speech.hearing.sound.frames import Framer, frames_in

SILENCE = frames_in(0.5)
LEAD_IN = frames_in(0.3)
DIGITS = {str(number): word for number, word in enumerate(NUMBERS)}


class PlainListener:
    def __init__(self, recogniser):
        self._recogniser = recogniser
        self._framer = Framer()
        self._frames = []
        self._quiet = None

    def expect(self, expect):
        self._meanings = {fold(phrase): meaning for phrase, meaning in expect.bare.items()} | {
            fold(f"{wake} {phrase}"): meaning
            for wake in expect.wake
            for phrase, meaning in expect.woken.items()
        }

    def feed(self, samples):
        heard = []
        for frame in self._framer.split(samples):
            self._frames.append(frame.samples)
            if frame.voice > 0.5:
                self._quiet = 0
            elif self._quiet is None:
                self._frames = self._frames[-LEAD_IN:]
            else:
                self._quiet += 1
            if self._quiet == SILENCE:
                words = fold(self._recogniser.transcribe(np.concatenate(self._frames))).split()
                text = " ".join(DIGITS.get(word, word) for word in words)
                if text in self._meanings:
                    heard.append(Heard(0, self._meanings[text], text))
                self._frames, self._quiet = [], None
        return heard
