"""The listener with the real Moonshine, and a synthetic guest."""

import numpy as np
import pytest

from benchmarks.hearing import sounds
from benchmarks.hearing.trials import WAKE, YES_NO
from host.core.sound import Expect, Heard, Missed, Room, Woke
from host.speech.hearing import Listener, Utterance
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import conversation, play_to, question
from rig.guest_voice import espeak, speak

TALK = conversation(WAKE)
NAME = Expect(7, {"no name": "none"}, {}, WAKE, record=True)


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def events(listener, expect, *parts):
    heard = play_to(listener, expect, [silence(0.5), *parts])
    return [event for event in heard if not isinstance(event, Room)]


def meanings(listener, expect, *parts):
    return [getattr(event, "meaning", "wake") for event in events(listener, expect, *parts)]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("we're different", "different"), ("same same", "same"), ("um yes", "yes"), ("undo", "undo")],
)
def test_answers_are_taken_as_people_say_them(listener, text, meaning):
    expect = question(("same", "different", "yes"), WAKE)
    assert meanings(listener, expect, speak(text)) == [meaning]


def test_an_answer_is_taken_within_a_fifth_of_a_second_of_audio(listener):
    listener.expect(YES_NO)
    heard = listener.feed(np.concatenate([silence(0.5), speak("yes"), silence(0.2)]))
    assert Heard(0, "yes", "yes") in heard


@pytest.mark.parametrize("size", [160, 511, 4000])
def test_the_size_of_the_blocks_makes_no_difference(listener, size):
    word = speak("yes")
    blocks = [silence(0), *np.split(word, range(size, len(word), size))]
    assert meanings(listener, YES_NO, *blocks) == ["yes"]


def test_a_phrase_that_begins_a_longer_one_waits_for_the_rest(moonshine):
    expect = question(("blue", "blue and yellow"), WAKE)
    halting = speak("blue"), silence(0.25), speak("and yellow")
    assert meanings(Listener(moonshine), expect, *halting) == ["blue and yellow"]
    assert meanings(Listener(moonshine), expect, speak("blue")) == ["blue"]


def test_an_answer_belongs_to_the_question_that_was_open_when_it_began(listener):
    first, rest = np.array_split(speak("yes"), 2)
    listener.expect(Expect(1, {"yes": "agreed"}, {}, WAKE))
    listener.feed(np.concatenate([silence(0.5), first]))
    heard = play_to(listener, Expect(2, {"yes": "other"}, {}, WAKE), [rest])
    assert [event for event in heard if isinstance(event, Heard)] == [Heard(1, "agreed", "yes")]


def test_a_gap_in_the_audio_drops_the_utterance_but_not_the_next(listener):
    listener.expect(YES_NO)
    listener.feed(np.concatenate([silence(0.5), speak("yes")[:-1600]]))
    listener.reset()
    heard = play_to(listener, YES_NO, [speak("no")])
    assert [event.meaning for event in heard if isinstance(event, Heard)] == ["no"]


def test_in_conversation_a_control_needs_the_wake_phrase(listener):
    assert meanings(listener, TALK, speak("resume")) == []
    assert meanings(listener, TALK, speak("excuse me host resume")) == ["resume"]


def test_the_wake_phrase_is_caught_straight_after_other_speech(listener):
    story = espeak("and then we all drove down to the seaside for the rest of the summer")
    assert meanings(listener, TALK, story, speak("excuse me host resume")) == ["resume"]


def test_a_short_pause_after_the_wake_phrase_gets_no_chime(listener):
    parts = speak("excuse me host"), silence(0.6), speak("resume")
    assert meanings(listener, TALK, *parts) == ["resume"]


@pytest.mark.parametrize("gap", [0.05, 0.6])
def test_a_control_is_caught_though_the_talk_goes_on(listener, gap):
    story = espeak("and then we all drove down to the seaside for the rest of the summer")
    parts = story, speak("excuse me host"), silence(gap), speak("more time"), story
    assert meanings(listener, TALK, *parts) == ["more-time"]


def test_talk_after_a_wake_phrase_gets_no_second_chime(listener):
    parts = speak("excuse me host"), silence(1.2), speak("we drove to the seaside"), silence(1)
    assert events(listener, TALK, *parts) == [Woke(0), Missed(0)]


def test_half_a_wake_phrase_does_not_let_a_control_in(listener):
    assert meanings(listener, TALK, speak("excuse me"), silence(1), speak("more time")) == []


def test_a_wake_phrase_alone_opens_the_ears_for_one_command(listener):
    assert events(listener, TALK, speak("excuse me host")) == [Woke(0)]
    listener.reset()
    assert meanings(listener, TALK, speak("resume")) == ["resume"]
    assert meanings(listener, TALK, speak("resume")) == []


def test_a_wake_phrase_alone_wears_off(listener):
    assert meanings(listener, TALK, speak("excuse me host"), silence(7), speak("resume")) == [
        "wake"
    ]


@pytest.mark.parametrize(("name", "voice"), [("Siobhán", "ga"), ("María", "es"), ("Jo", "en-gb")])
def test_a_name_in_any_language_is_recorded(listener, name, voice):
    """alphacep/vosk-api#183"""
    spoken = espeak(name, voice)
    [clip] = events(listener, NAME, spoken)
    assert isinstance(clip, Utterance)
    assert clip.token == NAME.token
    assert clip.samples @ clip.samples > 0.98 * (spoken @ spoken)
    assert len(clip.samples) < len(spoken) + 0.5 * RATE


def test_a_phrase_a_bang_or_a_speech_is_not_a_name(listener):
    bang = np.random.default_rng(0).uniform(-0.5, 0.5, RATE // 3) * np.geomspace(1, 0.01, RATE // 3)
    speech = espeak("I have never understood why anybody would want to live so far from the sea")
    assert meanings(listener, NAME, speak("no name")) == ["none"]
    assert events(listener, NAME, bang.astype(np.float32)) == []
    assert events(listener, NAME, speech) == []


def test_typed_names_never_get_in_the_way(listener):
    """alphacep/vosk-api#183"""
    names = ("Siobhán", "Xiu", "李娜", "DJ_42", "🎉", "\ud800", "a " * 20, "Tiger")
    expect = Expect(0, {name: name for name in names}, {}, WAKE)
    assert meanings(listener, expect, speak("Tiger")) == ["Tiger"]


def test_broken_samples_do_no_lasting_harm(listener):
    broken = np.tile(np.array([np.nan, np.inf, -np.inf, 1e30], np.float32), 1000)
    assert meanings(listener, YES_NO, broken, silence(2), speak("yes")) == ["yes"]


def test_talk_and_the_lull_after_it_are_reported(listener):
    talk = espeak("and then we all drove down to the seaside")
    assert listener.feed(np.concatenate([silence(0.5), talk, silence(0.7)])) == [Room(talking=True)]
    assert listener.feed(silence(0.6)) == [Room()]


def test_laughter_over_the_talk_is_loud_until_it_dies_down(listener):
    talk = 0.2 * espeak("and then we all drove down to the seaside")
    rooms = play_to(listener, TALK, [silence(0.5), talk, sounds.laughter(np.random.default_rng(0))])
    rooms += listener.feed(silence(0.5))
    assert any(room.loud for room in rooms)
    assert rooms[-1] == Room()
