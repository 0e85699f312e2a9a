"""The decks that ship with the host are big enough, and fit to be read aloud."""

import itertools
import re
from collections import Counter
from pathlib import Path

import pytest

import host.games
from host.core.cards import of_type
from host.core.text import fold
from host.decks import load_deck
from host.decks.findings import findings
from host.testing import all_cards

DECKS = [load_deck(path) for path in Path(host.games.__file__).parent.glob("*/*.tsv")]
CARDS = [card for deck in DECKS for card in deck.cards]

# Six seats hold three of each card, and a Mixed Company game deals from one rating upwards.
HANDS = {"green": 60, "blue": 18, "pink": 12}
FEWEST = {
    "quirk": {"green": 400},
    "question": {"green": 140, "blue": 60, "pink": 40},
    "challenge": HANDS,
    "action": HANDS,
    "trophy": HANDS,
}
FOR_CHILDREN = {"quirk": 150, "question": 90, "challenge": 45, "action": 45, "trophy": 45}
MOST_WORDS = {"quirk": 10, "question": 21, "challenge": 14, "action": 14, "trophy": 14}
SHAPES = {
    "quirk": r"[a-z-]+ing\b[^.?]*",  # It follows "better at".
    "question": r"[A-Z].*\?",
    "challenge": r"[A-Z].*\.",
    "action": r"[A-Z].*\.",
    "trophy": r"The [^,]+, for .*\.",
}
UNSAYABLE = re.compile(
    r"[^A-Za-z ,.?'-]"  # Digits and symbols.
    r"|[A-Z]{2}|\w\.\w|(?i:\b(?:mr|mrs|ms|dr|st|vs|etc|tv|ok|pm)\b)"  # Abbreviations.
)
COMMON_WORDS = set(
    fold(
        "a an and are as at be but by did do does ever for from had has have how if in is it like "
        "most of on or that the their them they this to was we were what when which who whoever "
        "with would you your"
    ).split()
)


def key_words(text):
    words = set(fold(text).split()) - COMMON_WORDS
    return {re.sub(r"(ing|ed|e?s|e)$", "", word) for word in words}


def near_duplicates(texts):
    """Pairs that share more than half of the telling words that they have between them."""
    words = {text: key_words(text) for text in texts}
    return [
        (a, b)
        for a, b in itertools.combinations(texts, 2)
        if 2 * len(words[a] & words[b]) > len(words[a] | words[b])
    ]


def test_the_checks_catch_what_they_are_for():
    assert near_duplicates(["folding a fitted sheet", "folding the sheets", "folding a map"]) == [
        ("folding a fitted sheet", "folding the sheets")
    ]
    assert all(map(UNSAYABLE.search, ["3 wishes", "fish & chips", "DIY", "Dr Who", "e.g. this"]))


def test_they_are_read_with_no_guess_and_no_warning():
    assert [remark for deck in DECKS for remark in (*deck.notes, *findings(deck))] == []


@pytest.mark.parametrize("card_type", sorted({card.type for card in all_cards()}))
def test_there_are_enough_at_each_rating(card_type):
    counts = Counter(card.rating for card in of_type(CARDS, card_type))
    assert not Counter(FEWEST[card_type]) - counts


@pytest.mark.parametrize("card_type", sorted({card.type for card in all_cards()}))
def test_each_is_short_and_fits_the_sentence_that_it_is_read_in(card_type):
    texts = [card.text for card in of_type(CARDS, card_type)]
    assert [text for text in texts if len(text.split()) > MOST_WORDS[card_type]] == []
    assert [text for text in texts if not re.fullmatch(SHAPES[card_type], text)] == []


def test_there_are_enough_for_children_and_each_of_their_questions_has_a_follow_up():
    cards = [card for card in CARDS if card.children]
    assert not Counter(FOR_CHILDREN) - Counter(card.type for card in cards)
    assert {card.rating for card in cards} == {"green"}
    assert all(card.follow_up.endswith("?") for card in of_type(cards, "question"))


def test_none_has_digits_symbols_or_abbreviations():
    assert [card.text for card in CARDS if UNSAYABLE.search(card.text)] == []


def test_none_is_nearly_another():
    assert near_duplicates([card.text for card in CARDS]) == []


def test_no_quirk_is_confused_with_the_colours_that_name_them():
    quirks = [card.text for card in of_type(CARDS, "quirk")]
    assert [text for text in quirks if {"blue", "yellow"} & set(fold(text).split())] == []


def test_quirks_are_spread_over_themes():
    themes = Counter(card.theme for card in of_type(CARDS, "quirk"))
    assert "" not in themes
    assert min(themes.values()) >= 10
    assert max(themes.values()) <= themes.total() / 10


@pytest.mark.parametrize("words", ["hogging the duvet", "spicy curry", "useless suggestion"])
def test_cards_that_are_awkward_for_a_child_are_not_marked(words):
    assert [card.children for card in CARDS if words in card.text] == [False]
