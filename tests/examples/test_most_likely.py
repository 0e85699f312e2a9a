"""The example is a package of its own. scripts/test installs it where no party is offered it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rig.running import COMMAND, play_command

CHECKOUT = Path(__file__).parents[2]
INSTALLED = Path(sys.prefix) / "example-games"
TYPED = ("--input", "keys", "--output", "text", "--no-web")


@pytest.fixture
def env():
    if not INSTALLED.is_dir():
        pytest.skip("scripts/test installs the example game")
    return os.environ | {"PYTHONPATH": str(INSTALLED)}


def run(command, env, typed=""):
    return subprocess.run(command, input=typed, env=env, capture_output=True, text=True)


@pytest.mark.slow
def test_it_passes_the_contract_and_its_own_tests(env):
    example = CHECKOUT / "examples" / "most-likely"
    flags = ("-q", "-p", "no:cacheprovider", "-p", "no:schemathesis")
    result = run([sys.executable, "-m", "pytest", *flags, example], env)
    assert result.returncode == 0, result.stdout


def test_the_lobby_offers_it_and_it_plays_by_typing_with_its_own_setting(env, tmp_path):
    typed = "let's play most likely\nthree\nAnn\nBen\nCat\nyes\ngreen\nBen\nit's Cat\nBen\n"
    transcript = tmp_path / "t.jsonl"
    flags = ("--once", "--set", "most_likely.rounds=3", "--transcript", transcript)
    result = run(play_command(tmp_path, *TYPED, *flags), env, typed)
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(transcript.read_text().splitlines()[-1])["winners"] == ["Ben"]


def test_decks_know_its_card_type(env, tmp_path):
    deck = tmp_path / "ours.csv"
    deck.write_text("type,text\nmost likely,hide the last biscuit\n")
    result = run([COMMAND, "deck", "check", "--json", deck], env)
    assert [card["type"] for card in json.loads(result.stdout)["cards"]] == ["likely"]


@pytest.mark.parametrize("source", ["raise RuntimeError('oops')", "Game = 3", "raise SystemExit"])
def test_a_broken_game_is_named_and_left_out_with_its_settings(tmp_path, source):
    about = tmp_path / "wonky-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: wonky\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[party_host.games]\nwonky-game = wonky:Game\n")
    (tmp_path / "wonky.py").write_text(source)
    (tmp_path / "config.toml").write_text("[wonky_game]\nrounds = 3\n")
    command = play_command(tmp_path, *TYPED, "--config", tmp_path / "config.toml")
    result = run(command, os.environ | {"PYTHONPATH": str(tmp_path)})
    assert result.returncode == 0, result.stderr
    assert "left out the game wonky-game" in result.stdout
    assert "Two Some" in result.stdout
