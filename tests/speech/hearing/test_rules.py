"""The records that a listener is given, and the benchmark that switches their rules off."""

from functools import partial
from types import SimpleNamespace

import numpy as np

from benchmarks import subtraction
from benchmarks.hearing.trials import YES_NO, Trial, outcome
from host.speech.hearing import Listener, Rules
from host.speech.hearing.recognisers.recogniser import RATE
from rig.guest_voice import speak


def test_every_rule_of_the_benchmark_changes_a_field_that_exists():
    for values in subtraction.RULES.values():
        assert subtraction.changed(Rules(), values) != Rules()


def test_a_trial_is_replayed_only_for_a_rule_that_the_listener_read(moonshine):
    listeners = []

    def new_listener(**options):
        listeners.append(Listener(moonshine, **options))
        return listeners[-1]

    trial = partial(outcome, trial=Trial(np.pad(speak("yes"), RATE // 2), YES_NO, "yes"))
    deaf, unread = {"answers.least_voice": 2.0}, {"turns.mend_words": 0}
    counts = subtraction.subtract(new_listener, SimpleNamespace(), trial, [deaf, unread])
    assert [each["right"] for each in counts] == [1, 0, 1]
    assert len(listeners) == 2
