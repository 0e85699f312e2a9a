"""The shipped driver, with no thinking time unless a test asks for it."""

from host.testing import NAMES, Driver, all_cards, numbered_cards

TO_THE_TALK = ("first", *["you choose"] * 4)  # In Mixed Company for four, by voice.

__all__ = ["NAMES", "TO_THE_TALK", "Table", "all_cards", "numbered_cards"]


class Table(Driver):
    def __init__(self, *args, settings=("two_some.think_seconds=0",), **options):
        super().__init__(*args, settings=settings, **options)
