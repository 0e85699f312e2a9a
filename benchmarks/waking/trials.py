"""Plays recordings to fresh listeners. Unlike at a question, a wake phrase alone may be right."""

import time
from collections import Counter

from benchmarks.waking.rows import WAKE_ALONE
from host.core.sound import Heard, Woke
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import play_to


def outcome(listener, trial):
    events = play_to(listener, trial.expect, [trial.samples.astype("float32")])
    meanings = {event.meaning for event in events if isinstance(event, Heard) and event.sure}
    woke = any(isinstance(event, Woke) for event in events)
    if meanings - {trial.meant} or (woke and trial.meant is None):
        return "wrong"
    if meanings or (woke and trial.meant == WAKE_ALONE):
        return "right"
    return "chime" if woke else "nothing"


def tally(new_listener, trials):
    """The outcomes, and the share of one core that listening took."""
    counts, spent, seconds = Counter(), 0.0, 0.0
    for trial in trials:
        listener, began = new_listener(), time.process_time()
        counts[outcome(listener, trial)] += 1
        spent += time.process_time() - began
        seconds += len(trial.samples) / RATE + 1
    return counts, spent / seconds
