"""`party-host deck check`, and what it refuses."""

import io
import json
import subprocess
import sys
import zipfile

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
            {"type": "question", "text": "Why?", "rating": "blue"},
            {"type": "question", "text": "why?", "rating": "green"},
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
    ("d.csv", "text,maturity\nWhy?,R", "row 1: the column 'maturity' seems to rate"),
    ("d.csv", "Why, oh why?,green\nWho?,blue", "row 1: the cells don't line up"),
    ("d.csv", "text,ratng\nWhy?,spicy", "row 2: 'spicy' is not a rating"),
    ("d.csv", "text,rating\nWhy?,green/pink", "row 2: 'green/pink' is not a rating"),
    ("d.csv", "text,rating\nWho?,green\nWhy?,", "row 3: the card has no rating"),
    ("d.txt", "Who?\nWhy? (NSFW)", "row 1: the card has no rating"),
    ("d.csv", "text,nsfw\nWhy?,yes", "row 1: the column 'nsfw' seems to rate"),
    ("d.csv", "text,type\nWhy?,dare", "row 2: 'dare' is not a card type"),
    ("d.csv", "text,type\nWho?,question\nWhy?,", "row 3: the card has no type"),
    ("d.csv", "text,type,rating\n,question,pink", "row 2: the card has no text"),
    ("d.csv", "type,rating\nquestion,pink", "row 1: no column is headed 'text'"),
    ("d.csv", "text,rating\nTea, coffee?,green", "row 2: there are more cells"),
    ("d.csv", 'text,rating\n"Who?,green\nWhy?,pink', "row 2: a double quote is never closed"),
    ("d.csv", "Who?,green\ntext,rating\nWhy?,pink", "row 1: this card is above the header"),
    ("d.csv", "Questions,Actions\nWhy?,Sing", "could both be the text column"),
    ("d.xlsx", workbook(A=[["text", "rating"], ["Why?", 12]]), "sheet 'A', row 2: '12' is not"),
    ("d.xlsx", workbook(A=[["text"], ["#REF!"]]), "row 2: a formula gives #REF!"),
    ("d.xlsx", workbook(A=[["Why?"]])[:900], "is damaged"),
    ("d.toml", "[[cards]]\ntext='A'\nrating='g'\n[[cards]]\ntext='B'", "card 2: the card has no"),
    ("d.toml", "[[cards]]\ntext='A'\nnsfw=true", "card 1: 'nsfw = True' is not a rating"),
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


@pytest.mark.parametrize(("name", "content", "cause"), REFUSALS, ids=[r[2] for r in REFUSALS])
def test_a_refusal_is_one_line_with_the_file_and_the_cause(check, name, content, cause):
    status, out, err = check(name, content, "--json")
    assert (status, out) == (2, "")
    assert err.startswith(f"party-host: {name}")
    assert cause in err
    assert err.count("\n") == 1


def test_a_deck_at_the_limit_is_read(check):
    text = "text\n" + "".join(f"card number {number}\n" for number in range(MAX_CARDS))
    assert f"{MAX_CARDS} cards" in check("quirks.csv", text)[1]


def test_deck_files_leaves_out_what_is_not_a_deck(tmp_path):
    names = ["b.XLSX", "a.txt", "~$b.xlsx", ".~lock.c.csv#", "._a.txt", "config.toml", "saves.db"]
    for name in names:
        (tmp_path / name).touch()
    (tmp_path / "old.csv").mkdir()
    assert [path.name for path in deck_files(tmp_path)] == ["a.txt", "b.XLSX"]
    assert deck_files(tmp_path / "missing") == []


def test_openpyxl_is_not_imported_at_start_up():
    script = "import sys, host.decks; print('openpyxl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
