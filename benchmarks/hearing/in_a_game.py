"""Real speakers at the moments of real games, where any sentence could be taken for an answer."""

from functools import partial

from benchmarks.encoder import encoder
from benchmarks.hearing import real, sounds
from benchmarks.hearing.trials import ONE_TO_SIX
from benchmarks.sentences import spoken

ASKS = ("count", "reveal", "verdict", "time-up", "trophy-target")


def expect_at(kind):
    return spoken.expect_at(kind, encoder())


def _as_choices(trials):
    return (trial._replace(meant=trial.expect.bare[trial.meant]) for trial in trials)


def yes_or_no(noise, decibels, half):
    takes = real.mixed(real.yes_and_no, expect_at("verdict"), noise, decibels, half)
    return _as_choices(takes)


def numbers(room, half):
    return _as_choices(real.answers(ONE_TO_SIX, expect_at("count"), room, half, real.NUMBER_MIXES))


def chatter(room, half):
    return real.sentences([*map(expect_at, ASKS)], room, half)


def other_sentences(half):
    return real.slow_talk(expect_at("verdict"), half)


def babble(half):
    return real.noise_alone(sounds.cafe, [*map(expect_at, ASKS)], half)


def rows():
    for noise, decibels in (("babble", 40), ("babble", 5), ("one talker", 10)):
        yield f"yes or no, {noise} at {decibels} dB", partial(yes_or_no, noise, decibels)
    for room in real.MAIN_ROOMS:
        yield f"one to six, {room}", partial(numbers, room)
        yield f"chatter, {room}", partial(chatter, room)
    yield "learners' sentences at a yes-or-no question", other_sentences
    yield "café alone", babble
