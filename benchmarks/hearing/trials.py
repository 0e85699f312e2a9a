"""Plays one recording to a fresh listener, and counts what came of many."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from host.config import load_config
from host.core.errors import UserError
from host.core.sound import Expect, Heard, Woke
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.recordings import play_to, question
from host.speech.settings import SpeechSettings

WAKE = SpeechSettings().wake_phrases
ONE_TO_SIX = ("one", "two", "three", "four", "five", "six")
YES_NO = question(("yes", "no"), WAKE)
NUMBER = question(ONE_TO_SIX, WAKE)
NAMES = question(("alexa", "computer", "view glass", "marvin", "sheila", "nobody"), WAKE)
OUTCOMES = ("right", "wrong", "checked", "nothing")


class Trial(NamedTuple):
    samples: np.ndarray
    expect: Expect
    meant: str | None  # None when nothing should be heard.


def recognisers():
    models = load_config().models_folder
    for name in ("moonshine", "vosk"):
        try:
            yield open_recogniser(SpeechSettings(recogniser=name), models)
        except UserError as error:
            print(f"\nNot measured: {error}")


def outcome(listener, trial):
    """Wrong is anything acted on that wasn't meant. Checked is a "was that four?"."""
    events = play_to(listener, trial.expect, [trial.samples.astype(np.float32)])
    heard = [event for event in events if isinstance(event, Heard)]
    acted_on = {event.meaning for event in heard if event.sure}
    woke = any(isinstance(event, Woke) for event in events)
    if acted_on - {trial.meant} or (woke and trial.meant is None):
        return "wrong"
    if acted_on:
        return "right"
    return "checked" if heard else "nothing"


def tally(new_listener, trials):
    return Counter(outcome(new_listener(), trial) for trial in trials)
