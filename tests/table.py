"""The shipped driver, with no thinking time unless a test asks for it, and ways to work it."""

from host.core.sound import Heard
from host.testing import NAMES as NAMES
from host.testing import Driver
from host.testing import all_cards as all_cards
from host.testing import numbered_cards as numbered_cards

TO_THE_TALK = ("first", *["you choose"] * 4)  # In Mixed Company for four, by voice.
ROUND = ("different", "same")  # In Two Some for four: two points for Ann and Ben.


class Table(Driver):
    def __init__(self, *args, settings=("two_some.think_seconds=0",), **options):
        super().__init__(*args, settings=settings, **options)


def win(table, results=ROUND):
    """Plays Two Some to its end, with the same results in every round."""
    while not table.view().winners:
        table.play_until("reveal")
        table.say(*results)
    return table


def keys(table, *said):
    """Says these, and returns the keys of the lines in the reply."""
    before = table.parts.announcer.said
    table.say(*said)
    return {key for key, count in table.parts.announcer.said.items() if count != before.get(key)}


def hear(table, meaning, phrase, **how):
    """Sends what the listener would send on hearing that phrase."""
    return table.send(Heard(table.parts.modes.token, meaning, phrase, **how))


def two_some(*said, players=4, rating="green", **options):
    table = Table("two-some", players, rating=rating, **options)
    table.say(*said)
    return table
