"""The rules and trials that `benchmarks.subtraction` has for wake phrases and for names."""

import itertools
from functools import partial
from math import inf

import numpy as np
from msgspec.structs import replace

from benchmarks import names
from benchmarks.hearing import in_a_game, sounds
from benchmarks.hearing import trials as answers
from benchmarks.hearing.remembered import RememberedSpotters
from benchmarks.hearing.voices import say, voices
from benchmarks.waking import rows
from benchmarks.waking.owners import owners_models
from benchmarks.waking.trials import outcome
from host.core.names import sound_alike
from host.speech.hearing import Utterance
from host.speech.hearing.recognisers.recogniser import RATE
from host.speech.hearing.recordings import play_to
from host.speech.hearing.wake import WakeRules

HALF = "tune"
NEVER = 10_000  # No trial has this many frames.
USUAL = WakeRules()
MOST_PAIRS = 30  # Of takes of one real name.
OTHER_WORDS = ("bed", "bird", "dog", "follow", "happy", "house", "learn", "six", "three", "wow")
NO_NAME = Utterance(0, np.zeros(0, np.float32))

WAKE_RULES = {
    "Scan sooner as a score rises": {"waking.rising_scan_frames": USUAL.scan_frames},
    "Skip a peak just after another": {"waking.shadow_hops": 0},
    "A second, wider look": {
        "waking.wide_before_frames": USUAL.before_frames,
        "waking.wide_after_frames": USUAL.after_frames,
    },
    "Keep a doubtful call": {"waking.faintest_call_nats": 0.0},
    "A certain call counts in mid-sentence": {"waking.certain_nats": inf},
    "Two close calls are one": {"waking.same_call_frames": -NEVER},
    "Allow for a misheard phrase": {"waking.misheard_spotter_nats": inf},
    "A phrase's tail is no request": {"waking.own_tail_frames": 0},
    "A softer voice is no request": {"waking.softer_db": inf},
    "Read talk that has no pause": {"waking.next_look_frames": NEVER},
    "Hear such a request twice": {"waking.hear_twice": False},
    "Excuse a sure call's poor score": {"waking.most_excused_nats": 0.0},
    "Hold the chime for a request": {"waking.longest_hold_frames": 0},
    "No chime if the sentence goes on": {"waking.as_loud_db": -inf},
}
UNTRAINED_RULES = {
    "Skip brief sounds": {"waking.shortest_phrase_frames": 0},
    "Skip what hardly stands out": {"waking.least_prominence_db": -inf},
}
NAME_RULES = {
    "A new name must be a clear voice": {"names.least_voice": 0.0},
    "A softer voice is someone else": {"names.softer_db": inf},
    "An unlisted name must follow calm": {"names.calm_before_frames": 0},
    "Favour listed names": {"names.listed_nats": 0.0},
    "Respell as a listed name": {"names.respelt_nats": -inf},
    "Refuse a weak guess": {"names.weakest_nats": -inf},
    "Keep several spellings": {"names.most_spellings": 1},
    "Keep only like spellings": {"names.spelling_resemblance": 0.0},
    "Know a name by its sound": {"names.near_likeness": inf},
    "Need a lead over other players": {"names.margin_likeness": 0.0},
    "Everyday words count less": {"names.talk_likeness": 0.0, "names.fewest_sounds": 0},
}


def wake_trials(every):
    share = 1 / (2 * every)
    faint = (
        t._replace(samples=sounds.faint(t.samples)) for t in rows.real_takes(None, HALF, share / 3)
    )
    said = (trials(HALF, share) for _, trials in (*rows.real_rows(), *rows.request_rows()))
    for trial in itertools.chain(faint, *said):
        yield partial(outcome, trial=trial)
    for trial in (*rows.asides(HALF, 1 / every), *rows.hosts_and_ghosts(HALF, share / 2)):
        yield partial(_ignored, outcome, trial)


def wake_trials_in_a_game(every):
    """A game listens for thousands of sentences, which gives talk more to be taken for."""
    share, expect = 1 / (2 * every), in_a_game.expect_at("talk")
    for trial in rows.real_takes("one talker", HALF, share):
        theirs = replace(expect, wake=trial.expect.wake)
        yield partial(outcome, trial=trial._replace(expect=theirs))
    for trial in (*rows.asides(HALF, 1 / every), *rows.hosts_and_ghosts(HALF, share / 2)):
        yield partial(_ignored, outcome, trial._replace(expect=expect))


def untrained_trials(every):
    """These are for a listener that lacks the owner's spotters."""
    for _, trials in rows.real_rows():
        yield from (partial(outcome, trial=trial) for trial in trials(HALF, 1 / (5 * every)))


def name_trials(every):
    """A name is given and then said, at a table whose other names are typed. Talk is neither."""
    rng, takes, speakers = np.random.default_rng(0), names.real_takes(HALF), voices(HALF)

    def in_a_room(samples):
        return names.ROOMS[rng.choice(list(names.ROOMS))](samples, rng)

    for name, spoken in takes.items():
        for pair in itertools.islice(itertools.pairwise(spoken), 0, MOST_PAIRS, every):
            yield partial(_given_and_said, name, tuple(takes), *map(in_a_room, pair))
    for at, name in list(enumerate(names.NAMES))[::every]:
        text = names.INTRODUCTIONS[at % len(names.INTRODUCTIONS)].format(name)
        given, said = say(text, speakers[at % 2]), say(f"{name}.", speakers[1 - at % 2])
        yield partial(_given_and_said, name, names.NAMES[at % 5 :: 5], given, in_a_room(said))
        yield partial(_written, name, given)
        yield partial(_cut_out, given)
    talk = [sounds.read(sentence.file) for sentence in sounds.read_sentences(HALF)[:: 4 * every]]
    words = [samples for _, samples in sounds.words(OTHER_WORDS, "all")[::every]]
    noises = [noise for noise in (sounds.cafe(HALF), sounds.crowd(HALF)) for _ in range(20)]
    table = _who({name: (name,) for name in (*takes, "Ben", "Tom", "Jo")})
    alone = (sounds.stretch(noise, 4 * RATE, rng) for noise in noises[::every])
    for samples in itertools.chain(map(in_a_room, talk + words), alone):
        yield partial(_takes_no_seat, samples)
        yield partial(_ignored, answers.outcome, answers.Trial(samples, table, None))


def _ignored(judged, trial, listener):
    came_of_it = judged(listener, trial)
    return {"wrong": "acted on", "checked": "checked for nothing"}.get(came_of_it, "ignored")


def _who(table):
    """The wake phrases are left out, since they take most of a replay's time."""
    return replace(names.who(table), wake=())


def _taken(listener, samples):
    expect = replace(names.YOUR_NAME, wake=())
    events = play_to(listener, expect, [np.pad(samples, (sounds.MARGIN, 0))])
    return next((event for event in events if isinstance(event, Utterance)), NO_NAME)


def _given_and_said(name, others, given, said, listener):
    table = {other: (other,) for other in others} | {name: _taken(listener, given).spellings}
    listener.reset()
    return answers.outcome(listener, answers.Trial(said, _who(table), name))


def _written(name, given, listener):
    spellings = _taken(listener, given).spellings
    return "right" if spellings and sound_alike(spellings[0], name) else "nothing"


def _cut_out(given, listener):
    return "right" if len(_taken(listener, given).samples) else "nothing"


def _takes_no_seat(samples, listener):
    return "acted on" if _taken(listener, samples).spellings else "ignored"


def _owners_spotters():
    return RememberedSpotters(owners_models("background"))


SECTIONS = {  # Each has its spotters, its trials and its rules.
    "waking": (_owners_spotters, wake_trials, WAKE_RULES),
    "waking-in-a-game": (_owners_spotters, wake_trials_in_a_game, WAKE_RULES),
    "untrained": (RememberedSpotters, untrained_trials, UNTRAINED_RULES),
    "names": (RememberedSpotters, name_trials, NAME_RULES),
}
