"""Replies, and seconds of host speech, in whole games for four: python -m benchmarks.budgets

Real sessions on a fake clock. Every line is rendered by the real voice, to learn its length.
"""

import argparse
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks import two_some
from host.commands.options import add_config_flags, config_from
from host.core.sound import Room
from host.speech.audio import VOICE_RATE
from host.speech.synthesis.chimes import chime_samples
from host.speech.synthesis.sentences import SENTENCE_PAUSE, sentences
from host.speech.synthesis.voice import Voice


class TimedTable(two_some.Guests):
    """Counts the replies, the taps and the host's speech."""

    def __init__(self, length, *args, **options):
        self.replies, self.taps = 0, Counter()
        super().__init__(length, *args, **options)

    @property
    def speech(self):
        return sum(seconds for _, _, seconds in self.spoken)

    def say(self, *phrases):
        self.replies += len(phrases)
        return super().say(*phrases)

    def pick(self, name, *args, **options):
        self.taps[name] += 1
        return super().pick(name, *args, **options)


def mixed_company(length, seed, way, actions_each):
    table, rng = TimedTable(length, "mixed-company", way=way, seed=seed), Random(seed)
    table.join(*table.names if way == "classic" else ())
    players = list(table.names * actions_each)
    for number in range(3):
        table.play_until("talk", rng)
        for player in players[number::3]:
            play_action(table, player, way, rng)
        table.send(Room(talking=True))  # The talk lasts the round, so there is no follow-up.
        while table.view().step == "talk":
            table.wait(10)
        table.send(Room(talking=False))
        table.say("move on")
        if way == "voice":  # One Challenge a round is failed.
            table.say(rng.choice(table.names), "nobody")
    return table.play_until(rng=rng)


def play_action(table, player, way, rng):
    if way == "classic":
        table.pick(player, kind="action-card")
        table.wait(2)
    else:
        target = rng.choice([name for name in table.names if name != player])
        table.say(f"hey host, {player} plays an action on {target}")
        while table.listening["kind"] != "verdict":
            table.wait(1)
    table.play_until("talk", rng)


def show(name, tables):
    replies, speech = mean(t.replies for t in tables), mean(t.speech for t in tables)
    taps = mean(max(t.taps.values(), default=0) for t in tables)
    admin = (speech + two_some.REPLY_SECONDS * (replies + taps)) / 60  # Taps are side by side.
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
        for way, actions in [
            ("quick", 0),
            ("voice", 1),
            ("voice", 3),
            ("classic", 1),
            ("classic", 3),
        ]:
            name = f"`{way}`, {4 * actions} Actions played" if actions else f"`{way}`"
            show(
                name, [mixed_company(length, seed, way, actions) for seed in range(two_some.GAMES)]
            )
        print(f"\nThe voice is {voice.name}.\n")
        two_some.report(length)
        voice.close()


if __name__ == "__main__":
    main()
