"""How soon the host stops for guests in many voices: python -m benchmarks.stopping [--half tune]

Time is counted in samples, so recognition and the sound card take none. `benchmarks.interrupting`
times those too, for one guest.
"""

import argparse
import itertools

import numpy as np

from benchmarks.evening.room import Room, Table, voice_and_ears
from benchmarks.hearing import sounds, voices
from host.commands.options import add_config_flags, config_from
from host.speech.audio import span
from host.testing import NAMES

REQUESTS = ("Excuse me, host, pause.", "Excuse me host, pause.", "Hey host, pause.")
BABBLE_DB = {"quiet": 40, "babble at 15 dB": 15}
WAIT = span(2.0)


def stopped_after(room, samples):
    """Milliseconds from their end until the host stopped, or None if it talked on."""
    for typed in "resume", "rules":  # The rules last far longer than any guest here.
        room.table.say(typed)
    room.run_until(room.now + span(room.rng.uniform(1, 2)))
    laid = room.speak(samples)
    room.run_until(laid.end + WAIT)
    return next(((at - laid.end) / span(0.001) for at in room.hushes if at > laid.start), None)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--half", choices=("report", "tune"), default="report")
    add_config_flags(parser)
    config = config_from(args := parser.parse_args())
    print("| Room | Stopped | Median | Slowest | Within 400 ms | For other talk |\n" + "|---" * 6)
    for name, decibels in BABBLE_DB.items():
        with voice_and_ears(config) as parts:
            room = Room(Table("two-some", NAMES[:4], microphone=True), *parts, decibels, seed=1)
            room.run_until(span(15))  # It learns its echo from its first lines.
            takes = itertools.product(REQUESTS, voices.voices(args.half))
            times = [stopped_after(room, voices.say(*take)) for take in takes]
            talk = (sounds.trimmed(each)[: span(3)] for each in sounds.chatter(args.half)[:12])
            false = [stopped_after(room, each) is not None for each in talk]
        stops = np.array([each for each in times if each is not None])
        cells = (
            *(name, f"{len(stops)} of {len(times)}", f"{np.median(stops):.0f} ms"),
            *(f"{stops.max():.0f} ms", f"{np.sum(stops <= 400)}", f"{sum(false)} of {len(false)}"),
        )
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
