"""Mixed Company: three timed conversations, with Challenges, Actions and Trophies."""

from pathlib import Path

from host.core.kit import Wordbook

book = Wordbook(Path(__file__).parent)
line, label = book.line, book.label
