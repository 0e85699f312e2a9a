import pytest

from host.decks import read_deck


@pytest.fixture
def read(tmp_path):
    def read(name, content, *args):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(card.text, card.type, card.rating) for card in read_deck(path, *args)]

    return read
