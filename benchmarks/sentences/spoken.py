"""Has synthetic voices say each sentence to the real listener."""

import io
import subprocess
import zlib
from functools import cache

import numpy as np
import soundfile
import soxr
from msgspec.structs import replace

from benchmarks.hearing import sounds, voices
from benchmarks.sentences.rows import id_of, outcome
from host.core.sound import Heard
from host.session.dialogue.meanings import meanings_of
from host.speech.hearing.listener import Listener
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import play_to
from host.testing.moments import table_at

ESPEAK_VOICES = ("en-gb", "en-us", "en-us+f3")
BABBLE_DECIBELS = 10


def piper(text, rng):
    speakers = voices.voices("report")
    return voices.say(text, speakers[rng.integers(len(speakers))])


def espeak(text, rng):
    command = ["espeak-ng", "--stdout", "-s", "160", "-v", rng.choice(ESPEAK_VOICES)]
    wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return 0.5 * sounds.trimmed(soxr.resample(samples, rate, RATE))


def quiet(samples, rng):
    return np.pad(samples, sounds.MARGIN)


def babble(samples, rng):
    return sounds.in_noise(samples, sounds.cafe("report"), BABBLE_DECIBELS, rng)


ROOMS = {"quiet": quiet, f"babble at {BABBLE_DECIBELS} dB": babble}


def outcomes(rows, recogniser, voice, room, encoder, *, learned=True):
    results = []
    for row in rows:
        rng = np.random.default_rng(zlib.crc32(row.said.encode()))
        samples, expect = room(voice(row.line, rng), rng), expect_at(row.moment, encoder)
        expect = expect if learned else replace(expect, understanding=None)
        results.append(outcome(row, ids_heard(Listener(recogniser), expect, samples)))
    return results


def ids_heard(listener, expect, samples):
    events = play_to(listener, expect, [samples.astype(np.float32)])
    heard = [m for e in events if isinstance(e, Heard) and e.sure for m in meanings_of(e.meaning)]
    return [id_of(each.reported) for each in heard if each.reported]


@cache
def expect_at(kind, encoder, **options):
    return table_at(kind, encoder=encoder, **options).speaker.expecting
