"""Rows of trials with real speakers."""

from functools import cache, partial

import numpy as np

from benchmarks.hearing import noises, sounds
from benchmarks.hearing.trials import NAMES, NUMBER, ONE_TO_SIX, WAKE, YES_NO, Trial
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import conversation, question

UNRELATED = (
    *("bed", "bird", "cat", "dog", "follow", "happy", "house", "learn", "marvin", "sheila"),
    *("stop", "visual", "wow", "zero"),
)
NUMBER_MIXES = 5  # There are few number clips, so each meets several stretches of noise.


def talked_over(samples, rng):
    """Someone across the room starts up the moment that the word ends, 12 dB softer."""
    word = sounds.trimmed(samples)
    orders = sounds.chatter("all")
    talk = sounds.trimmed(orders[rng.integers(len(orders))])[: 2 * RATE]
    return np.pad(np.concatenate([word, sounds.at_power(talk, sounds.power(word) / 16)]), 8000)


def after_laughter(samples, rng):
    laugh = sounds.at_power(sounds.laughter(rng), 2 * sounds.power(samples))
    both = np.concatenate([laugh, np.zeros(RATE // 3, np.float32), sounds.trimmed(samples)])
    return sounds.in_noise(both, sounds.cafe(), 25, rng)


ROOMS = {
    "clean": lambda samples, rng: samples,
    "café 10 dB": lambda samples, rng: sounds.in_noise(samples, sounds.cafe(), 10, rng),
    "crowd 10 dB": lambda samples, rng: sounds.in_noise(samples, sounds.crowd(), 10, rng),
    "echo": lambda samples, rng: sounds.echoing(samples, rng),
    "faint": lambda samples, rng: sounds.faint(samples),
    "clipped": lambda samples, rng: sounds.clipped(samples),
    "talked over": talked_over,
    "after laughter": after_laughter,
}
MAIN_ROOMS = ("clean", "café 10 dB")


def answers(names, expect, room, half, mixes=1):
    rng = np.random.default_rng(1)
    for word, samples in sounds.words(names, half) * (1 if room == "clean" else mixes):
        yield Trial(ROOMS[room](samples, rng), expect, word)


def mixed_answers(room, half):
    yield from list(answers(("yes", "no"), YES_NO, room, half))[::3]
    yield from answers(ONE_TO_SIX, NUMBER, room, half)


def unrelated_words(room, half):
    rng = np.random.default_rng(2)
    for _, samples in sounds.words(UNRELATED, half):
        for expect in (YES_NO, NUMBER):
            yield Trial(ROOMS[room](samples, rng), expect, None)


def sentences(expects, room, half):
    rng = np.random.default_rng(3)
    for order in sounds.chatter(half):
        for expect in expects:
            yield Trial(ROOMS[room](order, rng), expect, None)


def noise_alone(noise, expects, half):
    rng = np.random.default_rng([4, len(half)])
    for count in range(60):
        samples = sounds.stretch(noise(half), 4 * RATE, rng) * rng.uniform(0.3, 3)
        yield Trial(samples.clip(-1, 1), expects[count % len(expects)], None)


def laughter_alone(half):
    rng = np.random.default_rng([5, len(half)])
    for count in range(40):
        samples = sounds.in_noise(sounds.laughter(rng), sounds.cafe(), 20, rng)
        yield Trial(samples, (YES_NO, NUMBER)[count % 2], None)


def mixed(takes, expect, noise, decibels, half):
    """Each take over its own stretch of a noise from the same half."""
    rng = np.random.default_rng(10)
    for meant, samples in takes(half):
        background = noises.NOISES[noise](half, rng)
        yield Trial(sounds.in_noise(samples, background, decibels, rng), expect, meant)


@cache
def other_parties(half):
    return np.concatenate([noises.party(half, number) for number in range(noises.PARTIES)])


def yes_and_no(half):
    return sounds.words(("yes", "no"), half)


def one_of_eight(children, half):
    """The choices are what the speaker read, and seven sentences that others read."""
    rng = np.random.default_rng(11)
    group = [each for each in sounds.read_sentences(half) if each.child == children]
    for sentence in group:
        others = rng.choice([each.text for each in group if each != sentence], 7, replace=False)
        expect = question(sorted([sentence.text, *map(str, others)]), WAKE)
        yield Trial(sounds.read(sentence.file), expect, sentence.text)


def slow_talk(expect, half):
    for sentence in sounds.read_sentences(half):
        if not {"yes", "no", "yeah"} & set(sentence.text.split()):
            yield Trial(sounds.read(sentence.file), expect, None)


def party_rows():
    for noise, decibels in (("babble", 5), ("other parties", 5), ("a song", 5), ("one talker", 10)):
        name = f"yes or no, {noise} at {decibels} dB"
        yield name, partial(mixed, yes_and_no, YES_NO, noise, decibels)
    for decibels in (10, 5):
        name = f"names and phrases, babble at {decibels} dB"
        yield name, partial(mixed, sounds.phrases, NAMES, "babble", decibels)
    yield "one sentence of eight, accented adults", partial(one_of_eight, False)
    yield "one sentence of eight, children", partial(one_of_eight, True)
    yield "their sentences at a yes-or-no question", partial(slow_talk, YES_NO)
    yield "other parties alone", partial(noise_alone, other_parties, (YES_NO, NUMBER))
    for name in ("song", "jazz"):
        yield f"{name} alone", partial(noise_alone, partial(sounds.music, name), (YES_NO, NUMBER))


def target_rows():
    for room in MAIN_ROOMS:
        yield f"yes or no, {room}", partial(answers, ("yes", "no"), YES_NO, room)
        yield f"one to six, {room}", partial(answers, ONE_TO_SIX, NUMBER, room, mixes=NUMBER_MIXES)
        yield f"unrelated word, {room}", partial(unrelated_words, room)
        yield f"chatter, {room}", partial(sentences, (YES_NO, NUMBER), room)
    yield "café alone", partial(noise_alone, sounds.cafe, (YES_NO, NUMBER))


def room_rows():
    for room in ROOMS:
        if room not in MAIN_ROOMS:
            yield f"answers, {room}", partial(mixed_answers, room)
    yield "crowd alone", partial(noise_alone, sounds.crowd, (YES_NO, NUMBER))
    yield "laughter alone", laughter_alone


def false_wake_rows():
    talk = (conversation(WAKE),)
    for room in MAIN_ROOMS:
        yield f"conversation: chatter, {room}", partial(sentences, talk, room)
    yield "conversation: café", partial(noise_alone, sounds.cafe, talk)
    yield "conversation: crowd", partial(noise_alone, sounds.crowd, talk)
