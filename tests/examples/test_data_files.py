"""A plug-in's data files play the same however an editor saves them."""

import unicodedata
from importlib import import_module

import pytest

from host.core.errors import BadFile
from host.core.wording import Labels
from host.testing import Driver, numbered_cards
from host.vetting import vet
from tests.examples.plug_ins import edit, install

SAVED = {
    "bom_and_crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no_break_spaces": lambda text: text.replace(" ", "\xa0"),
    "split_accents": lambda text: unicodedata.normalize("NFD", text),
    "curly_apostrophes": lambda text: text.replace("'", "’"),
}
HARMLESS = {
    "lone_phrase": ("phrases.toml", '["got it", "correct", "yes"]', '"got it"'),
    "capital_phrase": ("phrases.toml", '"got it"', '"Got it!"'),
    "blank_phrase": ("phrases.toml", '"correct"', '""'),
    "blank_template": ("sentences.toml", '"(another | next) (one | card)"', '""'),
    "optional_template": ("sentences.toml", '"(another | next) (one | card)"', '"[another]"'),
    "wordless_example": ("examples/got.txt", "bingo", "---"),
}


@pytest.fixture
def play(tmp_path, monkeypatch):
    def turn(name, change):
        folder = install(tmp_path, name)
        edit(folder / "sentences.toml", "that's (it | right)", "that's (it | right)\nvoilà")
        change(folder)
        monkeypatch.syspath_prepend(tmp_path)
        game = import_module(f"{name}.game").Charades
        vet(game, ())
        cards = numbered_cards("charade", 9)
        table = Driver(name, others=[game()], cards=cards, microphone=True)
        table.say("ready", "got it", "um", "that's it", "voilà", "I can't mime this one")
        assert (table.points, table.state.deal) == ([3, 0], 5)
        assert "Ann and Ben" in table.wait(60)

    return turn


@pytest.mark.parametrize("name", SAVED)
def test_how_it_is_saved_makes_no_difference(play, name):
    def save(folder):
        for file in (*folder.rglob("*.toml"), *folder.rglob("*.txt")):
            file.write_bytes(SAVED[name](file.read_text("utf-8")).encode())

    play(name, save)


@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_slip_makes_no_difference(play, name):
    file, old, new = HARMLESS[name]
    play(name, lambda folder: edit(folder / file, old, new))


def test_an_empty_file_of_examples_is_no_fault(play):
    play("no_examples", lambda folder: (folder / "examples" / "got.txt").write_text(""))


def test_a_missing_file_or_label_is_named(tmp_path):
    with pytest.raises(BadFile, match=r"lines\.toml: No such file"):
        Labels(tmp_path)
    (tmp_path / "lines.toml").write_text("")
    with pytest.raises(KeyError, match=r"lines\.toml has no 'ready'"):
        Labels(tmp_path)("ready")
