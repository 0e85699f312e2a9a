"""Whatever rates a deck is heeded, and nothing else is taken for a rating."""

import json

import pytest

from host.decks import load_deck
from host.decks.adult import is_foreign
from host.testing import all_cards
from tests.decks.saving import workbook

A, B = "Which hat suits you?", "Who taught you to whistle?"
LIST = f"- {A}\n- {B}\n"


@pytest.fixture
def ratings(read):
    def ratings(name, content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        cards = read(name, text)
        assert [(text, card_type) for text, card_type, _ in cards] == [
            (A, "question"),
            (B, "question"),
        ]
        return [rating for *_, rating in cards]

    return ratings


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.md", f"---\ntitle: Ours\nrating: pink\n---\n\n{LIST}"),
        ("d.md", f'\n---\n# Ours\nAge Rating: "18+"  # Really\n\nauthor: Ann\n...\n{LIST}'),
        ("d.md", f"---\ntags:\n- hats\n- nsfw\n---\n{LIST}"),
        ("d.md", f"---\nrating: green\nnsfw: true\n---\n{LIST}"),
        ("d.md", f"---\ntitle: After dark\n---\n{LIST}"),
        ("d.md", f"+++\nrating = 'adults'\n+++\n{LIST}"),
        ("d.md", f"# Ours\nBy Ann\n**Rating:** pink\n## Hats\n- {A}\n## Music\n- {B}"),
        ("d.md", f"Rated 18+\n{A}\n{B}"),
        ("d.txt", f"---\nrating: pink\n---\n{A}\n{B}"),
        ("d.txt", f"Rating: Adults (18+)\n{A}\n{B}"),
        ("d.json", {"meta": {"rating": "pink"}, "cards": [A, B]}),
        ("d.json", {"cards": [A, B], "metadata": {"content": {"isNSFW": True}}}),
        ("d.json", {"info": {"min_age": 18}, "cards": [A, B]}),
        ("d.json", [{"text": A, "minAge": 18}, {"text": B, "mode": "adult"}]),
        ("d.toml", f"cards = {[A, B]}\n[meta]\nrating = 'pink'"),
    ],
    ids=range(15),
)
def test_a_deck_that_says_it_is_for_adults_is_pink(ratings, name, content):
    assert ratings(name, content) == ["pink", "pink"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.md", f"---\nrating: green\n---\n- {A}\n# NSFW\n- {B}"),
        ("d.json", {"meta": {"rating": "pink"}, "cards": [{"q": A, "rating": "G"}, {"q": B}]}),
        ("d.json", {"meta": {"rating": "green"}, "cards": [{"q": A}, {"q": B, "theme": "nsfw"}]}),
        ("d.json", {"rating": "green", "cards": [{"q": A}, {"q": B, "nsfw": True}]}),
        ("d.json", {"rating": "green", "cards": [{"q": A}, {"q": B, "tags": ["adult"]}]}),
        ("d.json", {"rating": "green", "cards": [{"q": A}, {"q": B, "category": "18+"}]}),
        ("d.json", {"0": [A], "18": [B]}),
        ("d.csv", f"text,category\n{A},funny\n{B},pink"),
        ("d.csv", f"Red flags,Pink\n{A},{B}"),
    ],
    ids=range(9),
)
def test_a_rating_nearer_the_card_outranks_the_decks(ratings, name, content):
    assert ratings(name, content) == ["green", "pink"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.json", [{"id": 15, "text": A}, {"id": 16, "text": B}]),
        ("d.json", [{"text": A, "points": 18, "author": "Pink"}, {"text": B, "answer": "blue"}]),
        ("d.json", {"count": 18, "meta": {"version": 16, "color": "red"}, "cards": [A, B]}),
        ("d.json", {"17": {"text": A}, "18": {"text": B}}),
        ("d.json", {"Red": [A], "Blue": [B]}),
        ("d.json", [{"text": A, "category": "red"}, {"text": B, "category": "blue"}]),
        ("d.csv", f"Red,Blue\n{A},{B}"),
        ("d.csv", f"Red,Blue,Summer\n,{A},{B}"),
        ("d.csv", f"Yellow things,Pink things\n{A},{B}"),
        ("d.csv", f"text,theme\n{A},blue\n{B},Pink Floyd"),
        ("d.csv", f"text,points\n{A},16\n{B},18"),
        ("d.md", f"# Red\n- {A}\n# Blue\n- {B}"),
        ("d.xlsx", workbook(Red=[[A]], Blue=[[B]])),
    ],
    ids=range(13),
)
def test_an_id_a_count_or_a_theme_is_no_rating(ratings, name, content):
    assert ratings(name, content) == ["green", "green"]


@pytest.mark.parametrize(
    "text",
    [
        "¿Con quién te irías de viaje?",
        "Quel est ton pire souvenir de vacances ?",
        "Wer hat dir das Pfeifen beigebracht?",
        "Chi ti ha insegnato a fischiare e quando?",
        "Wat is je oudste bezit?",
        "Кто научил тебя свистеть?",
        "谁教你吹口哨？",
    ],
)
def test_an_unrated_card_in_another_language_is_held_back_and_a_rated_one_is_not(tmp_path, text):
    (path := tmp_path / "questions.txt").write_text(f"{A}\n{B}\n{text}")
    deck = load_deck(path)
    assert [card.rating for card in deck.cards] == ["green", "green", "pink"]
    assert "row 3" in deck.notes[0] and "not to be in English" in deck.notes[0]
    path.write_text(f"Rating: green\n{text}")
    assert [card.rating for card in load_deck(path).cards] == ["green"]


def test_a_deck_in_another_language_is_held_back_whole(read):
    text = "¿Qué te da miedo?\n¿Quién cocina mejor?\nCanta algo."
    assert {rating for *_, rating in read("questions.txt", text)} == {"pink"}


def test_english_is_not_taken_for_another_language():
    borrowed = ["Las Vegas or Los Angeles?", "Crème brûlée or déjà vu?", "making crème brûlée"]
    texts = [*borrowed, *(card.text for card in all_cards())]
    assert [text for text in texts if is_foreign(text)] == []


@pytest.mark.parametrize(
    ("heading", "rating"),
    [
        *((name, "green") for name in ("Pink Floyd", "The Pink Panther", "blue whales")),
        *((name, "pink") for name in ("Sam's pink ones", "Round two (pink)", "Pink: for later")),
        ("Pink Floyd for adults", "pink"),
        ("Blue questions about hats", "blue"),
    ],
)
def test_a_colour_in_a_heading_rates_only_where_it_describes_the_cards(ratings, heading, rating):
    assert ratings("d.md", f"# {heading}\n{LIST}") == [rating] * 2
    assert ratings("d.txt", f"# {heading}\n{A}\n{B}") == [rating] * 2
    assert ratings("d.json", {heading: [A, B]}) == [rating] * 2
    assert (
        ratings("d.json", [{"text": text, "category": heading} for text in (A, B)]) == [rating] * 2
    )
