"""Sentences that no template has, said to Moonshine by a synthetic guest in a real game."""

from functools import cache
from unittest.mock import Mock

import numpy as np
import pytest

from host.core.sound import Heard, Missed, Room, Woke
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import play_to
from host.testing.moments import table_at
from rig.guest_voice import espeak, speak

pytestmark = pytest.mark.slow


@cache
def expect(kind):
    return table_at(kind).speaker.expecting


def events(listener, kind, *parts):
    """A number among the parts is a pause, in seconds."""
    audio = [
        espeak(part, "en-us") if isinstance(part, str) else np.zeros(int(part * RATE), np.float32)
        for part in (0.5, *parts, 0.5)
    ]
    return [e for e in play_to(listener, expect(kind), audio) if not isinstance(e, Room)]


def meanings(*arguments):
    return [e.meaning for e in events(*arguments) if isinstance(e, Heard) and e.sure]


def test_an_answer_in_the_guests_own_words(listener):
    assert meanings(listener, "time-up", "please let us keep talking for a while") == [
        "choice:more-time"
    ]


def test_a_request_is_heard_to_its_end(listener):
    said = "excuse me host Elephant plays an action", 0.25, "on Tiger"
    assert meanings(listener, "talk", *said) == ["standing:play-action:3>0"]


def test_side_talk_gets_nothing(listener):
    assert events(listener, "reveal", "my sister has the same car as you") == []


def test_a_conversation_is_not_read_without_the_wake_phrase(listener):
    assert events(listener, "talk", "could you tell us who is in the lead") == []


def test_after_the_wake_phrase_something_always_comes(listener):
    (event,) = events(listener, "talk", "hey host what is the weather like tomorrow")
    assert event.meaning == "chat:off-topic"


def test_an_answer_that_does_not_fit_is_a_miss_with_its_words(listener):
    (event,) = events(listener, "reveal", "i really have no idea")
    assert isinstance(event, Missed) and "idea" in event.phrase


def test_a_second_thought_replaces_a_keyword_that_was_taken_at_once(listener):
    assert meanings(listener, "count", "six", 0.5, "sorry seven") == ["choice:7"]


def test_an_answer_is_withdrawn_if_it_only_opened_some_other_talk(listener):
    said = "different", 0.15, "people have been asking me all week"
    (event,) = events(listener, "reveal", *said)
    assert isinstance(event, Missed) and event.withdraws


def test_a_request_is_heard_as_well_after_many_answers(listener):
    for _ in range(20):
        heard = play_to(listener, expect("reveal"), [np.pad(speak("different"), RATE // 2)])
        assert any(isinstance(event, Heard) for event in heard)
    assert meanings(listener, "reveal", "excuse me host pause") == ["pause"]
    assert listener._waking._stream.now == listener._finder.now


def test_talk_after_an_answer_leaves_it_standing(listener):
    said = "different", 0.5, "who left the window open"
    assert meanings(listener, "reveal", *said) == ["choice:different"]


@pytest.mark.parametrize("said", ["hey host", "the host", "excuse me host"])
def test_a_wake_phrase_alone_is_transcribed_once_and_wakes_it_with_no_miss(
    listener, moonshine, monkeypatch, said
):
    guess = Mock(wraps=moonshine.guess)
    monkeypatch.setattr(moonshine, "guess", guess)
    assert [type(event) for event in events(listener, "ready", said, 2.0)] == [Woke]
    assert guess.call_count == 1
