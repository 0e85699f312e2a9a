"""Rows of trials with synthetic speakers, for the words of which there are no recordings."""

import itertools
import random
from functools import partial

import numpy as np

from benchmarks.hearing import sounds
from benchmarks.hearing.real import MAIN_ROOMS, ROOMS
from benchmarks.hearing.trials import WAKE, Trial
from benchmarks.hearing.voices import say, voices
from host.core.controls import CONTROL_MEANINGS, CONTROL_PHRASES
from host.core.phrases import ALIASES
from host.speech.hearing.recogniser import RATE
from host.speech.hearing.recordings import conversation, question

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
COMMANDS = ("pause", "resume", "action", "how long is left", "more time", "challenges")
WAKE_MIXES = 5  # With one stretch of noise for each take, a single miss moves a row by 3 points.

OPENINGS = (
    *("Hey,", "Hey, listen,", "Excuse me,", "Well,", "At the party", "Honestly,", "Last night"),
    *("So then", "After a pause", "You know,", "Hey hey,", "I heard that"),
)
SUBJECTS = (
    *("the host", "a host", "a ghost", "our host", "the ghost", "my sister", "most people"),
    *("the party host", "the postman", "a talk show host", "the hostess", "Jose"),
)
ENDINGS = (
    *("had to pause the film.", "paused for ages.", "said hey to everyone.", "burnt the toast."),
    *("scores every time.", "needs more time.", "was next in line.", "would never skip dessert."),
    *("could use some help.", "pours the wine.", "loves an action movie.", "hit pause."),
    *("told a ghost story.", "was a good host.", "kept getting louder.", "repeats every joke."),
)
ASIDES = (
    *(
        "Hey!",
        "Hey, ghost!",
        "A host.",
        "Pause.",
        "Excuse me.",
        "Hey, pause that.",
        "Who's the host?",
    ),
    *("Excuse me, who's next?", "Hey, toast!", "What a host!", "She's a great party host."),
    *("A host of problems.", "Excuse me, most of that is mine.", "Hey, how's it going?"),
)


def spoken(cases, room, half):
    """Each case is what to say, what is expected, and what it means."""
    rng = np.random.default_rng(6)
    for voice in voices(half):
        for text, expect, meant in cases:
            yield Trial(np.pad(ROOMS[room](say(text, voice), rng), RATE // 10), expect, meant)


def choices(*questions):
    return [(f"{a.capitalize()}.", question(q, WAKE), a) for q in questions for a in q]


def commands(wake, half, *, after=None, pause=None, talked_on=False):
    rng, orders = np.random.default_rng(7), itertools.cycle(sounds.chatter(half))
    talk = conversation(WAKE)
    for voice, command in itertools.product(voices(half), COMMANDS * WAKE_MIXES):
        parts = [say(f"{wake.capitalize()}, {command}.", voice)]
        if pause:
            gap = np.zeros(int(rng.uniform(*pause) * RATE), np.float32)
            parts = [
                say(f"{wake.capitalize()}.", voice),
                gap,
                say(f"{command.capitalize()}.", voice),
            ]
        if after:
            talked = sounds.trimmed(next(orders))[: int(rng.uniform(*after) * RATE)]
            parts.insert(0, sounds.at_power(talked, sounds.power(parts[0])))
        if talked_on:
            talked = sounds.trimmed(next(orders))[: 2 * RATE]
            parts.append(sounds.at_power(talked, sounds.power(parts[-1])))
        yield Trial(ROOMS["café 10 dB"](np.concatenate(parts), rng), talk, talk.woken[command])


def talk_near_the_wake_phrase(half, minutes=60):
    """A minute to a trial, every other one in café noise."""
    pick, rng = random.Random(f"{half} talk"), np.random.default_rng(9)
    sentences = list(map(" ".join, itertools.product(OPENINGS, SUBJECTS, ENDINGS)))
    speakers = [voice for voice in voices(half) if voice.model.endswith("medium")]  # Quicker.
    for minute in range(minutes):
        parts = []
        while sum(map(len, parts)) < 60 * RATE:
            text = pick.choice(ASIDES if pick.random() < 0.2 else sentences)
            gap = np.zeros(int(pick.uniform(0.05, 0.9) * RATE), np.float32)
            parts += [say(text, pick.choice(speakers)), gap]
        room = ROOMS[MAIN_ROOMS[minute % 2]]
        yield Trial(room(np.concatenate(parts), rng), conversation(WAKE), None)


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


def wake_rows():
    for wake in WAKE:
        yield f"“{wake}”, 10 dB", partial(commands, wake)
        yield f"“{wake}” straight after speech, 10 dB", partial(commands, wake, after=(1.5, 4))
    yield f"“{WAKE[0]}” then a pause, 10 dB", partial(commands, WAKE[0], pause=(0.2, 2))
    amid_talk = partial(commands, WAKE[0], after=(1.5, 4), talked_on=True)
    yield f"“{WAKE[0]}” with speech on both sides, 10 dB", amid_talk


def hour_rows():
    yield "minutes of talk about hosts and ghosts", talk_near_the_wake_phrase
