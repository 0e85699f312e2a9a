"""python -m training.mishear: has synthetic guests say examples, and notes what Moonshine wrote."""

import re
from random import Random

import numpy as np

from benchmarks.hearing import sounds, voices
from benchmarks.hearing.trials import recognisers
from host.session.language.reader import common_kinds
from host.session.language.sentence import words_of
from rig.guest_voice import espeak
from training.corpus import MISHEARD

SENTENCES = 5000
PIPER_EVERY = 4  # It is several times slower than eSpeak.
ESPEAK_VOICES = ("en-us+m3", "en-gb+f2", "en-gb-scotland", "en-029", "en-gb-x-rp+m1", "en-us+f4")
DECIBELS = (40, 14, 9)
LEAST_KEPT = 0.4  # With less of its words, a transcript no longer has the meaning.


def main():
    rng, noise, recogniser = Random(0), np.random.default_rng(0), next(recognisers())
    rows = [(name, text) for name, kind in common_kinds().items() for text in kind.sentences]
    rows = rng.sample([row for row in rows if row[1].islower()], SENTENCES)
    speakers = [voice for voice in voices.voices("tune") if "medium" in voice.model]
    with MISHEARD.open("w", encoding="utf-8") as file:
        print("meaning", "said", "heard", sep="\t", file=file)
        for number, (meaning, text) in enumerate(rows):
            if number % PIPER_EVERY:
                samples = espeak(text, rng.choice(ESPEAK_VOICES))
            else:
                samples = voices.say(text, rng.choice(speakers))
            mix = sounds.in_noise(samples, sounds.cafe("tune"), rng.choice(DECIBELS), noise)
            edge = sounds.MARGIN * 3 // 4
            said, heard = _plain(text), _plain(recogniser.transcribe(mix[edge:-edge]))
            kept = len({*said.split()} & {*heard.split()}) / len({*said.split()})
            if said != heard and kept >= LEAST_KEPT:
                print(meaning, said, heard, sep="\t", file=file, flush=True)


def _plain(text):
    return re.sub(" 's", "'s", " ".join(words_of(text)))


if __name__ == "__main__":
    main()
