"""Each way of saving a deck gives the same cards as a clean file."""

import csv
import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.core.cards import RATINGS
from host.core.errors import UserError
from host.decks import read_deck
from host.testing import all_cards
from tests.decks.saving import separated, workbook

HEADER = ("text", "type", "rating")
CARDS = [
    ("If you could fly, where would you go?", "question", "green"),
    ("Which café deserves a “second chance”?", "question", "blue"),
    ('Say "please" every time; mean it.', "challenge", "green"),
    ("naïve haggling over £5", "quirk", "pink"),
    ("3 things you'd take | leave", "action", "blue"),
]
TEXTS = [text for text, _, _ in CARDS]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("mark", ",;\t|")
@pytest.mark.parametrize("name", ["deck.csv", "deck.tsv", "DECK.TXT"])
def test_encodings_and_separators(read, name, mark, encoding):
    assert read(name, separated([HEADER, *CARDS], mark).encode(encoding)) == CARDS


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
@pytest.mark.parametrize("header", [[], [HEADER], [(" Card Text", "TYPE ", "Age rating:")]])
@pytest.mark.parametrize("count", [1, len(CARDS)])
def test_columns_in_any_order_with_or_without_a_header(read, header, order, count):
    rows = [[row[index] for index in order] for row in [*header, *CARDS[:count]]]
    assert read("deck.csv", separated(rows)) == CARDS[:count]
    assert read("deck.xlsx", workbook(Sheet1=rows)) == CARDS[:count]


LAYOUTS = {
    "title": [["Our cards, 2024"], ["by Ann", "draft"], [], HEADER, *CARDS],
    "title that names a type": [["Questions"], HEADER, *CARDS],
    "title and no header": [["Ann's birthday"], [], *CARDS],
    "blank rows": [[], HEADER, [], *CARDS[:2], ["", "", ""], [" "], *CARDS[2:], []],
    "repeated header": [HEADER, *CARDS[:2], HEADER, *CARDS[2:]],
    "margins": [["", *row, ""] for row in [HEADER, *CARDS]],
    "numbered": [["#", *HEADER], *([n, *card] for n, card in enumerate(CARDS, 1)), [6]],
    "numbered as cards": [["Card", *HEADER], *([n, *card] for n, card in enumerate(CARDS, 15))],
    "numbered with no header": [[n, *card] for n, card in enumerate(CARDS, 1)],
    "other columns": [[*HEADER, "Notes", "Owner"], *([*card, "good", "Ann"] for card in CARDS)],
    "own column names": [("Prompt", "Category", "Spice"), *CARDS],
    "misspelt header": [("text", "typ", "ratng"), *CARDS],
    "comment": [HEADER, ["# from the summer"], *CARDS],
    "line break in a cell": [HEADER, (TEXTS[0].replace(", ", ",\n"), *CARDS[0][1:]), *CARDS[1:]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout):
    assert read("deck.csv", separated(LAYOUTS[layout])) == CARDS
    assert read("deck.csv", separated(LAYOUTS[layout], ";", quoting=csv.QUOTE_ALL)) == CARDS
    assert read("deck.xlsx", workbook(Sheet1=LAYOUTS[layout])) == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + separated([HEADER, *CARDS], ";"),
        "```csv\n" + separated([HEADER, *CARDS]) + "```\n",
        separated([HEADER, *CARDS], lineterminator="\r"),
        separated([HEADER, *CARDS]).replace("fly", "\x1b[32mf\u200bly\x1b[0m"),
    ],
    ids=["Excel's hint", "code fence", "old Mac", "pasted"],
)
def test_leftovers_of_other_programs(read, text):
    assert read("deck.csv", text) == CARDS


@pytest.mark.parametrize(
    "marker",
    ["", "{}. ", "{}) ", "({}) ", "{} - ", "{} ", "\t", "{}.\t", "- ", "* ", "•\t", "- [ ] "],
)
@pytest.mark.parametrize("title", ["", "# Summer\n", "For the summer:\n", "Summer\n======\n"])
def test_lists(read, marker, title):
    lines = [marker.format(number) + text for number, text in enumerate(TEXTS, 1)]
    expected = [(text, "quirk", "green") for text in TEXTS]
    assert read("deck.txt", title + "\n\n".join(lines)) == expected


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Tea, coffee or cocoa?", "Red, green, blue?"],
        ["Would you eat 1,000 peas?"],
        ['"Soon" means how long?', "Why; and how?"],
        ["1.5 hours in the bath", "10 - 15 minutes late", "7:30 starts", "#1 fan behaviour"],
        ["baking", "napping", "cards", "choosing between red, green, blue"],
        ["3 wishes", "2 left feet"],
        ["shuffling cards", "", "asking questions", "wearing pink"],
    ],
)
def test_punctuation_that_belongs_to_the_card_stays(read, name, lines):
    assert [text for text, _, _ in read(name, "\n".join(lines))] == [x for x in lines if x]


@pytest.mark.parametrize(
    "content",
    [
        "Ann's list\n\ncafé visits\nnaïve bids",
        "Ours\na) café visits\nb) naïve bids",
        "\tcafé visits\nnaïve bids",
    ],
    ids=["title", "lettered", "indented"],
)
def test_untidy_lists(read, content):
    assert [text for text, _, _ in read("deck.txt", content)] == ["café visits", "naïve bids"]


def test_a_single_column_may_have_a_header_and_quotes(read):
    text = 'Text\n"Tea, or ""coffee""?"\nRed, white or rosé?\n'
    assert [card[0] for card in read("d.csv", text)] == ['Tea, or "coffee"?', "Red, white or rosé?"]


@pytest.mark.parametrize(
    ("label", "rating"),
    [
        *[(label, "green") for label in ("GREEN", "All ages", "all-ages", "SFW", "🟢")],
        *[(label, "blue") for label in ("Blue ", "16+", 16, "16 and up", "Blue (16+)")],
        *[(label, "pink") for label in ("pink", "NSFW", "18+", 18.0, "Adults only")],
    ],
)
@pytest.mark.parametrize("header", [[], [("Question", "Rating")]])
def test_ways_to_write_a_rating(read, header, label, rating):
    data = workbook(Sheet1=[*header, ("Why not?", label)])
    assert read("deck.xlsx", data) == [("Why not?", "question", rating)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.txt", "Green questions\nWho?\n\n## NSFW\nWhy?"),
        ("deck.txt", "Who? (all ages)\n[18+] Why?"),
        ("deck.txt", "Who?, green\nWhy?, pink"),
        ("deck.toml", "[questions]\ngreen = ['Who?']\npink = ['Why?']"),
        ("deck.toml", "rating='green'\nquestions = ['Who?', {text='Why?', rating='18+'}]"),
        ("deck.toml", "[[card]]\nQuestion='Who?'\nage='all'\n[[card]]\nquestion='Why?'\nage=18"),
        ("deck.xlsx", workbook(Questions=[["Who?"]], **{"Adult questions": [["Why?"]]})),
    ],
    ids=range(7),
)
def test_ratings_outside_a_column_are_kept(read, name, content):
    assert read(name, content) == [("Who?", "question", "green"), ("Why?", "question", "pink")]


def test_a_rating_in_the_name_or_title_holds_for_unrated_cards(read):
    assert read("nsfw_questions.txt", "Why?")[0][2] == "pink"
    assert read("deck.csv", "For adults only\ntext,type\nWhy?,question")[0][2] == "pink"
    assert read("pink.csv", "Why?,green")[0][2] == "green"


def test_toml_tables(read):
    tables = (
        f"[[cards]]\ntext = {json.dumps(text)}\ntype = '{kind}'\nrating = '{rating}'\ntags = ['a']"
        for text, kind, rating in CARDS
    )
    assert read("deck.toml", "\n".join(["title = 'Ours'", *tables]).encode("utf-16")) == CARDS


def test_sheets_name_types_and_a_sheet_of_notes_is_left_out(read):
    data = workbook(Help=[["Fill these in"]], Trophies=[["text"], ["Cup"]], Actions=[["Sing"]])
    assert read("quirks.xlsx", data) == [("Cup", "trophy", "green"), ("Sing", "action", "green")]


@pytest.mark.parametrize(
    ("name", "text", "default", "expected"),
    [
        ("quirks.csv", "Sing,action", "trophy", "action"),
        ("my_Challenges-2.txt", "Sing", "trophy", "challenge"),
        ("deck.txt", "Why?", "trophy", "trophy"),
        ("deck.txt", 'Why?\nWho said "why?"', None, "question"),
        ("deck.txt", "Why?\nsinging", None, "quirk"),
    ],
)
def test_where_the_type_comes_from(read, name, text, default, expected):
    assert read(name, text, default)[0][1] == expected


def test_themes(tmp_path):
    (path := tmp_path / "quirks.tsv").write_text("text\ttheme\nbaking\tFood\nnapping\t\n")
    assert [card.theme for card in read_deck(path)] == ["food", ""]


@pytest.mark.parametrize("label", ["follow_up", "Follow-up", "follow up"])
def test_follow_ups(tmp_path, label):
    (table := tmp_path / "a.tsv").write_text(f"text\t{label}\nWho?\tAnd why?\nHow?\t\n")
    (keys := tmp_path / "a.toml").write_text(
        f"cards = [{{text='Who?', '{label}'='And why?'}}, 'How?']"
    )
    for path in (table, keys):
        assert [card.follow_up for card in read_deck(path)] == ["And why?", ""]


sentences = st.text("ab é,;|\"'?", max_size=20).map(lambda s: " ".join(f"Say {s} now".split()))
cards = st.tuples(
    sentences,
    st.sampled_from(sorted({card.type for card in all_cards()})),
    st.sampled_from(RATINGS),
)


@settings(deadline=None, derandomize=True)
@given(st.lists(cards, min_size=1, max_size=5), st.sampled_from(",;\t|"), st.booleans())
def test_whatever_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows, mark, headed):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(separated([HEADER] * headed + rows, mark).encode())
    assert [(card.text, card.type, card.rating) for card in read_deck(path)] == rows


pieces = st.sampled_from([*HEADER, *',;\t|"\n\n#-=[]1 ', "pink", "question", "Why?", "16", "1. "])


@pytest.mark.slow
@settings(deadline=None, derandomize=True, max_examples=500)
@given(
    st.lists(pieces, max_size=25).map("".join),
    st.sampled_from([".csv", ".txt", ".toml", ".json", ".md"]),
)
def test_any_jumble_gives_cards_or_a_message(tmp_path_factory, text, suffix):
    path = tmp_path_factory.getbasetemp() / f"jumble{suffix}"
    path.write_text(text)
    try:
        assert all(card.text for card in read_deck(path))
    except UserError as error:
        assert str(error).startswith(str(path))
