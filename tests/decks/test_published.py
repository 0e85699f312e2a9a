"""Decks in the shapes that people publish them in. The cards here are model-written."""

import json
import re
from pathlib import Path

import pytest

from host.app.deck_check import check_deck
from host.decks import load_deck, read_deck
from tests.decks.saving import separated, workbook

A, B, DARE = "Which hat suits you?", "Who taught you to whistle?", "Hop to the door and back."
QUESTIONS = [(A, "question", "green"), (B, "question", "green")]
TRUTH_AND_DARE = [(A, "question", "green"), (DARE, "action", "green")]
SHARED = Path(__file__).parents[3] / "shared" / "decks"

JSON = {
    "strings": [A, B, "", None],
    "named list": {"title": "Ours", "version": 2, "about": "A deck for us.", "questions": [A, B]},
    "objects": [{"id": 1, "text": A, "rating": None}, {"id": 2, "text": B, "nsfw": False}],
    "camel case": {"data": {"items": [{"questionText": A}, {"questionText": B}]}},
    "unknown key": [{"q": A, "by": "Ann"}, {"q": B, "hint": "Think of your first school."}],
    "numbered": {"1": A, "2": B},
    "themes": {"Clothes": [A], "Music": [B], "Empty": []},
    "packs": {"categories": [{"name": "Hats", "cards": [A]}, {"color": "#f0a", "cards": [B]}]},
    "listed categories": {
        "meta": {"about": "Some cards that we like."},
        "categories": [{"id": 1, "name": "Hats"}],
        "cards": [{"text": A, "category": "family"}, {"text": B, "category": "music"}],
    },
    "answers": [{"question": A, "options": ["Cap", "Fez"]}, {"question": B, "picks": ["Mum"]}],
    "translated cards": [{"text": {"de": "Welcher?", "en": A}}, {"id": 2, "de": "Wer?", "en": B}],
    "translated texts": [{"de": "Welcher?", "en": A}, {"de": "Wer?", "en": B}],
    "translated deck": {"de": ["Welcher Hut?"], "en": [A, B]},
    "rows": [["text", "rating"], [A, "green"], [B, "green"]],
}
MARKDOWN = {
    "bullets": f"## Openers\n\n - {A}\n - {B}\n",
    "numbers and prose": f"# Ours\n\nSome that we like.\n\n1. {A}\n2. {B}\n\nEnjoy!",
    "wrapped and styled": "* Which **hat**\n  suits [you](http://a.b)?\n* [x] " + B,
    "indented": f"Ours\n====\n\n    - {A}\n    - {B}",
    "credits": f"* Credit: [Ann](http://a.b)\n  * {A}\n  * {B}\n\n## Licence\n- Free to use.",
    "contents": f"---\ntitle: Ours\n---\n- [Hats](#hats)\n- **Easy**: all\n# Hats\n- {A}\n- {B}",
    "faq": f"# Ours\n- {A}\n- {B}\n\n## FAQ\nWhy a list?\n- It is quick to edit",
    "between rules": f"---\n- {A}\n- {B}\n---\n",
    "comments": f"<!-- - Old? -->\n- {A} <!-- good -->\n- ~~Older?~~\n- {B}\n```\n- code\n```",
    "table": f"| # | Icebreaker |\n|--|--|\n| 1 | {A} |\n| 2 | {B} |",
    "lines": f"# Ours\n{A}\n{B}",
    "headings": f"# Ours\n### {A}\n### {B}",
    "quoted": f"> - {A}\n> - {B}",
    "pasted": f"-\xa0{A}\n\x1b[32m- {B}\x1b[0m",
    "fenced": f"```markdown\n- {A}\n- {B}\n```\n",
}
TABLES = {
    "one word": f"Table_Topics\n{A}\n{B}",
    "a few words": f"Things to ask\n{A}\n{B}",
    "another language": f"Nr;Frage;Autor\n1;{A};Ann\n2;{B};Ben",
    "with answers": f"Ask,Reply\n{A},A cap with a bobble.\n{B},My aunt did it.",
    "category": f"Category,Starter\nFamily,{A}\nMusic,{B}",
    "themes": f"Hats,Music\n{A},{B}",
    "a stray tab": f"Hats,Music\nWhich hat\tsuits you?,{B}",
    "spaced themes": f"Hats, Music\n{A}, {B}",
    "ragged themes": f"Hats,Music,Snow\n{A}\n,{B}",
}


@pytest.mark.parametrize("shape", JSON)
def test_json(read, shape):
    assert read("deck.json", json.dumps(JSON[shape])) == QUESTIONS


@pytest.mark.parametrize(("name", "start"), [("deck.json", ""), ("deck.toml", "cards =\xa0")])
def test_a_deck_pasted_from_a_chat(read, name, start):
    assert read(name, f"```{name[5:]}\n{start}{json.dumps([A, B])}\n```\n") == QUESTIONS


@pytest.mark.parametrize("shape", MARKDOWN)
def test_markdown(read, shape):
    assert read("deck.md", MARKDOWN[shape]) == QUESTIONS


@pytest.mark.parametrize("shape", TABLES)
def test_a_header_in_any_words(read, shape):
    assert read("deck.csv", TABLES[shape]) == QUESTIONS


@pytest.mark.parametrize(
    "lines",
    [["Who cuts your hair", A, B], ["Do ten star jumps", DARE, DARE], ["French jokes", "a", "b"]],
)
def test_a_first_card_with_no_full_stop_is_no_header(read, lines):
    assert [text for text, _, _ in read("deck.csv", "\n".join(lines))] == lines


def test_a_column_gives_its_cards_a_theme_or_a_rating(tmp_path):
    rows = [["Food", "Travel", "Pink"], ["baking bread", "packing light", "flirting badly"]]
    (path := tmp_path / "deck.xlsx").write_bytes(workbook(Sheet1=rows))
    assert [(card.theme, card.rating) for card in read_deck(path)] == [
        ("food", "green"),
        ("travel", "green"),
        ("", "pink"),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.csv", f"type,text\ntruth,{A}\ndare,{DARE}"),
        ("deck.csv", f"Truth,Dare\n{A},{DARE}"),
        ("deck.csv", f"Category,Question\nTruth,{A}\nDare,{DARE}"),
        ("truth-or-dare.txt", f"Truths\n{A}\n\nDares\n{DARE}"),
        ("deck.txt", f"Truth: {A}\nDare: {DARE}"),
        ("deck.md", f"# Truth or dare\n## Easy truths\n1. {A}\n## Easy dares\n1. {DARE}"),
        ("deck.md", f"**Truths**\n- {A}\n\nDares:\n- {DARE}"),
        ("deck.md", f"- **Truth:** {A}\n- **Dare:** {DARE}"),
        ("deck.md", f"# Openers\n- {A}\n# Dares\n- {DARE}"),
        ("deck.json", json.dumps({"truth": [{"question": A}], "dare": [{"question": DARE}]})),
        ("deck.json", json.dumps([{"truth": A, "dare": DARE}])),
        ("deck.json", json.dumps([{"type": "Truth", "summary": A}, {"type": "Dare", "s": DARE}])),
    ],
    ids=range(12),
)
def test_truths_and_dares(read, name, content):
    assert read(name, content) == TRUTH_AND_DARE


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.json", '[{"optionA": "Own a goat", "optionB": "Own a boat."}]'),
        ("deck.json", '{"text":"Would you rather","choice1":"own a goat","choice2":"own a boat"}'),
        ("deck.csv", "id,option_1,option_2\n1,own a goat,own a boat"),
    ],
)
def test_two_options_make_a_question(read, name, content):
    assert read(name, content) == [
        ("Would you rather own a goat or own a boat?", "question", "green")
    ]


def test_a_question_under_a_card_is_its_follow_up(tmp_path):
    (path := tmp_path / "deck.md").write_text(f"- {A}\n  - Why?\n  - A cap\n- {B}")
    assert [(card.text, card.follow_up) for card in read_deck(path)] == [(A, "Why?"), (B, "")]


@pytest.mark.parametrize(
    "export",
    [
        "#separator:tab\n#html:true\n#tags column:3\n"
        f"Which <b>hat</b><br>suits&nbsp;you?\tA fez\thome\n{B}\tMum\tnsfw",
        "#separator:Semicolon\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        f"x1;Basic;Ours;{A};A fez\nx2;Basic;Ours::Adults;{B};Mum",
    ],
    ids=["tags", "decks"],
)
def test_an_anki_export_gives_the_front_of_each_note(read, export):
    assert read("deck.txt", export) == [(A, "question", "green"), (B, "question", "pink")]


def test_blanks_survive_markdown(read):
    text = "I swapped ____ for ____."
    assert read("deck.md", f"- {text}") == [(text, "question", "green")]


@pytest.mark.parametrize(
    "text",
    [
        "Who did you last have SEX with?",
        "Have you slept with a colleague?",
        "What’s your biggest turn-on?",
        "Ever had a one-night stand?",
        "Who gives a f**k?",
        "When were you last drunk?",
        "Who sends the most 🍆?",
    ],
)
def test_an_unrated_card_that_looks_adult_is_held_back_and_named(tmp_path, caplog, text):
    (path := tmp_path / "family.txt").write_text(f"{A}\n{text}")
    assert [card.rating for card in read_deck(path)] == ["green", "pink"]
    assert any(f"row 2: '{text}' looks adult" in note for note in load_deck(path).notes)
    assert text in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "Would you live in Essex or Scunthorpe?",
        "Do you sleep with the light on?",
        "Which cocktail suits a peacock?",
        "Have you read Moby Dick?",
        "Who last turned on the oven?",
        "Which comic strip is best?",
    ],
)
def test_innocent_words_are_not_held_back(read, text):
    assert read("deck.txt", text)[0][2] == "green"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.md", f"# Mild\n- {A}\n# Spicy ones\n- {B}"),
        ("deck.md", f"# NSFW\n## Old\n# Others\n- {A}\n# 18+\n## New\n- {B}"),
        ("deck.csv", f"Mild,Dirty\n{A},{B}"),
        ("deck.csv", f"text,category\n{A},funny\n{B},nsfw"),
        ("deck.json", json.dumps({"funny": [A], "nsfw": [B]})),
        ("deck.json", json.dumps([{"text": A, "isNSFW": False}, {"text": B, "isNSFW": True}])),
        ("deck.json", json.dumps([{"text": A, "tags": ["hats"]}, {"text": B, "tags": ["adult"]}])),
        (
            "deck.json",
            json.dumps([{"name": "Mild", "cards": [A]}, {"name": "Kinky", "cards": [B]}]),
        ),
    ],
    ids=range(8),
)
def test_an_adult_heading_or_flag_holds_its_cards_back(read, name, content):
    assert [rating for _, _, rating in read(name, content)] == ["green", "pink"]


def test_a_deck_that_is_plainly_adult_is_held_back_whole(read):
    assert read("dirty_questions.txt", A)[0][2] == "pink"
    lines = [A, *(f"Who is sexy, part {number}?" for number in range(5))]
    assert read("deck.txt", "\n".join(lines))[0][2] == "pink"


def test_the_owners_rating_stands(read):
    assert read("deck.csv", "What sex is a seahorse?,green")[0][2] == "green"


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the sample decks in ../shared/decks")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("header-word.csv", ["green question"] * 2),
        ("ragged-themes.csv", ["green question"] * 6),
        ("list.json", ["green question"] * 2),
        ("objects.json", ["green question"]),
        ("bullets.md", ["green question"] * 2),
        ("truth-dare.csv", ["green question", "green action"]),
        ("party-night.txt", ["pink question", "green question"]),
        ("aloud-questions.txt", ["green question"] * 20),
        ("emoji-questions.txt", ["green question"] * 2),
        ("front-matter.md", ["pink question"] * 4),
        ("id-16.json", ["green question"] * 2),
        ("id-18-only.json", ["green question"]),
        ("colour-themes.csv", ["green question"] * 3),
        ("spanish-questions.txt", ["pink question"] * 2),
        ("faq-questions.md", ["green question"] * 3),
        ("anki-questions.txt", ["green question"] * 2),
    ],
)
def test_the_sample_decks(name, expected):
    report = check_deck(SHARED / name)
    assert [f"{c.card.rating} {c.card.type}" for c in report.cards] == expected


@pytest.mark.parametrize(
    ("suffix", "text"),
    re.findall(
        r"```(csv|toml|json)\n(.*?)```",
        (Path(__file__).parents[2] / "docs" / "decks.md").read_text(encoding="utf-8"),
        re.DOTALL,
    ),
)
def test_the_manuals_examples_are_read(read, suffix, text):
    assert read(f"deck.{suffix}", text)


def test_an_unrated_list_may_stand_beside_a_rated_one_of_another_type(read):
    deck = {"dares": [DARE, "Strip naked."], "questions": [{"text": A, "rating": "blue"}]}
    assert [rating for *_, rating in read("deck.json", json.dumps(deck))] == [
        "green",
        "pink",
        "blue",
    ]


@pytest.mark.parametrize("text", ["text", "question", "Frage"])
@pytest.mark.parametrize(
    ("flag", "mild", "bold"),
    [
        ("is_nsfw", False, True),
        ("nsfw", 0, 1),
        ("isAdult", "no", "Yes"),
        ("Dirty?", "", "x"),
        ("18+", "N", "Y"),
        ("isnsfw", False, True),
        ("not_explicit", True, False),
        ("kid_friendly", True, False),
        ("Safe for work", "x", ""),
    ],
)
def test_a_yes_or_no_flag_makes_a_card_pink_in_every_format(read, text, flag, mild, bold):
    rows = [(text, flag), (A, mild), (B, bold)]
    tables = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    toml = (f'[[cards]]\n{text} = "{a}"\n"{flag}" = {json.dumps(b)}\n' for a, b in rows[1:])
    for name, content in {
        "deck.csv": separated(rows),
        "deck.xlsx": workbook(Sheet1=rows),
        "deck.md": "".join(f"| {a} | {b} |\n" for a, b in (rows[0], ("---", "---"), *rows[1:])),
        "deck.json": json.dumps(tables),
        "deck.toml": "".join(toml),
    }.items():
        assert read(name, content) == [(A, "question", "green"), (B, "question", "pink")], name


@pytest.mark.parametrize("number", ["Q{}:", "Q{}.", "Q{} -", "Question {}:", "Q:"])
def test_a_list_copied_from_a_page_loses_its_numbers_and_its_link(read, number):
    text = f"{number.format(1)} {A}\n{number.format(2)} {B}\nhttps://example.com/questions\n"
    assert read("deck.txt", text) == QUESTIONS
