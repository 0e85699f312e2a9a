"""Rows of trials. Each takes the half of the speakers, and a share of its trials to run."""

import itertools
import random
from functools import partial

import numpy as np

from benchmarks.hearing import noises, sounds
from benchmarks.hearing.trials import WAKE, Trial
from benchmarks.hearing.voices import say, voices
from benchmarks.waking.rebuild import talk
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import conversation

WAKE_ALONE = "wake"
OWNERS_PHRASES = ("alexa", "computer", "view glass")
ROOMS = {"quiet": None, "babble at 10 dB": "babble", "one talker at 10 dB": "one talker"}
REQUESTS = ("pause", "resume", "action", "how long is left", "more time", "challenges")

OPENINGS = (
    *("Hey,", "Hey, listen,", "Excuse me,", "Well,", "At the party", "Honestly,", "Last night"),
    *("So then", "After a pause", "You know,", "Hey hey,", "I heard that"),
)
SUBJECTS = (
    *("the host", "a host", "a ghost", "our host", "the ghost", "my sister", "most people"),
    *("the party host", "the postman", "a talk show host", "the hostess", "Jose"),
)
ENDINGS = (
    *("had to pause the film.", "paused for ages.", "said hey to everyone.", "burnt the toast."),
    *("scores every time.", "needs more time.", "was next in line.", "would never skip dessert."),
    *("could use some help.", "pours the wine.", "loves an action movie.", "hit pause."),
    *("told a ghost story.", "was a good host.", "kept getting louder.", "repeats every joke."),
)
ASIDES = (
    *("Hey!", "Hey, ghost!", "A host.", "Pause.", "Excuse me.", "Hey, pause that."),
    *("Who's the host?", "Excuse me, who's next?", "Hey, toast!", "What a host!"),
    *("She's a great party host.", "A host of problems.", "Hey, how's it going?"),
    "Excuse me, most of that is mine.",
)


def in_room(samples, noise, half, rng):
    if noise is None:
        return np.pad(samples, sounds.MARGIN)
    return sounds.in_noise(samples, noises.NOISES[noise](half, rng), 10, rng)


def sample(cases, share):
    cases = list(cases)
    return random.Random(0).sample(cases, max(1, round(share * len(cases))))


def real_takes(noise, half, share):
    rng = np.random.default_rng(1)
    for phrase, samples in sample(sounds.phrases(half), share):
        yield Trial(in_room(samples, noise, half, rng), conversation((phrase,)), WAKE_ALONE)


def requests(wake, half, share, *, before=False, pause=False, after=False):
    """`before` and `after` are someone else's talk, just as loud and with no gap."""
    rng, orders = np.random.default_rng(7), itertools.cycle(sounds.chatter(half))
    expect = conversation(WAKE, {"action": "action", "challenges": "challenges"})
    for voice, request in sample(itertools.product(voices(half), REQUESTS), share):
        if pause:
            gap = np.zeros(int(rng.uniform(0.2, 2) * RATE), np.float32)
            alone = (say(f"{words.capitalize()}.", voice) for words in (wake, request))
            parts = [next(alone), gap, next(alone)]
        else:
            parts = [say(f"{wake.capitalize()}, {request}.", voice)]
        other = sounds.at_power(sounds.trimmed(next(orders)), sounds.power(parts[0]))
        parts = [other[: int(rng.uniform(1.5, 3) * RATE)]] * before + parts
        parts += [other[: 2 * RATE]] * after
        mix = in_room(np.concatenate(parts), "babble", half, rng)
        yield Trial(mix, expect, expect.woken[request])


def by_the_minute(recordings, wake, noise, half, share):
    joined, rng = np.concatenate(recordings), np.random.default_rng(8)
    minutes = joined[: len(joined) // (60 * RATE) * 60 * RATE].reshape(-1, 60 * RATE)
    for minute in sample(minutes, share):
        yield Trial(in_room(minute, noise, half, rng), conversation(wake), None)


def real_talk(wake, noise, half, share):
    """Always the half that no spotter learnt from, less anyone who says one of the phrases."""
    files = [s.file for s in sounds.read_sentences("report") if any(p in s.text for p in wake)]
    said = [sounds.read(file) for file in files]
    others = [s for s in talk("report") if not any(np.array_equal(s, each) for each in said)]
    return by_the_minute(others, wake, noise, half, share)


def other_phrases(half, share):
    takes = [samples for _, samples in sounds.phrases("all")]
    return by_the_minute(takes, WAKE, None, half, share)


def asides(half, share):
    """Each is a short remark to another guest that sounds like a call to the host."""
    rng = np.random.default_rng(10)
    cases = itertools.product(ASIDES, _quick_voices(half), (None, "babble"))
    for text, voice, noise in sample(cases, share):
        yield Trial(in_room(say(text, voice), noise, half, rng), conversation(WAKE), None)


def _quick_voices(half):
    return [voice for voice in voices(half) if voice.model.endswith("medium")]


def hosts_and_ghosts(half, share, minutes=20):
    pick, rng = random.Random(f"{half} talk"), np.random.default_rng(9)
    sentences = list(map(" ".join, itertools.product(OPENINGS, SUBJECTS, ENDINGS)))
    speakers = _quick_voices(half)
    for minute in range(max(1, round(share * minutes))):
        parts = []
        while sum(map(len, parts)) < 60 * RATE:
            text = pick.choice(ASIDES if pick.random() < 0.2 else sentences)
            gap = np.zeros(int(pick.uniform(0.05, 0.9) * RATE), np.float32)
            parts += [say(text, pick.choice(speakers)), gap]
        mix = in_room(np.concatenate(parts), (None, "babble")[minute % 2], half, rng)
        yield Trial(mix, conversation(WAKE), None)


def real_rows():
    for room, noise in ROOMS.items():
        yield f"a wake phrase, {room}", partial(real_takes, noise)


def request_rows():
    for wake in WAKE:
        yield f"“{wake}” and a request", partial(requests, wake)
        yield "after other talk", partial(requests, wake, before=True)
        yield "with talk on both sides", partial(requests, wake, before=True, after=True)
        yield "with a pause between", partial(requests, wake, pause=True)


def false_wake_rows():
    yield "minutes of real talk", partial(real_talk, WAKE, None)
    yield "the same in babble", partial(real_talk, WAKE, "babble")
    yield "minutes of other wake phrases", other_phrases


def owners_false_wake_rows():
    yield "minutes of real talk, the three phrases", partial(real_talk, OWNERS_PHRASES, None)


def near_miss_rows():
    yield "minutes of talk about hosts and ghosts", hosts_and_ghosts
