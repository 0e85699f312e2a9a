"""Rows of trials with synthetic speakers, for the words of which there are no recordings."""

import itertools
from functools import partial

import numpy as np

from benchmarks.hearing.real import MAIN_ROOMS, ROOMS
from benchmarks.hearing.trials import WAKE, Trial
from benchmarks.hearing.voices import say, voices
from host.core.controls import CONTROL_MEANINGS, CONTROL_PHRASES
from host.core.phrases import ALIASES
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import question

COLOURS = ("both blue", "both yellow", "blue and yellow", "yellow and blue", "blue", "yellow")
QUESTIONS = (
    ("same", "different", *COLOURS),
    ("two some", "mixed company"),
    ("green", "blue", "pink"),
    ("classic", "voice", "quick"),
    ("first", "second", "veto"),
    ("ready", "move on", "nobody", "done", "again", "goodnight"),
)
NATURAL = {
    "Um, yes.": "yes",
    "Yeah.": "yes",
    "Oh, no.": "no",
    "No, no.": "no",
    "We're different.": "different",
    "Same, same.": "same",
    "Uh, the same.": "same",
    "Four, please.": "four",
}


def spoken(cases, room, half):
    """Each case is what to say, what is expected, and what it means."""
    rng = np.random.default_rng(6)
    for voice in voices(half):
        for text, expect, meant in cases:
            yield Trial(np.pad(ROOMS[room](say(text, voice), rng), RATE // 10), expect, meant)


def choices(*questions):
    return [(f"{a.capitalize()}.", question(q, WAKE), a) for q in questions for a in q]


def phrase_rows():
    reveal = question(("yes", "no", "same", "different", "four"), WAKE)
    taught = [phrases[0] for phrases in CONTROL_PHRASES.values()]
    groups = {
        "game phrases": choices(*QUESTIONS),
        "aliases": choices(ALIASES),
        "controls": [(f"{p.capitalize()}.", reveal, CONTROL_MEANINGS[p]) for p in taught],
        "fillers and repeats": [(text, reveal, meant) for text, meant in NATURAL.items()],
    }
    for (name, cases), room in itertools.product(groups.items(), MAIN_ROOMS):
        yield f"{name}, {room}", partial(spoken, cases, room)
