"""From the microphone's samples to what was meant. It has no threads, devices or clock."""

from host.speech.hearing.choice import check_models, open_listener
from host.speech.hearing.listener import Listener, Utterance

__all__ = ["Listener", "Utterance", "check_models", "open_listener"]
