"""A plug-in with any of these faults is named and left out, and the other games play on."""

import json
import subprocess

import pytest

from rig.running import COMMAND, play_command
from tests.examples.plug_ins import edit, env_with, install

SPEC, RULES = "    in_pairs=True,\n", "    spec = SPEC\n"
WAYS = RULES + "    def ways(self, table):\n        return {}\n"

# The file, the text to replace (or None for all of it), its replacement, and part of the cause.
FAULTS = {
    "spaced": ("game.py", 'name="spaced"', 'name="my game"', "no spaces or dots"),
    "dotted": ("game.py", 'name="dotted"', 'name="my.game"', "no spaces or dots"),
    "taken": ("game.py", 'name="taken"', 'name="two-some"', "two_some is taken"),
    "reserved": ("game.py", 'name="reserved"', 'name="data-folder"', "data_folder is taken"),
    "thawed": ("game.py", "(Struct, frozen=True,", "(Struct,", "frozen=True"),
    "no_default": ("game.py", "le=10)] = 2", "le=10)]", "rounds"),
    "odd_setting": (
        "game.py",
        "seconds: Annotated",
        "odd: 'Odd' = 0\n    seconds: Annotated",
        "Odd",
    ),
    "ways_raise": ("game.py", RULES, WAYS.format("1 / 0"), "ZeroDivisionError"),
    "ways_for_seven": ("game.py", RULES, WAYS.format("() * (1 // (len(table.names) - 7))"), "Zero"),
    "ways_none": ("game.py", RULES, WAYS.format("None"), "what ways() returns"),
    "no_comma": ("game.py", SPEC, SPEC + 'phrases=("mime"),', "spec's phrases"),
    "bad_shape": ("game.py", "needed=2", "shape='(a'", "unterminated subpattern"),
    "blank": ("game.py", "needed=2", "words=('',)", "blank"),
    "crowd": ("game.py", "min_players=4", "min_players=13", "12 that a table seats"),
    "own_init": ("game.py", RULES, RULES + "    def __init__(self): ...\n", "__init__"),
    "no_rules": ("game.py", "def answer(", "def anser(", "answer"),
    "lines_syntax": ("lines.toml", "[go]", "[go", "lines.toml"),
    "lines_brace": ("lines.toml", "{count}!", "{count!", "lines.toml, at 'guessed'"),
    "lines_key": ("lines.toml", "chime =", "chimes =", "lines.toml, at 'guessed'"),
    "lines_pitch": ("lines.toml", 'pass = "Pass"', "pass = 3", "lines.toml, at 'choice_pass'"),
    "lines_utf16": ("lines.toml", None, "[text]".encode("utf-16"), "isn't UTF-8"),
    "phrases_number": ("phrases.toml", '"correct"', "3", "phrases.toml, at 'got'"),
    "phrases_missing": ("phrases.toml", "got =", "gott =", "phrases.toml has no 'got'"),
    "sentences_syntax": ("sentences.toml", "[guess]", "[guess", "sentences.toml"),
    "sentences_bracket": ("sentences.toml", "right)", "right", "sentences.toml, at 'guess.got'"),
    "sentences_rule": ("sentences.toml", "that's", "<thats>", "no rule <thats>"),
    "sentences_called": ("sentences.toml", "[guess]", "[called]\nx = '(a'\n[guess]", "called.x"),
    "sentences_list": ("sentences.toml", "pass =", "x = ['a']\npass =", "must be text"),
    "meanings_syntax": ("examples/meanings.toml", "]", "", "meanings.toml"),
    "meanings_shape": ("examples/meanings.toml", '"guess.pass"', "3", "meanings.toml, at 'stuck'"),
    "meanings_stray": ("examples/meanings.toml", "stuck", "stuk", "no stuk.txt"),
    "meanings_target": ("examples/meanings.toml", "guess.pass", "pass", "KIND.pass"),
    "examples_binary": ("examples/got.txt", None, b"PK\3\4" + bytes(99), "isn't plain text"),
}
SCRIPT = "two some\nfour\nAnn\nBen\nCat\nDev\nyes\ngreen\n"
SCRIPT += "I think we're ready\ndifferent\nsame\n" * 2


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    for name, (file, old, new, _) in FAULTS.items():
        file = install(site, name) / file
        edit(file, old, new) if old else file.write_bytes(new)
    install(site, "garbled", entry="garbled = not a module")
    install(site, "impostor", entry="two-some = nowhere:Game")
    (install(site, "bad_deck") / "cards.tsv").write_text("type\ttext\nriddle\tWhy?\n")
    edit(install(site, "bad_rules") / "game.py", "intro = line(", "intro = lion(")
    return site


def run(site, command, typed=""):
    return subprocess.run(command, input=typed, env=env_with(site), capture_output=True, text=True)


@pytest.fixture(scope="module")
def evening(site):
    config = site / "config.toml"
    config.write_text("[thawed]\nrounds = 3\n[two_some]\npoints_to_win = 4\n")
    flags = ("--input", "keys", "--output", "text", "--no-web", "--once", "--config", config)
    return run(site, play_command(site, *flags, "--transcript", site / "t.jsonl"), SCRIPT)


@pytest.mark.parametrize("name", FAULTS)
def test_it_is_named_with_its_cause(evening, name):
    assert f"left out the game {name}," in evening.stdout
    (told,) = (each for each in evening.stderr.splitlines() if f"{name} is left out" in each)
    assert FAULTS[name][-1] in told


def test_another_game_is_played_to_its_end_with_its_own_settings(site, evening):
    assert (evening.returncode, "Traceback" in evening.stderr) == (0, False), evening.stderr
    assert json.loads((site / "t.jsonl").read_text().splitlines()[-1])["winners"] == ["Ann", "Ben"]
    assert "left out the game garbled" in evening.stdout
    assert "bad_deck/cards.tsv" in evening.stdout


def test_a_fault_in_its_deck_or_rules_hides_no_moment_of_another_game(site):
    result = run(site, [COMMAND, "explain", "--at", "count", "four of us"])
    assert (result.returncode, "Traceback" in result.stderr) == (0, False), result.stderr
