"""Everyday sentences through the grammar, and through Moonshine with a synthetic guest."""

from functools import cache

import numpy as np
import pytest

from benchmarks.hearing.trials import WAKE
from host.core.sound import Expect, Heard, Missed, Room, Woke
from host.core.templates import Automaton, Leeway, Option, Topic, open_books
from host.speech.hearing.recognisers.grammar import grammar_of
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import play_to
from rig.guest_voice import espeak, speak

TEMPLATES = {
    "six": "[there are] six of us",
    "same": "we both said (yellow | blue) | same _ _ _",
    "different": "[no] we were different",
    "yellow": "blue no yellow",
    "long": "i think we would like to carry on talking for a few more minutes if that is all right",
}
KEYWORDS = {word: word for word in ("six", "same", "blue", "blue and yellow")}


@cache
def expect(woken=False):
    topics = tuple(Topic(text, (Option(meaning),)) for meaning, text in TEMPLATES.items())
    sentences = Automaton(open_books({}), "{clause}", topics, (), Leeway(reserved="not"))
    if woken:
        return Expect(1, {}, {"pause": "pause"}, WAKE, woken_sentences=sentences)
    return Expect(1, KEYWORDS, {}, WAKE, sentences=sentences)


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def events(listener, *parts, woken=False):
    heard = play_to(listener, expect(woken), [silence(0.5), *parts, silence(0.5)])
    return [event for event in heard if not isinstance(event, Room)]


def meanings(listener, *parts):
    return [event.meaning for event in events(listener, *parts) if isinstance(event, Heard)]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("There are 6 of us.", "six"),
        ("Six of us, please", "six"),
        ("We both, um, said blew.", "same"),
        ("Same, we're so predictable", "same"),
        ("Blue, no, yellow!", "yellow"),
        ("I've got work at six", None),
        ("We both said", None),
        ("Same, but not really", None),
    ],
)
def test_a_transcript_is_read_as_a_sentence(text, meaning):
    assert {reading.meaning for reading in grammar_of(expect()).read(text)} == {meaning} - {None}


def test_a_woken_sentence_needs_its_wake_phrase_until_the_host_is_awake():
    assert not grammar_of(expect(woken=True)).read("we were different")
    assert grammar_of(expect(woken=True)).read("hey host, we were different")
    assert grammar_of(expect(woken=True), awake=True).answers_only.read("we were different")


def test_a_sentence_is_heard_within_half_a_second_and_reported_whole(listener):
    listener.expect(expect())
    audio = np.concatenate([silence(0.5), espeak("we both said yellow"), silence(0.4)])
    assert Heard(1, "same", "we both said yellow") in listener.feed(audio)


@pytest.mark.slow
class TestAloud:
    def test_a_correction_is_not_cut_off_at_its_first_word(self, listener):
        parts = speak("blue"), silence(0.2), speak("no"), silence(0.15), speak("yellow")
        assert meanings(listener, *parts) == ["yellow"]

    def test_a_sentence_survives_a_hesitation(self, listener):
        assert meanings(listener, espeak("we both said"), silence(0.9), speak("yellow")) == ["same"]

    def test_a_sentence_may_be_long(self, listener):
        sentence = espeak(TEMPLATES["long"])
        assert len(sentence) > 3.5 * RATE
        assert meanings(listener, sentence) == ["long"]

    def test_side_talk_with_a_keyword_in_it_gets_nothing(self, listener):
        assert events(listener, espeak("I have got to be at work at six tomorrow")) == []

    def test_a_short_reply_that_means_nothing_is_a_miss_only_once(self, listener):
        parts = speak("tomorrow"), silence(1.5), speak("tomorrow")
        assert events(listener, *parts) == [Missed(1)]

    def test_a_word_long_after_the_question_is_no_miss(self, listener):
        assert events(listener, silence(6), speak("tomorrow")) == []

    def test_a_sentence_may_follow_the_chime(self, listener):
        parts = speak("excuse me host"), silence(1.5), espeak("we both said yellow")
        heard = Heard(1, "same", "we both said yellow")
        assert events(listener, *parts, woken=True) == [Woke(1), heard]
