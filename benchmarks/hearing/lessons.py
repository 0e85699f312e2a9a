"""The labelled trials that a calibration is fitted to. All come from the tuning half.

Noise runs for a random time before each word, or the fit would learn that answers come early.
"""

import itertools

import numpy as np

from benchmarks.hearing import noises, real, sounds
from benchmarks.hearing.trials import NAMES, NUMBER, ONE_TO_SIX, WAKE, YES_NO, Trial
from benchmarks.hearing.voices import say, voices
from benchmarks.sentences.rows import SIDE_TALK, TUNING, read_rows
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import question
from host.testing.moments import table_at

HALF = "tune"
EVERYDAY = sounds.AUDIO.parent / "talk" / "answers.tsv"
WORDS = (*real.UNRELATED, *ONE_TO_SIX)
GAME = question(("same", "different", "blue", "yellow", "ready", "done", "first", "veto"), WAKE)
QUESTIONS = (YES_NO, NUMBER, YES_NO, GAME, NAMES)
ASKS = (
    *("game", "count", "rating", "reveal", "question", "verdict", "time-up", "failed"),
    "trophy-target",
)
NOISES = (  # Each with its range of dB.
    *(("babble", 3, 14), ("a song", 2, 9), ("one talker", 8, 14), ("one talker", 8, 18)),
    *(("other parties", 3, 8), ("other parties", 4, 11), ("other parties", 7, 16)),
    *(("jazz", 2, 10), ("a crowd", 7, 14)),
)


def in_any_noise(samples, rng):
    name, least, most = NOISES[rng.integers(len(NOISES))]
    if rng.random() < 0.2:
        samples = sounds.echoing(samples, rng, rng.uniform(0.2, 0.6), rng.uniform(2, 12))
    early = np.pad(samples, (int(rng.choice([0, 0, 0.5, 1.3]) * RATE), 0))
    return sounds.in_noise(early, noises.NOISES[name](HALF, rng), rng.uniform(least, most), rng)


def after_talk(samples, rng):
    """Someone as loud as the guest stops talking just before the answer."""
    talk = sounds.trimmed(noises.NOISES["one talker"](HALF, rng))[: int(1.2 * RATE)]
    gap = np.zeros(int(rng.uniform(0.5, 1.2) * RATE), np.float32)
    both = [sounds.at_power(talk, sounds.power(samples)), gap, sounds.trimmed(samples)]
    return sounds.in_noise(np.concatenate(both), sounds.cafe(HALF), rng.uniform(12, 30), rng)


def in_any_room(samples, rng):
    names = ("clean", "clean", "clean", "echo", "faint", "clipped", "after laughter")
    rooms = (*(real.ROOMS[name] for name in names), after_talk)
    return rooms[rng.integers(len(rooms))](samples, rng)


def answers(takes, expect_for, noisy, rng):
    for meant, samples in takes:
        for room in (in_any_room, *[in_any_noise] * noisy):
            yield Trial(room(samples, rng), expect_for(meant), meant)


def strays(takes, rng):
    """Words that are no answer to the question that is open."""
    for word, samples in takes:
        others = [expect for expect in QUESTIONS if word not in expect.bare]
        for room in (real.ROOMS["clean"], in_any_noise):
            yield Trial(room(samples, rng), others[rng.integers(len(others))], None)


def talk(expects, rng):
    takes = [trial.samples for trial in real.slow_talk(YES_NO, HALF)]
    takes += [np.pad(sounds.trimmed(order), RATE // 2) for order in sounds.chatter(HALF)] * 2
    for samples, expect in zip(takes, itertools.cycle(expects)):
        yield Trial(in_any_noise(samples, rng) if rng.random() < 0.3 else samples, expect, None)


def amid_talk(takes, rng):
    """An answer's word that is only one of a slow sentence's, and no louder than the rest."""
    for word, samples in takes:
        said, parts = sounds.trimmed(samples), []
        for _ in range(2):
            other = sounds.trimmed(noises.NOISES["one talker"](HALF, rng))[: int(1.3 * RATE)]
            parts.append(sounds.at_power(other, sounds.power(said) * rng.uniform(1, 3)))
        before, after = (np.zeros(int(s * RATE), np.float32) for s in rng.uniform(0.1, 0.3, 2))
        mix = np.concatenate([parts[0], before, said, after, parts[1]])
        expect = YES_NO if word in YES_NO.bare else NUMBER
        yield Trial(sounds.in_noise(mix, sounds.cafe(HALF), rng.uniform(8, 25), rng), expect, None)


def noise(expects, count, rng):
    for _, (name, *_) in zip(range(count), itertools.cycle(NOISES)):
        samples = sounds.stretch(noises.NOISES[name](HALF, rng), 4 * RATE, rng)
        yield Trial(samples, expects[rng.integers(len(expects))], None)


def sentences(rng):
    for trial in [*real.one_of_eight(False, HALF), *real.one_of_eight(True, HALF)][::2]:
        if rng.random() < 0.25:
            yield trial._replace(samples=in_any_noise(trial.samples, rng))
        elif rng.random() < 0.3:  # The choices are all other people's sentences.
            others = {meaning for meaning in trial.expect.bare.values() if " " in meaning}
            yield Trial(trial.samples, question(sorted(others - {trial.meant}), WAKE), None)
        else:
            yield trial


def voiced(text, rng):
    speakers = [voice for voice in voices(HALF) if voice.model.endswith("medium")]  # Quicker.
    return say(text, speakers[rng.integers(len(speakers))])


def keywords(rng):
    """The games' own words and the controls, of which there are no recordings."""
    for expect, phrases in ((GAME, GAME.bare), (YES_NO, ("yeah", "yep", "nope") * 2)):
        takes = [(expect.bare[p], voiced(f"{p.capitalize()}.", rng)) for p in phrases]
        for meant, samples in takes:
            room = in_any_noise if rng.random() < 0.5 else real.ROOMS["clean"]
            yield Trial(room(np.pad(samples, RATE // 4), rng), expect, meant)


def padded(rng):
    """A brisk "oh, yes" is as short as a slow "yes", and doesn't sound like one."""
    ways = ("Oh, {}.", "Oh {}!", "Um, {}.", "{} please.", "{} thanks.", "{0}, {0}.", "Well {}.")
    for word, way, _ in itertools.product(("yes", "no"), ways, range(3)):
        room = in_any_noise if rng.random() < 0.4 else real.ROOMS["clean"]
        take = np.pad(voiced(way.format(word).capitalize(), rng), RATE // 4)
        yield Trial(room(take, rng), YES_NO, word)


def everyday(asks, rng):
    """Answers and side talk. Each means what the host makes of it when it is typed."""
    rows = read_rows(EVERYDAY) if EVERYDAY.exists() else read_rows(TUNING)[::2]
    for row in (row for row in rows if row.moment in asks):
        expect, samples = asks[row.moment], np.pad(voiced(row.said, rng), RATE // 4)
        meant = None if row.means == SIDE_TALK else expect.sentences.read(row.said)
        for _ in range(2 if row.means == SIDE_TALK else bool(meant)):
            room = in_any_noise if rng.random() < 0.6 else real.ROOMS["clean"]
            yield Trial(room(samples, rng), expect, meant)


def among_words(word):
    return NUMBER if word in ONE_TO_SIX else question(real.UNRELATED, WAKE)


def in_a_game(takes, asks, rng):
    """Real words, with a game's thousands of sentences to mistake them for."""
    for word, samples in takes:
        expect = asks["verdict" if word in ("yes", "no") else "count"]
        room = in_any_noise if rng.random() < 0.7 else in_any_room
        yield Trial(room(samples, rng), expect, expect.sentences.read(word))


def groups():
    """Each kind of trial, under its name."""
    rngs = map(np.random.default_rng, itertools.count(100))
    words, phrases, yes_no = sounds.words(WORDS, HALF), sounds.phrases(HALF), real.yes_and_no(HALF)
    asks = {kind: table_at(kind).speaker.expecting for kind in ASKS}
    return {
        "yes or no": answers(yes_no, lambda _: YES_NO, 2, next(rngs)),
        "words": answers(words, among_words, 3, next(rngs)),
        "phrases": answers(phrases[::2], lambda _: NAMES, 2, next(rngs)),
        "sentences": sentences(next(rngs)),
        "strays": strays([*words, *words, *yes_no[::4], *phrases[::8]], next(rngs)),
        "talk": talk(QUESTIONS, next(rngs)),
        "noise": noise(QUESTIONS, 140, next(rngs)),
        "keywords": keywords(next(rngs)),
        "everyday sentences": everyday(asks, next(rngs)),
        "keywords in a game": in_a_game([*yes_no[::6], *words[::2]], asks, next(rngs)),
        "talk in a game": itertools.islice(talk(asks.values(), next(rngs)), 0, None, 5),
        "noise in a game": noise([*asks.values()], 50, next(rngs)),
        "talk at a yes or no": talk((YES_NO,), next(rngs)),
        "noise at a yes or no": noise((YES_NO,), 140, next(rngs)),
        "yes or no, with more": padded(next(rngs)),
        "words amid talk": amid_talk([*yes_no[::8], *sounds.words(ONE_TO_SIX, HALF)], next(rngs)),
    }
