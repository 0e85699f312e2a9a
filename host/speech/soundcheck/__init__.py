"""The spoken check of the speaker and the microphone."""

from host.speech.soundcheck.dialogue import SoundCheck
from host.speech.soundcheck.talk import Talk

__all__ = ["SoundCheck", "Talk"]
