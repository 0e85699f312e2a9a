"""How long a table waits for its first card, and how much the host says in a round of Two Some.

Real sessions on a fake clock. `benchmarks.budgets` runs this, and gives it `length(text, chime)`:
the seconds that the real voice takes.
"""

import tempfile
from pathlib import Path
from random import Random
from statistics import mean

from host.core.sound import CueEnded, CueStarted
from host.speech.synthesis.sentences import BEAT_PAUSE_SECONDS
from host.testing import Driver

GAMES = 5
REPLY_SECONDS = 3  # Assumed, for each spoken reply.
TURN_GAP = 2.5  # Seconds of quiet that end a turn of the host's. Its own pauses are shorter.
NEW_GUESTS = ("two some", "four", "Priya", "Tom", "Jo", "Sam", "yes", "green")
REGULARS = ("yes", "two some", "green")
REPORTS = {"different": 4, "blue and yellow": 2, "same": 2, "both blue": 1, "both yellow": 1}


class Guests(Driver):
    """They hear every line out before they reply."""

    def __init__(self, length, *args, **options):
        self.length, self.spoken = length, []  # Each cue's start, text and seconds.
        super().__init__(*args, microphone=True, **options)

    def finish_cue(self):
        cue = self.speaker.queue.pop(0)
        seconds = self.length(cue.text, cue.chime) + BEAT_PAUSE_SECONDS * len(cue.beats)
        self.spoken.append((self.now, cue.text, seconds))
        self.session.handle(CueStarted(cue.id), self.now)
        self.now += seconds
        self.session.handle(CueEnded(cue.id), self.now)

    def first_card(self, replies):
        """Seconds from the greeting until the host starts to read the first Quirks."""
        for reply in replies:
            self.wait(REPLY_SECONDS)
            self.say(reply)
        reading = next(start for start, text, _ in self.spoken if self.board[0] in text)
        return reading - self.spoken[0][0]

    @property
    def longest_turn(self):
        """The most that the host said with no gap for the guests, in the game and just before."""
        first = next(at for at, (_, text, _) in enumerate(self.spoken) if self.opening in text)
        turns, ended = [], -TURN_GAP
        for at, (start, _, seconds) in enumerate(self.spoken):
            if start - ended >= TURN_GAP:
                turns = [*turns, 0] if at > first else [0]
            turns[-1] += seconds
            ended = start + seconds
        return max(turns)

    def speech_a_round(self, rng):
        """Plays to the end. It counts all speech from the first Quirks to the end."""
        self.opening = self.board[0]
        first = next(at for at, (_, text, _) in enumerate(self.spoken) if self.opening in text)
        while self.view().winners is None:
            if self.view().step == "reveal":
                self.wait(REPLY_SECONDS)
                self.say(*rng.choices([*REPORTS], [*REPORTS.values()]))
            else:
                self.wait(1)
        return sum(seconds for _, _, seconds in self.spoken[first:]) / self.view().round


def evenings(length, seed):
    """A first evening, and the same guests' return."""
    with tempfile.TemporaryDirectory() as data:
        first = Guests(length, None, 0, seed=seed, data=Path(data))
        figures = first.first_card(NEW_GUESTS), first.speech_a_round(Random(seed))
        figures += (first.longest_turn,)
        first.say("goodnight")
        first.close()
        second = Guests(length, None, 0, seed=seed, data=Path(data))
        return *figures, second.first_card(REGULARS)


def report(length):
    games = (evenings(length, seed) for seed in range(GAMES))
    new, speech, turns, regulars = zip(*games, strict=True)
    six = [Guests(length, "two-some", 6, seed=n).speech_a_round(Random(n)) for n in range(GAMES)]
    print("| Two Some | Mean | Worst game | Target |\n|---|---|---|---|")
    for name, seconds, target in (
        ("Four new guests, to the first card", new, "65 s"),
        ("Regulars, to the first card", regulars, "30 s"),
        ("Host speech a round, two teams", speech, "22 s"),
        ("Host speech a round, three teams", six, ""),
        ("The host's longest turn, two teams", turns, "25 s"),
    ):
        print(f"| {name} | {mean(seconds):.1f} s | {max(seconds):.1f} s | {target} |")
