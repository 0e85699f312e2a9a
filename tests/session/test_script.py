import tomllib
from pathlib import Path
from random import Random
from string import Formatter

import pytest

import host
from host.core.lines import Line
from host.core.table import Table as Seats
from host.core.wording import read_lines
from host.session.output.script import Script
from tests.table import Table

BOOKS = sorted(Path(host.__file__).parent.rglob("lines.toml"))


def spoken(book):
    fixed = tomllib.loads(book.read_text())["text"]
    return {key: wording for key, wording in read_lines(book).items() if key not in fixed}


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.parent.name)
def test_no_line_lists_a_wording_twice(book):
    for key, wording in spoken(book).items():
        pools = (wording.say, wording.brief or (), wording.terse or ())
        variants = [*filter(None, [wording.first]), *(text for pool in pools for text in pool)]
        assert len(set(variants)) == len(variants), key


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.parent.name)
def test_every_template_parses_and_no_explanation_runs_past_twenty_seconds(book):
    for wording in spoken(book).values():
        for template in (*wording.say, *(wording.brief or ()), wording.first or ""):
            literal = " ".join(text for text, *_ in Formatter().parse(template))
            assert len(literal.split()) <= 40  # At two words a second.


def test_a_rule_is_taught_once_and_the_line_then_gets_briefer():
    book = next(book for book in BOOKS if book.parent.name == "two_some")
    script, wording, said = (
        Script({"t": book.parent}, "hey host", "1"),
        read_lines(book)["same"],
        {},
    )
    texts = [
        [*script.cues(Line("t.same"), Seats(), said, brief=False, seasoned=False)][-1].text
        for _ in range(6)
    ]
    assert texts[0] == wording.first
    assert set(texts[1:4]) == set(wording.say)
    assert set(texts[4:]) < set(wording.brief)


def test_the_host_can_be_told_to_be_brief():
    def words(*opening):
        table = Table("mixed-company")
        table.say(*opening)
        return len(table.play_until(rng=Random(1)).said().split())

    assert words("be brief") < 0.9 * words()
