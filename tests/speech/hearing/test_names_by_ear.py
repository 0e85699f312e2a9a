"""Names that are given aloud, and then said again."""

from collections import Counter

import numpy as np
import pytest

from benchmarks import names
from host.core.resemblance import resemblance
from host.core.sound import Heard, Missed, Room
from host.speech.hearing import Listener
from host.speech.hearing.names import NameRules
from host.speech.hearing.names.writing import list_in, spellings_in
from host.speech.hearing.recognisers.guesses import Guess
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import play_to
from rig.guest_voice import espeak, speak


def events(listener, expect, *parts):
    heard = play_to(listener, expect, [np.zeros(RATE // 2, np.float32), *parts])
    return [event for event in heard if not isinstance(event, Room)]


@pytest.mark.parametrize(
    ("guesses", "spellings"),
    [
        ({"Shiller.": -1, "Sheila.": -2}, ("Sheila", "Shiller")),
        ({"Hi, I'm Pria.": -1}, ("Priya", "Pria")),
        ({"Zaphod.": -2, "Bill.": -6}, ("Zaphod",)),
        ({"Mm-hmm.": -0.3, "Marvin.": -6}, ()),
        ({"Wait, who's next?": -0.1}, ()),
        ({"Blurp.": -7}, ()),
        ({}, ()),
    ],
)
def test_spellings_favour_real_names_but_let_others_in(guesses, spellings):
    assert spellings_in([Guess(*guess) for guess in guesses.items()], NameRules()) == spellings


@pytest.mark.parametrize(
    ("guesses", "listed"),
    [
        ({"Pria and Tom.": -1}, ("Priya", "Tom")),
        ({"Sam, Zorp and Tom.": -1, "Sam, Zoe and Tom.": -2}, ("Sam", "Zoe", "Tom")),
        ({"Gin and tonic.": -1, "Jim and Tony.": -2}, ()),
        ({"Priya.": -1}, ()),
    ],
)
def test_a_list_is_written_with_real_names(guesses, listed):
    assert list_in([Guess(*guess) for guess in guesses.items()], NameRules()) == listed


def test_partners_can_be_named_in_one_breath(listener):
    [given] = events(listener, names.YOUR_NAME, speak("Jennifer and Michael"))
    assert (given.spellings, given.others) == (("Jennifer",), ("Michael",))


def test_resemblance_goes_by_sound():
    assert resemblance("Sheela", "Sheila") == 1
    assert resemblance("Sealer", "Sheila") > resemblance("Marvin", "Sheila")


def test_a_name_is_cut_from_its_introduction(listener, moonshine):
    said = speak("my name is Jennifer")
    [name] = events(listener, names.YOUR_NAME, said)
    assert name.spellings[0] == "Jennifer"
    assert 0 < len(name.samples) < 0.75 * len(said)


@pytest.mark.parametrize("text", ["wait who's next", "that's not my name", "pass the crisps"])
def test_talk_takes_no_seat(listener, text):
    assert [e for e in events(listener, names.YOUR_NAME, speak(text)) if e != Missed(0)] == []


@pytest.mark.parametrize(("name", "voice"), [("李娜", "cmn"), ("Ольга", "ru")])
def test_a_name_that_cannot_be_written_is_asked_for_again(listener, name, voice):
    assert events(listener, names.YOUR_NAME, espeak(name, voice)) == [Missed(0)]


def test_the_first_word_of_slow_talk_is_not_a_name(listener):
    parts = speak("Jennifer"), np.zeros(RATE // 2, np.float32), espeak("is going to the shops")
    assert events(listener, names.YOUR_NAME, *parts) == []


def test_a_name_is_known_under_a_spelling_that_the_recogniser_never_writes(listener):
    expect = names.who({"first": ("Jenyphur",), "second": ("Tom",)})
    assert events(listener, expect, speak("Jennifer")) == [Heard(0, "first", "Jenyphur")]


@pytest.mark.slow
@pytest.mark.usefixtures("recordings")
def test_a_real_name_given_once_is_known_from_other_people(moonshine):
    rows = names.real_rows(moonshine, tables=1)
    said = rows["quiet"] + rows["babble at 10 dB"]
    assert said["right"] >= 0.76 * said.total() and said["wrong"] <= 1


@pytest.mark.long
@pytest.mark.usefixtures("recordings")
def test_real_talk_is_no_name(moonshine):
    assert sum(names.talk_rows(moonshine, tables=1).values(), Counter())["wrong"] <= 1


@pytest.mark.slow
def test_names_from_many_languages_are_learnt_and_known(moonshine):
    guests = ("Fatima", "Hiroshi", "Olga", "Mateo", "Sanjay", "Amara")
    table = {name: names.given(moonshine, speak(f"my name is {name}")) for name in guests}
    heard = {n: events(Listener(moonshine), names.who(table), speak(n)) for n in guests}
    assert sum([getattr(e, "meaning", "") for e in heard[n]] == [n] for n in guests) >= 4
