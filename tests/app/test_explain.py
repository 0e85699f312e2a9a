import re

from host.__main__ import main


def test_it_prints_the_chances_and_what_comes_of_each_sentence(capsys):
    sentences = "we picked exactly the same thing", "different", "who moved my coat"
    assert main(["explain", "--at", "reveal", *sentences]) == 0
    heading, same, keyword, talk = capsys.readouterr().out.split("\n\n")
    assert "models get meaning" in heading
    assert re.search(r"\d+%  choice:same \(needs \d+%\)", same) and "acts on choice:same." in same
    assert "choice:different, by a keyword" in keyword
    assert "side-talk" in talk and "lets the guests talk" in talk


def test_an_unknown_moment_lists_the_known_ones(capsys, monkeypatch):
    monkeypatch.setattr("host.testing.moments.PASSES", 1)
    assert main(["explain", "--at", "breakfast", "hello"]) == 2
    assert "reveal" in capsys.readouterr().err
