"""The sentences.toml files are sound, and leave out no ask or control."""

from pathlib import Path
from random import Random

import pytest

from host.core.controls import Control
from host.core.templates import open_books
from host.plugins import specs
from host.session.language.topics import GameBooks
from host.testing.driver import Driver

BUILT_IN = [spec for spec in specs() if spec.name in ("two-some", "mixed-company")]
OPENINGS = [(None, None)] + [(s.name, way.id) for s in BUILT_IN for way in s.ways]
OPENINGS += [(spec.name, None) for spec in BUILT_IN if not spec.ways]
MOVES = 70


@pytest.fixture(scope="module")
def books():
    return open_books(Driver().games.books)


def test_every_template_parses_and_says_something(books):
    empty = [name for name in books if books.parse(f"<{name}>").may_be_empty]
    assert [name for name in empty if ".rules." not in name] == []


def test_the_entries_that_a_released_plug_in_could_refer_to_are_all_there(books):
    released = Path(__file__).with_name("released_entries.txt").read_text().split()
    assert [name for name in released if f"host.{name}" not in books] == []


def test_every_control_has_sentences(books):
    assert [control for control in Control if f"host.controls.{control}" not in books] == []


@pytest.mark.slow
@pytest.mark.parametrize(("game", "way"), OPENINGS)
def test_every_choice_that_speech_may_answer_has_sentences(books, game, way):
    table, rng = Driver(game, 4 if game else (), way=way, microphone=True), Random(1)
    missing, kinds = set(), set()
    for _ in range(MOVES):
        moment = table.parts.vocabulary.moment
        shelf = GameBooks(books, moment.book)
        for ask in filter(None, (moment.ask, *moment.standing)):
            kinds.add(ask.kind)
            for key in {choice.like or choice.id for choice in ask.choices}:
                if not shelf.find(f"{ask.kind}.{key}", f"{ask.kind}.each", f"any.{key}"):
                    missing.add(f"{ask.kind}.{key}")
        if table.parts.history.over:
            break
        if moment.ask and moment.ask.kind == "talk" and "verdict" not in kinds:
            table.say("hey host, action")
        else:
            table.advance(rng if game else None)
    assert len(kinds) > 5
    assert missing == set()
