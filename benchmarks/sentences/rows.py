"""A file of labelled sentences, and what counts as understanding one."""

import csv
from collections import Counter
from pathlib import Path
from typing import NamedTuple

UNSEEN = Path(__file__).with_name("unseen.tsv")
SIDE_TALK = "none"
# Ids that say what a label says, with more detail or under another name.
LABELS = {
    "blue-blue": "same",
    "yellow-yellow": "same",
    "blue-yellow": "different",
    "yellow-blue": "different",
    "skip-card": "skip",
}


class Row(NamedTuple):
    moment: str  # The kind of the open ask.
    said: str
    means: str  # A choice's id, a control's id, or SIDE_TALK.


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Row(row["moment"], row["said"], row["means"]) for row in rows]


def outcome(row, acted_on):
    """`acted_on` holds the ids of the choices and controls that the host took."""
    taken = {LABELS.get(id, id).removeprefix("failed:") for id in acted_on}
    if row.means == SIDE_TALK:
        return "acted on" if taken else "ignored"
    if taken - {row.means.removeprefix("failed:")}:
        return "wrong"
    return "right" if taken else "missed"


def shares(outcomes):
    """Right and wrong among what was said to the host, and acted on among side talk."""
    counts = Counter(outcomes)
    meant = counts["right"] + counts["wrong"] + counts["missed"]
    aside = counts["acted on"] + counts["ignored"]
    return (counts["right"], meant), (counts["wrong"], meant), (counts["acted on"], aside)
