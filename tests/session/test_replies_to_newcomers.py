"""Guests who have read nothing get a fitting reply. Their lines are in ../shared/talk."""

import csv
import re
from pathlib import Path

import pytest

from host.core.cards import Card
from host.testing import Driver, all_cards
from tests.table import TO_THE_TALK

SOURCE = Path(__file__).parents[3] / "shared" / "talk" / "first-evening.tsv"
ROWS = (
    [*csv.reader(SOURCE.read_text().splitlines()[1:], delimiter="\t")] if SOURCE.is_file() else []
)
NAMES = ("Sam", "Priya", "Tom", "Jo")
WON = ("be brief", *["ready", "different", "same"] * 5)


def at(game, *steps, players=NAMES, **options):
    """A number among the steps is a wait, in seconds."""
    way = "voice" if game == "mixed-company" else None
    table = Driver(game, players, way=way, rating=game and "green", microphone=True, **options)
    for step in steps:
        table.say(step) if isinstance(step, str) else table.wait(step)
    return table


def ballot():
    """The evening's second Question was about a toy."""
    first, second = (card.text for card in at("mixed-company").state.phase.cards)
    toy = "Which toy do you miss?"
    cards = (Card(c.type, toy, c.rating) if c.text == second else c for c in all_cards())
    table = at("mixed-company", cards=tuple(cards))
    assert table.board == [first, toy]
    return table


def unfinished():
    saved = at("two-some", "ready", "different", "same")
    table = at(None, players=(), data=saved.data)
    table.saved = saved  # Its folder goes when it does.
    return table


def talk(*steps):
    return at("mixed-company", *TO_THE_TALK, *steps)


MOMENTS = {
    "which game?": lambda: at(None, players=()),
    "carry on the saved game?": unfinished,
    "how many?": lambda: at(None, "two some", players=()),
    "your name?": lambda: at(None, "two some", "four", "Ann", players=()),
    "voice, quick or classic... Okay?": lambda: at(None, "mixed company"),
    "which colour of cards?": lambda: at(None, "mixed company", "voice"),
    "everyone happy with pink?": lambda: at(None, "mixed company", "voice", "pink"),
    "thinking time": lambda: at("two-some", "ready", "different", "same"),
    "Paused": lambda: at("two-some", "pause"),
    "same or different?": lambda: at("two-some", "ready", "different"),
    "partner's colour?": lambda: at("two-some", "ready", "yellow"),
    "After the winner": lambda: at("two-some", *WON),
    "Asleep after goodnight": lambda: at("two-some", *WON, "goodnight"),
    "first or second?": ballot,
    "conversation": talk,
    "whose Action, on whom?": lambda: talk("hey host, action", 10),
    "did Tom manage it?": lambda: talk("hey host, Sam plays an action on Tom", 20),
    "more time or move on?": lambda: talk(365),
    "did anyone fail?": lambda: talk("hey host, move on"),
    "who gets the Trophy?": lambda: talk("hey host, move on", "nobody"),
}

# What should happen, as a pattern for "<the id acted on>: <the reply>". Any other is that id.
FITTING = {
    "repeat|repeat the (cards|call)": "repeat:",
    "list the games|describe both games": ".*Two Some.*Mixed Company",
    "explain|explain the rules": "rules:",
    "explain the ways": "difference: The main game.*The short one",
    "explain classic": "about-classic: The phone version",
    "recommend one": "best-6:",
    "wait|hold the clock|offer to pause": "pause:",
    "pick Two Some": "two-some:",
    "(pick|start) Mixed Company": "mixed-company:",
    "new game": "no:",
    "seat Sam": "Sam:",
    "seat Priya": "Priya:",
    "redo|redo the last name": "someone:.*spell",
    "offer undo": "undo:",
    "accept": "voice:",
    "change teams|new teams": "teams:",
    "repeat blue": "what-blue: Blue",
    "correct the last answer": "undo:.*Tom and Jo, Different",
    "correct the previous team": "undo:.*Sam and Priya, Same",
    "progress": "scores:",
    "say who": "scores:.*Tom and Jo second",
    "new cards|new question": "skip:",
    "say 10": "to-win:.*10",
    "speak slower": "slower:",
    "say the round": "round:.*2",
    "offer to stop": r"stop:.*\?",
    "same": "(same|blue-blue|yellow-yellow):",
    "different": "(different|blue-yellow):",
    "yellow": r"\w+: Both yellow",
    "rematch": "again:",
    "ask the rating": "pink:.*adults",
    "break the tie|host picks": "([12]:|tie: A tie, so I pick)",
    "two new questions": "veto:",
    "second": "2:",
    "read that challenge": "my-challenge:",
    "repeat it": "question:",
    "start an Action": "action:",
    "time left": "time-left:",
    "say how many": "my-actions:.*3",
    "end the round|move on": "move-on:",
    "ask who": "me:.*name",
    "ask who, target Tom": r".*Tom.*\?",
    "Sam on Tom": ".*Tom.*Sam",
    "press for a verdict": "sort-of:",
    "more time": "more-time:",
    "read them": "challenges:",
    "read Tom's": r"challenge:\d:.*Tom",
    "Tom": "(failed:)?Tom:",
    "Tom and Jo": "both:.*Tom.*Jo",
    "nobody else": "nobody:",
    "say it must be someone else": "myself:",
}


@pytest.mark.skipif(not ROWS, reason="needs ../shared/talk/first-evening.tsv")
@pytest.mark.parametrize(("moment", "said", "should"), ROWS or [("", "", "")])
def test_it_gets_a_fitting_reply(moment, said, should):
    table = MOMENTS[moment.split(": ")[-1].split(" (")[0]]()
    before = len(table.reported("heard"))
    reply = table.say(said)
    heard = table.reported("heard")[before:]
    assert heard and reply
    fitting = next((p for key, p in FITTING.items() if re.fullmatch(key, should)), f"{should}:")
    assert re.match(fitting, f"{heard[0].get('choice') or heard[0].get('control')}: {reply}")
