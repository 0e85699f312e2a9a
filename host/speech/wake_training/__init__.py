"""Trains a spotter for any phrase, from synthetic voices. A game never imports this."""

from host.speech.wake_training.job import train_wake

__all__ = ["train_wake"]
