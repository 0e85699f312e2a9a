"""Replies, and seconds of host speech, in whole games for four: python -m benchmarks.budgets

Real sessions on a fake clock. Every line is rendered by the real voice, to learn its length.
"""

import argparse
import tempfile
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean

from host.commands.options import add_config_flags, config_from
from host.core.sound import CueEnded, CueStarted
from host.speech.audio import VOICE_RATE
from host.speech.synthesis.chimes import chime_samples
from host.speech.synthesis.sentences import SENTENCE_PAUSE, sentences
from host.speech.synthesis.voice import Voice
from tests.table import Table

GAMES = 5
REPLY_SECONDS = 3  # Assumed, for each spoken reply and each tap. Phones are tapped side by side.


class TimedTable(Table):
    def __init__(self, length, *args, **options):
        self.length, self.speech, self.replies, self.taps = length, 0.0, 0, Counter()
        super().__init__(*args, microphone=True, settings=(), **options)

    def finish_cue(self):
        cue = self.speaker.queue.pop(0)
        self.session.handle(CueStarted(cue.id), self.now)
        seconds = self.length(cue.text, cue.chime)
        self.now, self.speech = self.now + seconds, self.speech + seconds
        self.session.handle(CueEnded(cue.id), self.now)

    def say(self, *phrases):
        self.replies += len(phrases)
        return super().say(*phrases)

    def pick(self, name, *args, **options):
        self.taps[name] += 1
        return super().pick(name, *args, **options)


def two_some(length, seed):
    """The table, and the seconds of speech from each round's first result to the next one's."""
    table, rng, marks = TimedTable(length, "two-some", seed=seed), Random(seed), []
    while not table.view().winners:
        marks.append(table.speech)
        table.wait(6.1)
        table.say(*rng.choices(["different", "same"], [3, 2], k=2))
    return table, [end - start for start, end in pairwise(marks[3:])]


def mixed_company(length, seed, way, actions_each):
    table, rng = TimedTable(length, "mixed-company", way=way, seed=seed), Random(seed)
    table.join(*table.names if way == "classic" else ())
    players = list(table.names * actions_each)
    for number in range(3):
        table.play_until("talk", rng)
        for player in players[number::3]:
            play_action(table, player, way, rng)
        while table.view().step == "talk":
            table.wait(10)
        table.say("move on")
        if way == "voice":  # One Challenge a round is failed.
            table.say(rng.choice(table.names), "nobody")
    return table.play_until(rng=rng)


def play_action(table, player, way, rng):
    if way == "classic":
        table.pick(player, kind="action-card")
        table.wait(2)
    else:
        table.say("hey host, action")
        table.wait(2)
        table.say(f"{player} on {rng.choice([name for name in table.names if name != player])}")
        table.wait(10)
    table.play_until("talk", rng)


def show(name, tables):
    replies, speech = mean(t.replies for t in tables), mean(t.speech for t in tables)
    taps = mean(max(t.taps.values(), default=0) for t in tables)
    admin = (speech + REPLY_SECONDS * (replies + taps)) / 60
    print(f"| {name} | {replies:.0f} | {taps:.0f} | {speech:.0f} s | {admin:.1f} min |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_config_flags(parser)
    config = config_from(parser.parse_args())
    with tempfile.TemporaryDirectory() as scratch:
        voice = Voice(config.speech, config.models_folder, Path(scratch), print)

        @cache
        def sentence_length(text):
            return len(voice.render(text)) / VOICE_RATE + SENTENCE_PAUSE

        def length(text, chime):
            if chime:
                return len(chime_samples(chime)) / VOICE_RATE
            return sum(sentence_length(phrase.sound) for s in sentences([text]) for phrase in s)

        print(
            "| Game | Spoken replies | Taps a seat | Host speech | Admin |\n|---|---|---|---|---|"
        )
        games = [two_some(length, seed) for seed in range(GAMES)]
        show("Two Some", [table for table, _ in games])
        for way, actions in [
            ("quick", 0),
            ("voice", 1),
            ("voice", 3),
            ("classic", 1),
            ("classic", 3),
        ]:
            name = f"`{way}`, {4 * actions} Actions played" if actions else f"`{way}`"
            show(name, [mixed_company(length, seed, way, actions) for seed in range(GAMES)])
        rounds = [seconds for _, game in games for seconds in game]
        print(
            f"\nA Two Some round after round 3, with {voice.name}: mean {mean(rounds):.1f} s, "
            f"longest {max(rounds):.1f} s, of {len(rounds)}."
        )
        voice.close()


if __name__ == "__main__":
    main()
