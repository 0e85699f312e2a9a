"""Another package's type of card is read like the built-in ones."""

import pytest

from host import plugins
from host.core.errors import UserError
from host.core.spec import CardKind
from host.decks import kinds, labels, load_deck
from host.decks.findings import findings

TWISTER = CardKind(
    "tongue-twister", "Twister", ("mouthfuls",), shape="Say: .*", advice="Start with 'Say:'."
)


@pytest.fixture(autouse=True)
def another_game(monkeypatch):
    installed = (*plugins.card_kinds(), TWISTER)
    monkeypatch.setattr(plugins, "card_kinds", lambda: installed)
    for cached in (kinds._kinds, kinds.by_word, kinds._any_type, labels._first_words):
        monkeypatch.setattr(f"{cached.__module__}.{cached.__name__}", cached.__wrapped__)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("my_tongue_twisters2.txt", "red lorry"),
        ("deck.txt", "Mouthfuls:\nred lorry"),
        ("deck.csv", "text,type\nred lorry,Tongue-Twister"),
        ("deck.csv", "Twister\nred lorry"),
        ("deck.json", '{"tongueTwisters": ["red lorry"]}'),
        ("deck.md", "# Hard tongue twisters\n- red lorry"),
        ("deck.txt", "Say: red lorry"),
    ],
)
def test_it_is_known_by_its_words_or_its_shape(read, name, content):
    assert [card_type for _, card_type, _ in read(name, content)] == ["tongue-twister"]


def test_messages_name_it_and_give_its_advice(read, tmp_path):
    with pytest.raises(UserError, match="or tongue-twister"):
        read("deck.csv", "text,type\nWhy?,riddle")
    (path := tmp_path / "mouthfuls.txt").write_text("red lorry")
    (finding,) = findings(load_deck(path))
    assert finding.endswith(TWISTER.advice)
