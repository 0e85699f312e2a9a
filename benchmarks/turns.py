"""Whether a guest is heard to the end: python -m benchmarks.turns [--half tune] [--list]"""

import argparse
import itertools
import zlib
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.encoder import encoder
from benchmarks.hearing import sounds, voices
from benchmarks.hearing.remembered import Remembered
from benchmarks.hearing.trials import recognisers
from benchmarks.sentences import spoken
from benchmarks.sentences.rows import Row, outcome
from host.core.sound import Heard, Missed
from host.speech.hearing.listener import Listener
from host.speech.hearing.recognisers.recogniser import RATE
from host.testing import NAMES
from training.corpus import read_tsv

OPENERS = Path(__file__).parent / "sentences/openers.tsv"
PLAYERS = NAMES[:4]
OTHER_PLAYERS = ("Tom", "Sarah", "Priya", "Luis")
ANSWERS = (("verdict", "yes"), ("verdict", "no"), ("count", "4"), ("reveal", "different"))


class Table:
    """Makes trials. Each is a function that plays to a listener, and returns what came of it."""

    def __init__(self, recogniser, voice, encoder, half="report", show=lambda *_: None):
        self._recogniser, self._voice, self._encoder = recogniser, voice, encoder
        self._half, self._show = half, show

    def count(self, trials):
        return Counter(trial(Listener(self._recogniser)) for trial in trials)

    def actions(self, room, every=1):
        """They are in the form that the host teaches, at two tables."""
        cases = [
            (Row("talk", f"{wake} host, {one} plays an action on {other}.", f"{by}>{on}"), players)
            for players in (PLAYERS, OTHER_PLAYERS)
            for (by, one), (on, other) in itertools.permutations(enumerate(players), 2)
            for wake in ("Hey", "Excuse me,")
        ]
        for row, players in cases[::every]:
            yield self.sentence(row, room, players=players)

    def openers(self, room, every=1):
        for *row, opens in read_tsv(OPENERS)[self._half == "report" :: 2][::every]:
            yield self.sentence(Row(*row), room, opens=opens)

    def then_side_talk(self, room, every=1):
        """Another guest, a little further off, starts within half a second."""
        cases = list(zip(ANSWERS * 10, itertools.cycle(sounds.chatter(self._half))))
        for seed, ((moment, means), talk) in list(enumerate(cases))[::every]:
            rng, row = np.random.default_rng(seed), Row(moment, f"{means.title()}.", means)
            word = self._voice(row.said, rng)
            other = sounds.trimmed(talk)[: 2 * RATE]
            other = sounds.at_power(other, sounds.power(word) / 10 ** rng.uniform(0, 0.9))
            gap = np.zeros(int(rng.uniform(0.1, 0.5) * RATE), np.float32)
            yield partial(self._judged, row, room(np.concatenate([word, gap, other]), rng))

    def mumbles(self, room, every=1):
        """A real sentence played backwards, just after the question, is speech with no words."""
        for seed, order in list(enumerate(sounds.chatter(self._half)))[:30:every]:
            rng = np.random.default_rng(seed)
            mumble = sounds.trimmed(order)[: int(rng.uniform(0.5, 2.2) * RATE)][::-1]
            samples = np.pad(room(mumble, rng), (0, RATE)).astype(np.float32)
            due = samples[: sounds.MARGIN + len(mumble) + RATE]
            yield partial(self._asked_about, ANSWERS[seed % len(ANSWERS)][0], due)

    def sentence(self, row, room, **options):
        rng = np.random.default_rng(zlib.crc32(row.said.encode()))
        return partial(self._judged, row, room(self._voice(row.said, rng), rng), **options)

    def _judged(self, row, samples, listener, players=PLAYERS, opens=None):
        """`opens` is the meaning of the sentence's first word."""
        expect = spoken.expect_at(row.moment, self._encoder, players=players)
        ids = spoken.ids_heard(listener, expect, samples)
        is_left = opens and outcome(row._replace(means=opens), ids) == "right"
        result = "left with its opening" if is_left else outcome(row, ids)
        if result not in ("right", "ignored"):
            self._show(result, *row, ids)
        return result

    def _asked_about(self, moment, samples, listener):
        listener.expect(spoken.expect_at(moment, self._encoder, players=PLAYERS))
        events = [event for event in listener.feed(samples) if isinstance(event, Heard | Missed)]
        taken = any(isinstance(event, Heard) and event.sure for event in events)
        return "acted on" if taken else "asked within a second" if events else "silence"


ROWS = {
    "actions": ("A spoken Action", Table.actions),
    "openers": ("A sentence that opens with a keyword", Table.openers),
    "side-talk": ("An answer, and then side talk", Table.then_side_talk),
    "mumbles": ("A reply with no words in it", Table.mumbles),
}


def piper_table(recogniser, half, show=lambda *_: None):
    speakers = voices.voices(half)

    def voice(text, rng):
        return voices.say(text, speakers[rng.integers(len(speakers))])

    return Table(recogniser, voice, encoder(), half, show)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--half", choices=("report", "tune"), default="report")
    parser.add_argument("--only", choices=ROWS, action="append")
    parser.add_argument("--list", action="store_true", help="show what went amiss")
    parser.add_argument("--remember", action="store_true", help="keep recognitions on disk")
    args = parser.parse_args()
    recogniser = next(recognisers())
    recogniser = Remembered(recogniser) if args.remember else recogniser
    table = piper_table(recogniser, args.half, print if args.list else lambda *_: None)
    for name, trials in (ROWS[key] for key in args.only or ROWS):
        for where, room in spoken.ROOMS.items():
            counts = table.count(trials(table, room))
            shares = ", ".join(f"{key} {n / counts.total():.1%}" for key, n in counts.most_common())
            print(f"{name}, {where}, of {counts.total()}: {shares}", flush=True)


if __name__ == "__main__":
    main()
