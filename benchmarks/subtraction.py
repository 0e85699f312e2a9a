"""Switches off each hand-set rule of hearing in turn, and shows what changes on the tuning half.

A rule is switched off by passing the listener a record with a neutral value. To keep that cheap,
recognitions are kept on disk, each trial is cut into frames once, and a trial is replayed for a
rule only if the listener read one of that rule's fields.
"""

import argparse
import dataclasses
import itertools
from collections import Counter
from functools import partial
from math import inf

from msgspec.structs import replace

from benchmarks import turns
from benchmarks.hearing import in_a_game, real, sounds
from benchmarks.hearing.remembered import Remembered, RememberedSpotters
from benchmarks.hearing.trials import outcome, recognisers
from benchmarks.sentences import spoken
from benchmarks.sentences.rows import TUNING, read_rows
from benchmarks.waking import subtraction as waking
from host.speech.hearing import Listener, Rules
from host.speech.hearing.deciding.endings import Endings
from host.speech.hearing.deciding.rules import TurnRules
from host.speech.hearing.sound.frames import Framer
from host.speech.hearing.sound.rules import SoundRules

HALF = "tune"
NEVER = 10_000  # No trial has this many frames or words.

RULES = {
    "Round off clipped peaks": {"sound.declip": False},
    "A calm moment resets the background": {"sound.calm_frames": NEVER},
    "A louder voice begins a new segment": {"sound.takeover_db": inf},
    "A young segment is not replaced": {"sound.takeover_frames": 0},
    "Steady sound becomes the background": {"sound.steady_frames": NEVER},
    "Faint sound is no part of a run of talk": {"sound.run_db": -inf},
    "Look for bursts of one syllable": {"sound.burst_shapes": SoundRules.burst_shapes[1:]},
    "Look for longer bursts": {"sound.burst_shapes": SoundRules.burst_shapes[:1]},
    "Keep a burst's edges near its peak": {"sound.burst_edge_db": inf},
    "A burst should be a voice": {"sound.burst_voice_db": 0.0},
    "Take a second look at a doubtful word": {"answers.second_look_frames": NEVER},
    "Skip what is no voice": {"answers.least_voice": 0.0},
    "Skip what is softer than the talk before it": {"answers.talk_db": -inf},
    "But not if a pause came before it": {"answers.pause_db": inf},
    "Skip a faint segment": {"answers.segment_room_db": -inf},
    "Ask more of a burst in unbroken talk": {"answers.unbroken_voice": 1.0},
    "Skip a burst in a quiet room": {"answers.quiet_db": inf},
    "Skip a cut like an earlier one": {"answers.same_cut_frames": -1},
    "Stop looking once certain": {"answers.certain_nats": inf},
    "Join words across a hesitation": {"answers.hesitation_frames": -NEVER},
    "A longer reading holds back its part": {"answers.rival_chance": 1.0},
    "Ask more of what may be the babble": {"answers.faint_chance": 0.0},
    "Want more quiet after what could go on": {"answers.unbroken_after_db": -inf},
    "Expect more after the chime": {"answers.awake_odds": 1.0},
    "Wait after a blip": {"endings.blip_frames": 0},
    "Wait after a sentence or a name": {"endings.sentence_frames": 1},
    "Wait amid talk": {"endings.amid_talk_frames": 0},
    "Wait longer after a doubtful turn": {"endings.doubtful_turn_frames": Endings.sure_turn_frames},
    "Babble is no turn": {"turns.peak_db": -inf},
    "Distant talk is no part of a turn": {"turns.range_db": inf},
    "Nor is softer talk, after a whole answer": {"turns.same_voice_db": TurnRules.range_db},
    "A nearer voice begins a new turn": {"turns.nearer_db": inf},
    "A woken keyword waits for a guest in mid-word": {"turns.mid_word_frames": -1},
    "Withdraw a keyword that ran into talk": {"turns.between_words_frames": -NEVER},
    "Read what follows a long pause on its own": {"turns.resume_frames": NEVER},
    "Doubt a template that fitted only the start": {"turns.start_frames": NEVER},
    "Leave a lone word to the keyword search": {"turns.fewest_words": 1},
    "Never act on an unclear transcript": {"turns.act_nats": -inf},
    "Tell the learned layer how unclear it is": {"turns.most_doubt": 0.0},
    "Find a wake phrase in a transcript": {"turns.plain_wake": inf, "turns.opening_wake": inf},
    "Mend a misheard name": {"turns.mend_words": NEVER},
    "Ask again after a mumble": {"turns.mumble_frames": TurnRules.reply_frames},
}

COLUMNS = {  # Each has the outcomes that count in it.
    "Right": ("right", "asked within a second"),
    "Wrong": ("wrong", "left with its opening"),
    "Taken from talk or noise": ("acted on",),
    "Checked for nothing": ("checked for nothing",),
    "Recognitions": ("recognitions",),
}


class FramedOnce(Framer):
    """Gives every listener of one trial the same frames."""

    def __init__(self):
        super().__init__()
        self._blocks = {}

    def split(self, samples):
        if (key := samples.tobytes()) not in self._blocks:
            self._blocks[key] = list(super().split(samples))
        return self._blocks[key]


class Watched:
    """Stands in for a record, and notes which of its fields are read."""

    def __init__(self, record, name, read):
        self._record, self._name, self._read = record, name, read

    def __getattr__(self, field):
        self._read.add(f"{self._name}.{field}")
        value = getattr(self._record, field)
        return partial(value.__func__, self) if callable(value) else value


def changed(rules, values):
    """`values` has keys such as "sound.onset_db"."""
    for key, value in values.items():
        name, field = key.split(".")
        record = dataclasses.replace(getattr(rules, name), **{field: value})
        rules = dataclasses.replace(rules, **{name: record})
    return rules


def subtract(new_listener, recogniser, trial, rules):
    """Returns a trial's counts with every rule on, and then with each of `rules` off."""
    framer, read = FramedOnce(), set()

    def counts(record):
        recogniser.calls = 0
        came_of_it = trial(new_listener(rules=record, framer=framer))
        return Counter({came_of_it: 1, "recognitions": recogniser.calls})

    usual = counts(Rules(**{n: Watched(each, n, read) for n, each in vars(Rules()).items()}))
    return [usual, *(counts(changed(Rules(), v)) if read & v.keys() else usual for v in rules)]


def table(new_listener, recogniser, trials, rules):
    """Prints what switching off each rule changes, as trials gained and lost.

    A trial is a function from a listener to its outcome, and `recogniser` is a `Remembered`.
    """
    usual, changes = Counter(), {name: (Counter(), Counter()) for name in rules}
    for trial in trials:
        before, *others = subtract(new_listener, recogniser, trial, rules.values())
        usual += before + Counter(trials=1)
        for (gained, lost), after in zip(changes.values(), others, strict=True):
            gained += after - before
            lost += before - after

    def totals(counts):
        return [sum(counts[key] for key in keys) for keys in COLUMNS.values()]

    print("| Switched off |", " | ".join(COLUMNS), "|\n" + "|---" * (1 + len(COLUMNS)) + "|")
    print(f"| Nothing, in {usual['trials']} trials |", *(f"{n} |" for n in totals(usual)))
    for name, (gained, lost) in changes.items():
        pairs = zip(totals(gained), totals(lost), strict=True)
        print(f"| {name} |", *(f"+{up} -{down} |" if up or down else "|" for up, down in pairs))


def _judged(trial, listener):
    """The wake phrases are left out, since they take most of a replay's time."""
    came_of_it = outcome(listener, trial._replace(expect=replace(trial.expect, wake=())))
    if trial.meant is None:
        return {"wrong": "acted on", "checked": "checked for nothing"}.get(came_of_it, "ignored")
    return came_of_it


def real_trials(rows, every):
    """Chatter is long and is never taken, so it gets a quarter of the share."""
    for name, trials in rows:
        step = 4 * every if "chatter" in name else every
        for trial in itertools.islice(trials(HALF), 0, None, step):
            yield partial(_judged, trial)


def spoken_trials(recogniser, every):
    """These are the turns benchmark's, and a tenth of the everyday sentences."""
    guests = turns.piper_table(recogniser, HALF)
    for room in spoken.ROOMS.values():
        for _, trials in turns.ROWS.values():
            yield from trials(guests, room, every)
        for row in read_rows(TUNING)[:: 10 * every]:
            yield guests.sentence(row._replace(said=row.line), room)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.subtraction", description=__doc__)
    parser.add_argument(
        "--only", choices=("keywords", "game", "turns", *waking.SECTIONS), action="append"
    )
    every_rule = [*RULES, *(name for *_, rules in waking.SECTIONS.values() for name in rules)]
    parser.add_argument("--rule", choices=every_rule, action="append", metavar="NAME")
    parser.add_argument("--every", type=int, default=1, help="take only every nth trial")
    args = parser.parse_args()
    if not sounds.AUDIO.is_dir():
        parser.error(f"the recordings are not in {sounds.AUDIO}")
    recogniser = Remembered(next(recognisers()))
    keywords = itertools.chain(real.target_rows(), real.party_rows(), real.room_rows())
    sections = {
        "keywords": real_trials(keywords, args.every),
        "game": real_trials(in_a_game.rows(), args.every),
        "turns": spoken_trials(recogniser, args.every),
    }
    wanted = args.only or (*sections, *waking.SECTIONS)
    trials = [sections[name] for name in wanted if name in sections]
    tables = [(RememberedSpotters(), itertools.chain(*trials), RULES)] if trials else []
    for spotters, more, rules in (waking.SECTIONS[n] for n in wanted if n in waking.SECTIONS):
        tables.append((spotters(), more(args.every), rules))
    for spotters, trials, rules in tables:
        chosen = {name: rules[name] for name in args.rule or rules if name in rules}
        table(partial(Listener, recogniser, spotters), recogniser, trials, chosen)


if __name__ == "__main__":
    main()
