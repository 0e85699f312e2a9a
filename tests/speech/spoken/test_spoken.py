"""Text is said as a person says it, and never reaches a voice as markup."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings

import host.games
from host.decks import read_deck
from host.speech.spoken import guesses, spoken
from tests.speech.spoken.texts import FORMS, texts

PLAIN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ .,!?;:'\"()-]*")


@pytest.mark.parametrize(("written", "said"), FORMS)
def test_written_and_spoken_forms(written, said):
    assert spoken(written) == said
    assert spoken(said) == said


def test_pieces_of_a_line_can_be_said_apart_and_joined():
    pieces = ["Round ", "2", ", ", "Ann", "'s turn", ". ", "", "It's ", "-1", " ", "to 10", "!"]
    assert "".join(map(spoken, pieces)) == "Round two, Ann's turn. It's minus one to ten!"


def test_the_built_in_cards_are_said_as_they_are_written():
    paths = Path(host.games.__file__).parent.rglob("*.tsv")
    written = [card.text for path in paths for card in read_deck(path)]
    assert written
    assert [text for text in written if spoken(text) != text or guesses(text)] == []


@pytest.mark.parametrize(
    ("written", "remark"),
    [
        ("on 03/04/2019", "'03/04/2019' is said as 'the third of April twenty nineteen'"),
        ("run 100m", "'100m' is said as 'one hundred metres'"),
        ("🍰 or tea", "'🍰' is said as 'cake'"),
        ("Would you eat 🐛 for lunch?", "'🐛' is left out"),
        ("Say שלום", "'שלום' is left out"),
        ("Fantasy VII", "'VII' is said as 'seven'"),
        ("Hug {0}", "'{0}' is said as 'blank'"),
    ],
)
def test_a_guess_is_owned_up_to(written, remark):
    assert guesses(written) == [remark]


@pytest.mark.parametrize("written", ["25/12/2019", "$5 in 1997", "Henry VIII", "Why? 🍿", "café"])
def test_what_is_plain_is_no_guess(written):
    assert guesses(written) == []


@settings(deadline=None, derandomize=True, max_examples=300)
@given(texts)
def test_any_text_becomes_plain_words_that_need_no_more_work(text):
    said = spoken(text)
    assert PLAIN.fullmatch(said)
    assert spoken(said) == said


def test_a_number_of_any_length_is_said():
    assert spoken("9" * 5000).split() == ["nine"] * 5000


def test_a_plain_line_loads_no_number_rules():
    script = (
        "import sys; from host.speech.spoken import spoken; spoken('Hello, Ann.');"
        "print('unicode_rbnf' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
