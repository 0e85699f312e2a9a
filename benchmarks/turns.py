"""Whether a guest is heard to the end: python -m benchmarks.turns [--half tune] [--list]"""

import argparse
import itertools
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.encoder import encoder
from benchmarks.hearing import sounds, voices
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


def actions():
    """In the form that the host teaches, at two tables."""
    for players in (PLAYERS, OTHER_PLAYERS):
        pairs = itertools.permutations(enumerate(players), 2)
        for ((by, one), (on, other)), wake in itertools.product(pairs, ("Hey", "Excuse me,")):
            said = f"{wake} host, {one} plays an action on {other}."
            yield Row("talk", said, f"{by}>{on}"), players


def openers(half):
    """Each row, and the meaning of its first word."""
    rows = read_tsv(OPENERS)[half == "report" :: 2]
    return [(Row(*row[:3]), row[3]) for row in rows]


class Table:
    def __init__(self, recogniser, voice, encoder, half="report", show=lambda *_: None):
        self._recogniser, self._voice, self._encoder = recogniser, voice, encoder
        self._half, self._show = half, show

    def actions(self, room, every=1):
        counts = Counter()
        for row, players in list(actions())[::every]:
            counts[self._judged(row, self._ids(row, room, players))] += 1
        return counts

    def openers(self, room, every=1):
        counts = Counter()
        for row, opens in openers(self._half)[::every]:
            ids = self._ids(row, room)
            is_left = outcome(row._replace(means=opens), ids) == "right"
            counts["left with its opening" if is_left else self._judged(row, ids)] += 1
            if is_left:
                self._show("left with its opening", *row)
        return counts

    def then_side_talk(self, room):
        """Another guest, a little further off, starts within half a second."""
        counts, talk = Counter(), itertools.cycle(sounds.chatter(self._half))
        for seed, (moment, means) in enumerate(ANSWERS * 10):
            rng, row = np.random.default_rng(seed), Row(moment, f"{means.title()}.", means)
            word = self._voice(row.said, rng)
            other = sounds.trimmed(next(talk))[: 2 * RATE]
            other = sounds.at_power(other, sounds.power(word) / 10 ** rng.uniform(0, 0.9))
            gap = np.zeros(int(rng.uniform(0.1, 0.5) * RATE), np.float32)
            samples = room(np.concatenate([word, gap, other]), rng)
            ids = spoken.ids_heard(self._recogniser, self._expect(moment), samples)
            counts[self._judged(row, ids)] += 1
        return counts

    def mumbles(self, room):
        """A real sentence played backwards, just after the question: speech with no words."""
        counts = Counter()
        for seed, order in enumerate(sounds.chatter(self._half)[:30]):
            rng = np.random.default_rng(seed)
            mumble = sounds.trimmed(order)[: int(rng.uniform(0.5, 2.2) * RATE)][::-1]
            samples = np.pad(room(mumble, rng), (0, RATE)).astype(np.float32)
            listener = Listener(self._recogniser)
            listener.expect(self._expect(ANSWERS[seed % len(ANSWERS)][0]))
            due = samples[: sounds.MARGIN + len(mumble) + RATE]
            events = [e for e in listener.feed(due) if isinstance(e, Heard | Missed)]
            taken = any(isinstance(event, Heard) and event.sure for event in events)
            counts["wrong" if taken else "asked within a second" if events else "silence"] += 1
        return counts

    def _expect(self, moment, players=PLAYERS):
        return spoken.expect_at(moment, self._encoder, players=players)

    def _ids(self, row, room, players=PLAYERS):
        rng = np.random.default_rng(zlib.crc32(row.said.encode()))
        samples = room(self._voice(row.said, rng), rng)
        return spoken.ids_heard(self._recogniser, self._expect(row.moment, players), samples)

    def _judged(self, row, ids):
        result = outcome(row, ids)
        if result not in ("right", "ignored"):
            self._show(result, *row, ids)
        return result


ROWS = {
    "actions": ("A spoken Action", Table.actions),
    "openers": ("A sentence that opens with a keyword", Table.openers),
    "side-talk": ("An answer, and then side talk", Table.then_side_talk),
    "mumbles": ("A reply with no words in it", Table.mumbles),
}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--half", choices=("report", "tune"), default="report")
    parser.add_argument("--only", choices=ROWS, action="append")
    parser.add_argument("--list", action="store_true", help="show what went amiss")
    args = parser.parse_args()
    speakers = voices.voices(args.half)

    def voice(text, rng):
        return voices.say(text, speakers[rng.integers(len(speakers))])

    show = print if args.list else lambda *_: None
    table = Table(next(recognisers()), voice, encoder(), args.half, show)
    for name, count in (ROWS[key] for key in args.only or ROWS):
        for where, room in spoken.ROOMS.items():
            counts = count(table, room)
            shares = ", ".join(f"{key} {n / counts.total():.1%}" for key, n in counts.most_common())
            print(f"{name}, {where}, of {counts.total()}: {shares}", flush=True)


if __name__ == "__main__":
    main()
