"""Reads decks as people really save them.

A file gives the same cards as a clean copy would, or an error with the place and the cause.
Each format becomes `Entry` records, and only `reader` turns those into cards.
"""

from host.decks.reader import deck_files, load_deck, read_deck

__all__ = ["deck_files", "load_deck", "read_deck"]
