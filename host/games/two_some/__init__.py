"""Two Some: which of two Quirks are you better at than your partner?"""

from pathlib import Path

from host.core.kit import Wordbook

book = Wordbook(Path(__file__).parent)
line, label = book.line, book.label
