"""A file of labelled sentences, and what counts as understanding one."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from host.testing import NAMES
from training.corpus import CROWD_FILE, HELD_OUT_EVERY, read_tsv

UNSEEN = Path(__file__).with_name("unseen.tsv")
TUNING = Path(__file__).with_name("tuning.tsv")
SIDE_TALK = "none"
WAKE = "hey host, "

# The ids that do what a label asks for, where they are not just the label.
IDS = {
    "same": "same|blue-blue|yellow-yellow",
    "different": "different|blue-yellow|yellow-blue",
    "first": "1",
    "second": "2",
    "other-game": "two-some",
    "stop": "stop|goodnight|shut-down",
    "skip-card": "skip",
    "repeat": "repeat|question|what-blue|what-yellow",
    "rules": "rules|to-win|how-to-win|fingers",
    "challenge": r"challenge:\d|my-challenge|challenges",
    "rename": "|".join(("someone", *NAMES)),
    **{name: f"(failed:)?{name}" for name in NAMES},
    **{f"{a}>{b}": f"{m}>{n}" for m, a in enumerate(NAMES) for n, b in enumerate(NAMES)},
}


class Row(NamedTuple):
    moment: str  # The kind of the open ask.
    said: str
    means: str  # A choice's id, a control's id, one of IDS, or SIDE_TALK.

    @property
    def group(self):
        if self.means == SIDE_TALK:
            return "side talk"
        asked = self.moment != "reveal" or self.means in ("same", "different")
        return "answers" if asked and self.moment != "talk" else "requests"

    @property
    def line(self):
        """The sentence as it is typed or said, with the wake phrase only if it needs one."""
        needs_it = self.moment == "talk" or self.means == "chat"
        return WAKE * (needs_it and "host" not in self.said[:15]) + self.said


def read_rows(path):
    """Side talk in a conversation is left out, since the host isn't listening to it."""
    rows = (Row(*row[:3]) for row in read_tsv(path))
    return [row for row in rows if (row.moment, row.means) != ("talk", SIDE_TALK)]


def crowd_rows():
    """The part of CLINC150's yes, no and repeat that the weights have not learnt from."""
    held_out = read_tsv(CROWD_FILE)[::HELD_OUT_EVERY] if CROWD_FILE.exists() else []
    return [Row("roster", said, i) for i, said in held_out if i in ("yes", "no", "repeat")]


def id_of(reported):
    return reported.get("control") or reported["choice"]


def outcome(row, acted_on):
    """`acted_on` holds the ids of the choices and controls that the host took."""
    if row.means == SIDE_TALK:
        return "acted on" if acted_on else "ignored"
    fitting = [re.fullmatch(IDS.get(row.means, re.escape(row.means)), id) for id in acted_on]
    return "missed" if not fitting else "right" if all(fitting) else "wrong"


def shares(rows, outcomes):
    """The count and the total for each column of the report."""
    counts = Counter(zip((row.group for row in rows), outcomes, strict=True))
    totals = Counter(row.group for row in rows)
    wrong = counts["answers", "wrong"] + counts["requests", "wrong"]
    return {
        "answers": (counts["answers", "right"], totals["answers"]),
        "requests": (counts["requests", "right"], totals["requests"]),
        "wrong": (wrong, totals["answers"] + totals["requests"]),
        "side talk": (counts["side talk", "acted on"], totals["side talk"]),
    }
