"""Finds a wake phrase in a run of talk, and the request that follows it."""

from host.speech.hearing.wake.rules import WakeRules
from host.speech.hearing.wake.spotter import Spotters
from host.speech.hearing.wake.waking import Waking

__all__ = ["Spotters", "WakeRules", "Waking"]
