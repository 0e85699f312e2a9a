"""Turns the microphone's samples into what was meant. It has no threads, devices or clock."""

from host.speech.hearing.choice import check_models, open_listener
from host.speech.hearing.listener import Listener, Utterance
from host.speech.hearing.rules import Rules

__all__ = ["Listener", "Rules", "Utterance", "check_models", "open_listener"]
