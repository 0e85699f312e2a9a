"""A quick sample of the hearing benchmark. Its bounds are looser, since its samples are small."""

from functools import partial
from itertools import islice

import numpy as np
import pytest

from benchmarks.hearing import real, sounds
from benchmarks.hearing.trials import NUMBER, ONE_TO_SIX, WAKE, YES_NO, tally
from host.core.sound import Expect, Heard, Room
from host.speech.hearing import Listener, Utterance
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import conversation, play_to
from tests.marks import long

pytestmark = [pytest.mark.usefixtures("recordings"), pytest.mark.slow]


@pytest.fixture
def count(moonshine):
    return partial(tally, partial(Listener, moonshine))


def some(trials, size):
    trials = list(trials)
    return trials[:: max(1, len(trials) // size)][:size]


@pytest.mark.parametrize(
    ("room", "least"),
    [("clean", 22), ("café 10 dB", 19), long("echo", 19), long("faint", 21), long("clipped", 18)],
)
def test_most_answers_are_right_and_hardly_any_wrong(count, room, least):
    trials = some(real.answers(("yes", "no"), YES_NO, room, "report"), 12)
    outcomes = count(trials + some(real.answers(ONE_TO_SIX, NUMBER, room, "report"), 12))
    assert outcomes["right"] >= least
    assert outcomes["wrong"] <= 1


PARTY = dict(real.party_rows())


@pytest.mark.parametrize(
    ("row", "least"),
    [
        long("yes or no, babble at 5 dB", 7),
        long("yes or no, a song at 5 dB", 8),
        ("yes or no, one talker at 10 dB", 7),
        long("names and phrases, babble at 10 dB", 9),
        long("names and phrases, babble at 5 dB", 6),
        long("one sentence of eight, accented adults", 7),
        ("one sentence of eight, children", 6),
        ("their sentences at a yes-or-no question", 0),
        ("song alone", 0),
        long("jazz alone", 0),
    ],
)
def test_a_dozen_trials_of_each_party_row(count, row, least):
    outcomes = count(some(PARTY[row]("report"), 12))
    assert outcomes["right"] >= least
    assert outcomes["wrong"] <= (1 if least else 0)


def test_unrelated_words_are_seldom_taken(count):
    assert count(some(real.unrelated_words("clean", "report"), 30))["wrong"] <= 3


@pytest.mark.parametrize("room", real.MAIN_ROOMS)
def test_chatter_is_never_an_answer_or_a_wake_phrase(count, room):
    """alphacep/vosk-api#1339"""
    trials = islice(real.sentences((YES_NO, NUMBER, conversation(WAKE)), room, "report"), 9)
    assert count(trials)["wrong"] == 0


def test_babble_is_no_answer_and_no_name_and_leaves_a_lull(listener):
    events = play_to(listener, Expect(0, NUMBER.bare, {}, WAKE, record=True), [sounds.cafe()])
    assert not [event for event in events if isinstance(event, Heard | Utterance)]
    talking = 0
    for second in np.array_split(sounds.cafe(), 16):
        events += listener.feed(second)
        talking += [Room(), *(e for e in events if isinstance(e, Room))][-1].talking
    assert talking <= 4


@pytest.mark.parametrize("background", ["babble", "talk"])
def test_an_answer_is_taken_while_the_noise_goes_on(moonshine, background):
    """rhasspy/wyoming-satellite#195: the audio stops before there is any silence."""
    rng, taken = np.random.default_rng(0), 0
    for word, samples in some(sounds.words(("yes", "no"), "report"), 12):
        spoken = sounds.trimmed(samples)
        if background == "babble":
            audio = sounds.in_noise(spoken, sounds.cafe(), 10, rng)[: -RATE // 4]
        else:
            audio = real.talked_over(spoken, rng)[: len(spoken) + RATE]
        listener = Listener(moonshine)
        listener.expect(YES_NO)
        taken += any(getattr(event, "meaning", None) == word for event in listener.feed(audio))
    assert taken >= 9
