"""A deck marks the cards that suit children with one column or key."""

import json

import pytest

from host.__main__ import main
from host.decks import load_deck

A, B = "Which hat suits you?", "Who taught you to whistle?"
CARDS = [{"text": A, "rating": "green", "children": True}, {"text": B, "rating": "green"}]


def load(tmp_path, name, content):
    return load_deck(tmp_path / name, data=content.encode())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.csv", f"text,rating,children\n{A},green,yes\n{B},green,no"),
        ("d.csv", f"For Kids?;Question;Rating\nx;{A};green\n;{B};green"),
        ("d.tsv", f"text\trating\tchild-friendly\n{A}\tgreen\tTRUE\n{B}\tgreen\tFALSE"),
        ("d.md", f"| Text | Rating | Children |\n|-|-|-|\n| {A} | green | ✓ |\n| {B} | green | |"),
        ("d.json", json.dumps(CARDS)),
        ("d.json", json.dumps({"children": True, "green": [A, CARDS[1] | {"children": False}]})),
        ("d.toml", f"[[cards]]\ntext = '{A}'\nchildren = true\n[[cards]]\ntext = '{B}'"),
    ],
    ids=range(7),
)
def test_only_the_marked_card_is_for_children_and_both_stay_green(tmp_path, name, content):
    cards = load(tmp_path, name, content).cards
    assert [(card.text, card.rating, card.children) for card in cards] == [
        (A, "green", True),
        (B, "green", False),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.txt", f"---\nchildren: yes\n---\n{A}\n{B}"),
        ("d.json", json.dumps({"meta": {"children": True}, "cards": [A, B]})),
    ],
)
def test_a_whole_deck_can_be_marked(tmp_path, name, content):
    assert [card.children for card in load(tmp_path, name, content).cards] == [True, True]


@pytest.mark.parametrize(
    "content",
    [f"text,rating,children\n{A},pink,yes", "text,children\nWhen were you last drunk?,yes"],
)
def test_a_mark_never_outranks_a_rating(tmp_path, content):
    deck = load(tmp_path, "d.csv", content)
    assert [(card.rating, card.children) for card in deck.cards] == [("pink", False)]
    assert "row 2: it is marked for children but is pink" in deck.notes[-1]


def test_with_no_rating_a_no_is_pink_and_the_note_gives_the_cure(tmp_path):
    deck = load(tmp_path, "questions.csv", f"text,children\n{A},yes\n{B},no")
    assert [card.rating for card in deck.cards] == ["green", "pink"]
    assert "add a rating column" in deck.notes[0]


def test_deck_check_counts_them(tmp_path, capsys):
    (tmp_path / "d.json").write_text(json.dumps(CARDS))
    assert main(["deck", "check", str(tmp_path / "d.json")]) == 0
    assert "2 green; 1 for children" in capsys.readouterr().out
