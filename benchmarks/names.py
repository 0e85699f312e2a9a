"""A name is given once, and then said by other people.

python -m benchmarks.names [--only real|talk|synthetic] [--tables N]
"""

import argparse
import itertools
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.hearing import sounds
from benchmarks.hearing.trials import WAKE, Trial, outcome
from benchmarks.hearing.voices import say, voices
from host.core.controls import CONTROL_MEANINGS
from host.core.names import sound_alike
from host.core.sound import Expect
from host.speech.hearing import Listener, Utterance
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import play_to
from host.speech.settings import SpeechSettings

YOUR_NAME = Expect(0, CONTROL_MEANINGS, CONTROL_MEANINGS, WAKE, record=True)
WORDS, PHRASES = ("marvin", "sheila", "cat"), ("alexa", "computer", "view glass")
ASKINGS = 3  # The host asks again for a name that it didn't catch.
SAYINGS = 4  # Of each name, at each table.
NAMES = (
    *("Priya", "Rahul", "Anjali", "Sanjay", "Mohammed", "Fatima", "Omar", "Layla", "Yusuf", "Noor"),
    *("Wei", "Mei Ling", "Hiroshi", "Yuki", "Minh", "Jisoo", "Kofi", "Ngozi", "Thabo", "Amara"),
    *("José", "Lucía", "Mateo", "Giulia", "João", "Amélie", "Björn", "Ingrid", "Dmitri", "Olga"),
    *("Piotr", "Zeynep", "Eleni", "Siobhan", "Rhys", "Moana", "Tom", "Jo", "Mary Jane", "Zaphod"),
)
INTRODUCTIONS = ("{}.", "Hi, I'm {}.", "My name is {}.", "Call me {}.")
ROOMS = {
    "quiet": lambda samples, rng: np.pad(samples, sounds.MARGIN),
    "babble at 10 dB": lambda samples, rng: sounds.in_noise(samples, sounds.cafe(), 10, rng),
}


def given(recogniser, samples):
    """The spellings that a listener takes from it, if any."""
    events = play_to(Listener(recogniser), YOUR_NAME, [np.pad(samples, (RATE // 2, 0))])
    return next((event.spellings for event in events if isinstance(event, Utterance)), ())


def who(table):
    """What a game listens for when it asks for a player, given each one's spellings."""
    names = {way: player for player, ways in table.items() for way in ways}
    return Expect(0, CONTROL_MEANINGS | names, CONTROL_MEANINGS, WAKE, names=tuple(names))


@cache
def real_takes(half):
    """A word's files begin with their speaker, who gives it only one take here."""
    takes = {name: [s for said, s in sounds.phrases(half) if said == name] for name in PHRASES}
    for name in WORDS:
        files = {file.stem[:8]: file for file in sorted((sounds.AUDIO / "words" / name).iterdir())}
        takes[name] = [sounds.read(file) for file in files.values()]
    return takes


def real_table(recogniser, number, half):
    """Each name's spellings, the takes that were not used to give it, and the second askings."""
    rng, table, others, again = np.random.default_rng(number), {}, {}, 0
    for name, takes in real_takes(half).items():
        waiting = [takes[at] for at in rng.permutation(len(takes))]
        for _ in range(min(ASKINGS, len(waiting) - 1)):
            if spellings := given(recogniser, waiting.pop()):
                table[name] = spellings
                break
            again += 1
        others[name] = waiting[:SAYINGS]
    return table, others, again


def real_rows(recogniser, tables, half="report"):
    """A name that was never learnt counts as missed each time that it is said."""
    rows = {room: Counter() for room in ROOMS} | {"given": Counter()}
    for number in range(tables):
        table, others, again = real_table(recogniser, number, half)
        rows["given"].update(right=len(table), nothing=again)
        rng = np.random.default_rng(number)
        for (room, mix), (name, takes) in itertools.product(ROOMS.items(), others.items()):
            trials = (Trial(mix(take, rng), who(table), name) for take in takes)
            rows[room].update(outcome(Listener(recogniser), trial) for trial in trials)
    return rows


def talk_rows(recogniser, tables, half="report"):
    """Twenty sentences for each table, at "your name?" and at "who?"."""
    rows = {"talk, as a new name": Counter(), "talk, as a player": Counter()}
    files = [sentence.file for sentence in sounds.read_sentences(half)]
    shuffled = np.random.default_rng(0).permutation(files)
    for number in range(tables):
        expect = who(real_table(recogniser, number, half)[0])
        for samples in map(sounds.read, shuffled[20 * number : 20 * (number + 1)]):
            rows["talk, as a new name"]["wrong" if given(recogniser, samples) else "nothing"] += 1
            trial = Trial(np.pad(samples, (RATE // 2, 0)), expect, None)
            rows["talk, as a player"][outcome(Listener(recogniser), trial)] += 1
    return rows


def synthetic_rows(recogniser, tables, half="report"):
    """Tables of eight. One voice introduces itself, and one of the other two says the name."""
    speakers, rng = voices(half)[:3], np.random.default_rng(0)
    rows = {name: Counter() for name in (*ROOMS, "given", "written as it sounds")}
    for first in range(min(tables, 5)):
        table, guests = {}, list(enumerate(NAMES[first::5], first))
        for at, name in guests:
            text = INTRODUCTIONS[at % len(INTRODUCTIONS)].format(name)
            spellings = table[name] = given(recogniser, say(text, speakers[at % 3]))
            rows["given"]["right" if spellings else "nothing"] += 1
            if spellings:
                alike = sound_alike(spellings[0], name)
                rows["written as it sounds"]["right" if alike else "wrong"] += 1
        for (room, mix), (at, name) in itertools.product(ROOMS.items(), guests):
            trial = Trial(mix(say(f"{name}.", speakers[(at + 1) % 3]), rng), who(table), name)
            rows[room][outcome(Listener(recogniser), trial)] += 1
    return rows


SECTIONS = {"real": real_rows, "talk": talk_rows, "synthetic": synthetic_rows}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.names", description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run this section")
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--speakers", choices=("report", "tune"), default="report")
    args = parser.parse_args()
    if not sounds.AUDIO.is_dir():
        parser.error(f"the recordings are not in {sounds.AUDIO}")
    recogniser = open_recogniser(SpeechSettings(recogniser="moonshine"), Path("no models folder"))
    print("| Row | Trials | Right | Wrong | Checked |\n|---|---|---|---|---|")
    for section in args.only or SECTIONS:
        for row, counts in SECTIONS[section](recogniser, args.tables, args.speakers).items():
            shares = [
                f"{counts[key] / counts.total():.1%}" for key in ("right", "wrong", "checked")
            ]
            print(f"| {section}: {row} | {counts.total()} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main()
