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
from host.speech.faults import Faults
from host.speech.synthesis.chimes import chime_samples
from host.speech.synthesis.sentences import SENTENCE_PAUSE_SECONDS, sentences
from host.speech.synthesis.voice import Voice

GAMES = (("quick", 0), ("voice", 0), ("voice", 12), ("classic", 4), ("classic", 12))


class TimedTable(two_some.Guests):
    """Counts the replies, the taps and the host's speech."""

    def __init__(self, length, *args, **options):
        self.replies, self.taps, self.opening = 0, Counter(), ""
        super().__init__(length, *args, **options)

    @property
    def speech(self):
        return sum(seconds for _, _, seconds in self.spoken)

    def say(self, *phrases):
        self.replies += len(phrases)
        self.now += two_some.REPLY_SECONDS
        return super().say(*phrases)

    def pick(self, name, *args, **options):
        self.taps[name] += 1
        self.now += two_some.REPLY_SECONDS
        return super().pick(name, *args, **options)


def mixed_company(length, seed, way, asked_for):
    """`asked_for` is how many Actions guests play unprompted. With none, they take every offer."""
    table, rng = TimedTable(length, "mixed-company", way=way, seed=seed), Random(seed)
    table.join(*table.names if way == "classic" else ())
    players = (table.names * 3)[:asked_for]
    for number in range(3):
        play_until(table, rng, lambda: table.prompt.conversation and not table.state.breaths)
        for player in players[number::3]:
            play_action(table, player, way, rng)
        talk_it_out(table, rng, takes_offers=not asked_for)
        table.say("move on")
        if way == "voice":  # One Challenge a round is failed.
            table.say(rng.choice(table.view().board).label.split()[-1])
            play_until(table, rng, lambda: table.listening["kind"] != "verdict")
            table.say(*["nobody"] * (table.listening["kind"] == "failed"))
    return play_until(table, rng, lambda: table.view().winners)


def play_until(table, rng, done):
    """Guests answer what they are asked, and never hurry the host."""
    while not done():
        table.advance(rng) if table.view().waiting_for else table.wait(1)
    return table


def talk_it_out(table, rng, takes_offers):
    """The talk lasts the round, with lulls that are too short for a follow-up."""
    while table.view().step != "time-up":
        table.send(Room(talking=True))
        table.wait(10)
        table.send(Room(talking=False))
        table.wait(2)
        if table.listening["kind"] == "action-offer":
            others = [name for name in table.names if name not in table.listening["who"]]
            table.say(rng.choice(others) if takes_offers else "pass")
            play_until(table, rng, lambda: table.listening["kind"] in ("talk", "time-up"))


def play_action(table, player, way, rng):
    if way == "classic":
        table.pick(player, kind="action-card")
    else:
        target = rng.choice([name for name in table.names if name != player])
        table.say(f"hey host, {player} plays an action on {target}")
    play_until(table, rng, lambda: table.view().step == "action")
    play_until(table, rng, lambda: table.view().step == "talk")


def show(name, tables):
    replies, speech = mean(t.replies for t in tables), mean(t.speech for t in tables)
    taps = mean(max(t.taps.values(), default=0) for t in tables)
    admin = (speech + two_some.REPLY_SECONDS * (replies + taps)) / 60  # Taps are side by side.
    turn = max(t.longest_turn for t in tables)
    print(
        f"| {name} | {replies:.0f} | {taps:.0f} | {speech:.0f} s | {admin:.1f} min | {turn:.0f} s |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_config_flags(parser)
    config = config_from(parser.parse_args())
    with tempfile.TemporaryDirectory() as scratch:
        voice = Voice(config.speech, config.models_folder, Path(scratch), Faults(print))

        @cache
        def sentence_length(text):
            return len(voice.render(text)) / VOICE_RATE + SENTENCE_PAUSE_SECONDS

        def length(text, chime):
            if chime:
                return len(chime_samples(chime)) / VOICE_RATE
            return sum(sentence_length(phrase.sound) for s in sentences([text]) for phrase in s)

        print("| Game | Spoken replies | Taps a seat | Host speech | Admin | Longest turn |")
        print("|---" * 6 + "|")
        for way, asked_for in GAMES:
            tables = [mixed_company(length, seed, way, asked_for) for seed in range(two_some.GAMES)]
            played = sum(
                e.card.type == "action" and e.reason != "unplayed" for e in tables[0].state.ledger
            )
            show(f"`{way}`, {played} Actions played" if played else f"`{way}`", tables)
        print(f"\nThe voice is {voice.name}.\n")
        two_some.report(length)
        voice.close()


if __name__ == "__main__":
    main()
