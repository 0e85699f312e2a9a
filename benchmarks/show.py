"""Whether the tick and the tunes cost hearing, with their echo as loud as a guest.

Each take is played once with no sound and once over each, in the same noise. It goes through the
real echo guard and listener, in sample time, at Two Some's thinking time.
"""

import argparse
import tempfile
from collections import Counter
from contextlib import closing
from copy import deepcopy
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import live
from benchmarks.encoder import encoder
from benchmarks.evening.room import DECAY_SECONDS, DIRECT_DB, ECHO_DELAY, HOST_DB
from benchmarks.hearing import sounds, voices
from host.commands.options import add_config_flags, config_from
from host.core.sound import Heard, Room, Woke
from host.speech.audio import BLOCK_SAMPLES, EAR_RATE, VOICE_RATE, gain, resample, span
from host.speech.clips import Clips
from host.speech.echo import EchoGuard
from host.speech.echo.played import Played
from host.speech.faults import Faults
from host.speech.hearing import Listener
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.wake import Spotters
from host.speech.listening.ears import Ears
from host.speech.synthesis.chimes import TICK_SECONDS, chime_samples, tick_samples
from host.speech.synthesis.voice import Voice
from host.testing import Driver

SOUNDS = ("tick", "theme", "point", "miss", "bonus", "time-up", "win")
PHRASES = {"ready": "choice:ready", "hey host": "woke", "excuse me, host": "woke"}
GREETING = ("Hello, and welcome to the party.", "Which are you better at than your partner?") * 2
# Whether the host has spoken yet, and whether its speaker distorts so that cancelling fails.
ROOMS = {"cancelled": (True, False), "unlearnt": (False, False), "distorting": (True, True)}
LEAD, TAIL = span(2.0), span(1.6)
STEP = 2 * BLOCK_SAMPLES


class Hearing:
    """As `Recognition`, in this process, so that each take can have a fresh listener."""

    def __init__(self, settings, models, **options):
        self._recogniser, self._spotters = open_recogniser(settings, models), Spotters(models)
        self.expect = Driver("two-some", way="voice", microphone=True, **options).speaker.expecting
        self.begin()

    @property
    def patience(self):
        return self._listener.patience

    def begin(self):
        self._listener = Listener(self._recogniser, self._spotters)
        self._listener.expect(self.expect)

    def feed(self, samples, *, after_gap, host_speaking):
        if after_gap:
            self._listener.reset()
        return self._listener.feed(samples)


class Stage:
    def __init__(self, room, voice, hearing, clips, babble=None):
        self._hearing, self._clips = hearing, clips
        greets, self._distorts = ROOMS[room]
        self._response = sounds.room_response(np.random.default_rng(0), DECAY_SECONDS, DIRECT_DB)
        self._noise = live.hiss(60) if babble is None else live.babble(60, babble)
        played, self._began = Played(), span(1)
        guard = EchoGuard(played)
        for line in GREETING * greets:
            self._began += self._lay(played, self._began, voice.render(line), "voice") + span(0.25)
        self._began = (self._began + span(1)) // STEP * STEP
        heard = self._echo(played, 0, self._began) + self._noise[: self._began]
        for start in range(0, self._began, STEP):
            guard.process(heard[start : start + STEP].astype(np.float32), start)
        self._learnt = guard, played
        self.interruptible = guard.interruptible

    def events(self, sound, guest, seed):
        """The sound falls at a random place on the guest's words, and the tick goes on and on."""
        rng, (guard, played) = np.random.default_rng(seed), deepcopy(self._learnt)
        length = (LEAD + len(guest) + TAIL) // STEP * STEP
        heard = sounds.stretch(self._noise, length, rng)
        heard[LEAD : LEAD + len(guest)] += guest
        if sound == "tick":
            moments = range(rng.integers(span(TICK_SECONDS)), length, span(TICK_SECONDS))
            for count, at in enumerate(moments):
                self._lay(played, self._began + at, tick_samples(count), "tune")
        elif sound:
            tune = chime_samples(sound)
            # Its loud first half overlaps the first half of the words.
            at = LEAD + rng.integers(-span(len(tune) / VOICE_RATE / 2), len(guest) // 2 + 1)
            self._lay(played, self._began + at - ECHO_DELAY, tune, "tune")
        heard = (heard + self._echo(played, self._began, self._began + length)).astype(np.float32)
        events, start = [], 0
        self._hearing.begin()
        ears = Ears(guard, self._hearing, self._clips, events.append)
        while start < length:
            end = start + min(span(0.1), max(1, -(-ears.batch // BLOCK_SAMPLES)) * BLOCK_SAMPLES)
            ears.hear(heard[start:end], self._began + start)
            start = end
        return events

    def meanings(self, sound, guest, seed):
        """What the host would act on without asking."""
        events = self.events(sound, guest, seed)
        acts = (e for e in events if isinstance(e, Woke) or (isinstance(e, Heard) and e.sure))
        return [getattr(event, "meaning", "woke") for event in acts]

    def _lay(self, played, at, samples, role):
        samples = resample(samples, VOICE_RATE, EAR_RATE) * gain(HOST_DB)
        played.add(at, samples, role)
        return len(samples)

    def _echo(self, played, start, end):
        dry = played.between(start - ECHO_DELAY, end - ECHO_DELAY)
        dry = np.tanh(dry * 12) / 8 if self._distorts else dry
        return sounds.convolved(dry, self._response)[: end - start]


def across_the_table(samples, seed):
    wet = sounds.echoing(samples, np.random.default_rng(seed), DECAY_SECONDS, DIRECT_DB)
    return sounds.at_power(wet[: len(samples) + span(0.2)], live.GUEST_POWER)


def row(stage, sound, takes, alone):
    taken, tried = Counter(), Counter()
    for seed, (text, samples) in enumerate(takes):
        wanted, heard = PHRASES[text], stage.meanings(sound, across_the_table(samples, seed), seed)
        tried[wanted] += 1
        taken[wanted] += heard == [wanted]
    events = [e for seed in range(alone) for e in stage.events(sound, np.zeros(0), seed)]
    stirs = [event for event in events if isinstance(event, Room)]
    return (
        *(f"{taken[wanted]} of {tried[wanted]}" for wanted in tried),
        f"{len(events) - len(stirs)}; {sum(r.talking or r.loud for r in stirs)} in {alone}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", nargs="+", choices=ROOMS, default=ROOMS)
    parser.add_argument("--sounds", nargs="+", choices=SOUNDS, default=SOUNDS)
    parser.add_argument("--babble", type=float, help="dB under the guests; without it, hiss")
    parser.add_argument("--speakers", choices=("report", "tune", "all"), default="report")
    parser.add_argument("--repeats", type=int, default=2, help="of each take, from another seat")
    parser.add_argument("--alone", type=int, default=4, help="plays of each sound with no guest")
    add_config_flags(parser)
    config = config_from(args := parser.parse_args())
    spoken = product(range(args.repeats), voices.voices(args.speakers), PHRASES)
    takes = [(text, voices.say(text, voice)) for _, voice, text in spoken]
    print('| Room | Sound | "Ready" | Wake phrase | Alone: answers; taken for talk |')
    print("|---" * 5 + "|")
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Voice(config.speech, config.models_folder, voices.CACHE, Faults(print))) as voice,
    ):
        hearing = Hearing(config.speech, config.models_folder, encoder=encoder())
        for room in args.rooms:
            stage = Stage(room, voice, hearing, Clips(Path(scratch)), args.babble)
            name = f"{room}, {'listens on' if stage.interruptible else 'takes turns'}"
            for sound in None, *args.sounds:
                cells = name, sound or "none", *row(stage, sound, takes, args.alone)
                print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
