"""The lobby: one more Game, which settles what to play and who is playing."""

from pathlib import Path

from host.core.kit import Wordbook

book = Wordbook(Path(__file__).parent)
line, label = book.line, book.label
