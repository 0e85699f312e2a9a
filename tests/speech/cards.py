"""Works the sound cards of fakes/sounddevice.py and the mixers of fakes/amixer."""

import json

from host.speech.audio import EAR_RATE, from_pcm, resample, to_pcm
from rig.guest_voice import speak

JACK = {"name": "Headphones", "rate": 44_100, "channels": 1}
JABRA = {"name": "Jabra SPEAK 410 USB", "rate": 48_000, "channels": 2}


class Cards:
    def __init__(self, folder):
        self.folder = folder

    def plug_in(self, *cards):
        self._write("cards.json", json.dumps(cards).encode())

    def speak(self, card, text="different"):
        samples = resample(speak(text), EAR_RATE, card["rate"])
        self._write(f"{card['name']}.in", to_pcm(samples, card["channels"]))

    def played(self, card):
        file = self.folder / f"{card['name']}.out"
        return from_pcm(file.read_bytes() if file.exists() else b"", card["channels"])

    def set_mixer(self, card, **controls):
        """Each is NAME={"Playback": [decibels, on], "Capture": [decibels, on]}, or one side."""
        self._write(f"mixer{card}.json", json.dumps(controls).encode())

    def mixer(self, card):
        return json.loads((self.folder / f"mixer{card}.json").read_text())

    def _write(self, name, content):
        (self.folder / "draft").write_bytes(content)
        (self.folder / "draft").replace(self.folder / name)
