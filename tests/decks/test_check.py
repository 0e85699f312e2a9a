"""`party-host deck check`, and what it refuses."""

import io
import json
import subprocess
import sys
import zipfile
from itertools import islice, product

import pytest

from host.__main__ import main
from host.decks import deck_files
from host.decks.entries import MAX_BYTES, MAX_CARDS
from tests.decks.saving import workbook


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(name, content, *flags):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["deck", "check", name, *flags]), *capsys.readouterr()

    return check


def test_json_holds_the_cards_alone_in_file_order(check):
    status, out, err = check("d.csv", "text,rating,theme\nWhy?,16+,x\nwhy?,green,y", "--json")
    assert status == 0
    assert json.loads(out) == {
        "cards": [
            {"type": "question", "text": "Why?", "rating": "blue", "spoken": "Why?"},
            {"type": "question", "text": "why?", "rating": "green", "spoken": "why?"},
        ]
    }
    assert "row 3: 'why?' is a duplicate of row 2, where it is blue" in err


def test_the_report_counts_cards_and_says_what_was_assumed(check):
    status, out, _ = check("d.txt", "Ours:\nbaking\n\n" + "going on " * 30 + "\n???")
    assert status == 0
    assert "quirk: 3 green" in out
    assert "row 1: took 'Ours:' for a title" in out
    assert "I took them for quirks" in out
    assert "is too long to say" in next(line for line in out.splitlines() if "row 4" in line)
    assert "row 5: '???' has no words" in out


def test_the_report_shows_what_will_be_said_and_where_it_guessed(check):
    _, out, _ = check("d.txt", "Who?\nWhy $5?\nWhere on 03/04/2019?")
    assert "Said: row 2: Why five dollars?" in out
    assert "Warning: row 3: '03/04/2019' is said as 'the third of April" in out
    assert "row 1" not in out


@pytest.mark.parametrize(
    ("name", "content", "warning"),
    [
        ("would-you-rather.txt", "own a goat or own a boat", "may be a fragment"),
        ("questions.txt", "own a goat or own a boat", "may be a fragment"),
        ("d.json", '["own a goat or own a boat?"]', 'if it follows "Would you rather"'),
        ("d.txt", "Who is it?\nWho?,Why?,How?\nWhere is it?", "may be several cards"),
    ],
)
def test_a_card_that_would_sound_wrong_gets_a_warning(check, name, content, warning):
    assert warning in check(name, content)[1]


@pytest.mark.parametrize(
    "text", ["Tea or coffee?", "would you own a goat or a boat?", "picking a red or a white"]
)
def test_a_whole_card_with_two_options_gets_none(check, text):
    assert "Warning" not in check("d.txt", text)[1]


def test_the_type_flag_outranks_the_name_but_not_a_column(check):
    _, out, _ = check("quirks.csv", "text,type\nSing,\nHum,action", "--type", "trophy", "--json")
    assert [card["type"] for card in json.loads(out)["cards"]] == ["trophy", "action"]


def bloated_workbook():
    data = io.BytesIO(workbook(Sheet1=[["Why?"]]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(MAX_BYTES))
    return data.getvalue()


REFUSALS = [
    ("d.csv", "text,rating\nWho?,green\n\nWhy?,spicy", "row 4: 'spicy' is not a rating"),
    ("d.csv", "Who?,green\nWhy?,spicy", "row 2: 'spicy' is not a rating"),
    ("d.csv", "Who is it?,mild\nWhy is it?,spicy", "row 1: 'mild' is neither a rating"),
    ("d.csv", "Who is it?, question, spicy", "row 1: 'spicy' is neither a rating"),
    ("d.csv", "Who?,0\nHow?,16\nWhy?,18", "row 1: '0' is not a rating"),
    ("d.csv", "Who?,18+\nHow?,0", "row 2: '0' is not a rating"),
    ("d.csv", "text,maturity\nWhy?,R", "row 1: the column 'maturity' seems to rate"),
    ("d.csv", "Why, oh why?,green\nWho?,blue", "row 1: the cells don't line up"),
    ("d.csv", "text,ratng\nWhy?,spicy", "row 2: 'spicy' is not a rating"),
    ("d.csv", "text,rating\nWhy?,green/pink", "row 2: 'green/pink' is not a rating"),
    ("d.csv", "text,rating\nWho?,green\nWhy?,", "row 3: the card has no rating"),
    ("d.txt", "Who?\nWhy? (NSFW)", "row 1: the card has no rating"),
    ("d.csv", "text,is_nsfw\nWhy?,a bit", "row 1: the column 'is_nsfw' seems to rate"),
    ("d.csv", "text,type\nWhy?,riddle", "row 2: 'riddle' is not a card type"),
    ("d.csv", "text,type\nWho?,question\nWhy?,", "row 3: the card has no type"),
    ("d.csv", "text,type,rating\n,question,pink", "row 2: the card has no text"),
    ("d.csv", "type,rating\nquestion,pink", "row 1: no column is headed 'text'"),
    ("d.csv", "text,rating\nTea, coffee?,green", "row 2: there are more cells"),
    ("d.csv", 'text,rating\n"Who?,green\nWhy?,pink', "row 2: a double quote is never closed"),
    ("d.csv", "Who?,green\ntext,rating\nWhy?,pink", "row 1: this card is above the header"),
    ("d.csv", "Text,Prompt\nWhy?,Sing", "could both be the text column"),
    ("d.csv", "Text,Actions\nWhy?,Sing", "could both be the text column"),
    ("d.csv", "Home,Away\nWho?,Why?\nIf so, why?", "row 3: a card seems to be cut in two"),
    ("d.txt", "Who?\ncafé?\n".encode() + "naïve?".encode("cp1252"), "row 3: a character is"),
    ("d.txt", "Who’s it?\n".encode() + b"Wh\xffy?", "row 2: a character is damaged"),
    ("d.txt", "Who’s it?\n".encode("cp1252") + b"Wh\x81y?", "row 2: a character is damaged"),
    ("d.txt", b"Who?\nWh\0y?", "row 2: a character is damaged"),
    ("d.txt", "Who?\nWhy?".encode("utf-16")[:-1], "not plain text"),
    ("d.json", '["Who?",\n"Why?" "How?"]', "line 2"),
    ("d.json", '[{"text": "Who?"}, {"id": 2}]', "card 2: the card has no text"),
    ("d.json", '[{"text": "Who?", "rating": "PG13"}]', "card 1: 'PG13' is not a rating"),
    ("d.json", '{"cards": ["Who?"], "cards": ["Why?"]}', "the key 'cards' twice"),
    ("d.json", "[" * 5000, "not valid JSON"),
    ("d.json", "[" * 600 + "]" * 600, "nested too deeply"),
    ("d.json", '{"cards": ["Who?"],}', "no comma after the last item"),
    ("d.json", '// Ours\n["Who?"]', "JSON allows no comments"),
    ("d.json", '{"meta": {"rating": "PG"}, "cards": ["Who?"]}', "'meta': 'PG' is not a rating"),
    ("d.md", "---\nrating: spicy\n---\n- Who?", "the front matter: 'spicy' is not a rating"),
    ("d.md", "# Notes\n- Who?", "passed over what is under 'Notes'"),
    ("d.txt", "#separator:tab\n#tags column:2\nWho?;nsfw", "row 3: the notes are not parted"),
    ("d.json", "", "holds no cards"),
    ("d.md", "# Ours", "holds no cards"),
    ("d.md", "- a\n" * (MAX_CARDS * 2), "limit of 50,000 cards"),
    ("d.xlsx", workbook(A=[["text", "rating"], ["Why?", 12]]), "sheet 'A', row 2: '12' is not"),
    ("d.xlsx", workbook(A=[["text"], ["#REF!"]]), "row 2: a formula gives #REF!"),
    ("d.xlsx", workbook(A=[["Why?"]])[:900], "is damaged"),
    ("d.toml", "[[cards]]\ntext='A'\nrating='g'\n[[cards]]\ntext='B'", "card 2: the card has no"),
    ("d.toml", "[[cards]]\ntext='A'\nnsfw=3", "card 1: 'nsfw = 3' is not a rating"),
    ("d.toml", "[[cards]]\ntxet='A'", "card 1: the card has no text"),
    ("d.toml", "[questions]\ngreen=['A']\nspicy=['B']", "card 2: the card has no rating"),
    ("d.toml", "cards = ['A', 7]", "card 2: '7' is not a card"),
    ("d.toml", "\ncards = [Why]", "line 2"),
    ("d.toml", "cards = " + "[" * 5000, "not valid TOML"),
    ("d.txt", r"{\rtf1\ansi Why?}", "not plain text"),
    ("d.csv", workbook(A=[["Why?"]]), "not plain text"),
    ("d.txt", " \n\n", "holds no cards"),
    ("d.csv", "text,type,rating\n", "holds no cards"),
    ("d.docx", "Why?", "Save it as .txt"),
    ("d.txt", None, "No such file"),
    (".", None, "is a folder"),
    ("d.txt", "x" * (MAX_BYTES + 1), "limit of 10 MB"),
    ("d.xlsx", bloated_workbook(), "once unpacked is over the limit of 10 MB"),
    ("d.txt", "a\n" * (MAX_CARDS + 1), "limit of 50,000 cards"),
    ("d.csv", "a\n" * (MAX_BYTES // 2), "limit of 50,000 cards"),
    ("d.toml", f"cards = {['a'] * (MAX_CARDS + 1)}", "limit of 50,000 cards"),
]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [pytest.param(*r, id=r[2], marks=[pytest.mark.slow] * ("50,000" in r[2])) for r in REFUSALS],
)
def test_a_refusal_is_one_line_with_the_file_and_the_cause(check, name, content, cause):
    status, out, err = check(name, content, "--json")
    assert (status, out) == (2, "")
    assert err.startswith(f"party-host: {name}")
    assert cause in err
    assert err.count("\n") == 1


@pytest.mark.slow
def test_a_deck_at_the_limit_is_read(check):
    words = islice(product("abcdefghjklmnopq", repeat=4), MAX_CARDS)
    text = "text\n" + "".join(f"baking {''.join(word)}\n" for word in words)
    assert f"{MAX_CARDS} cards" in check("quirks.csv", text)[1]


def test_deck_files_leaves_out_what_is_not_a_deck(tmp_path):
    names = ["b.XLSX", "a.txt", "~$b.xlsx", ".~lock.c.csv#", "._a.txt", "config.toml", "saves.db"]
    names += ["README.md", "c.md", "d.json"]
    for name in names:
        (tmp_path / name).touch()
    (tmp_path / "old.csv").mkdir()
    assert [path.name for path in deck_files(tmp_path)] == ["a.txt", "b.XLSX", "c.md", "d.json"]
    assert deck_files(tmp_path / "missing") == []


def test_slow_libraries_are_not_imported_at_start_up():
    script = "import sys, host.decks; print(bool({'openpyxl', 'markdown_it'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
