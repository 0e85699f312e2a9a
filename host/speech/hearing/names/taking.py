"""Listens for a guest giving their name. It must be all that they say, with quiet on both sides."""

from typing import NamedTuple

import numpy as np

from host.core.names import is_first_name, name_in, sound_of
from host.core.resemblance import resemblance
from host.core.text import fold
from host.speech.hearing.deciding.verdict import doubt_from
from host.speech.hearing.names.writing import list_in, spellings_in
from host.speech.hearing.recognisers.guesses import guesses_of
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples
from host.speech.hearing.sound.frames import frames_in
from host.speech.hearing.sound.utterances import VOICE, Moment, Segment, UtteranceFinder


class Time:
    """In frames."""

    TURNS = range(frames_in(0.15), frames_in(5.0))  # Spelling a name takes a while.
    BARE_NAME = frames_in(1.3)
    PAUSE = frames_in(0.7)  # Any shorter, and it is between the words of one turn.
    PAUSE_AFTER_KNOWN = frames_in(0.55)  # A name on the list is not half of anything.
    CALM_BEFORE = frames_in(1.8)
    EDGE = frames_in(0.15)
    CUT_STEP = 2


class Clear:
    """What a turn needs before it is recognised."""

    MOST_DOUBT = 1.5
    LEAST_VOICE = 0.75
    SOFTER_DB = 8.0  # This far under a turn, a voice is someone else's.


class Trim:
    TRIES = 4
    LEAST_RESEMBLANCE = 0.75
    UNDERSTOOD = -2.5  # A guess this likely is what was said, so it was not a mumbled name.


class GivenName(NamedTuple):
    spellings: tuple[str, ...]  # There are none if it was too unclear to write.
    samples: Samples  # Of the name alone. Empty if it couldn't be cut from its sentence.
    others: tuple[str, ...] = ()  # The rest, if it was the first of a list.
    spelt: bool = False


class _Turn(NamedTuple):
    first: int
    last: int
    peak: float


NO_CLIP = np.zeros(0, np.float32)


class NameTaker:
    def __init__(self, recogniser: Recogniser, finder: UtteranceFinder) -> None:
        self._recogniser, self._finder = recogniser, finder
        self._turn: _Turn | None = None
        self._given: GivenName | None = None

    def forget(self) -> None:
        self._turn = None

    def push(self, moment: Moment | None, segment: Segment | None) -> GivenName | None:
        """Nothing, for a turn that was plainly other talk."""
        turn = self._turn
        if segment and not (turn and segment.peak < turn.peak - Clear.SOFTER_DB):
            if moment is Moment.END and _is_clear(segment):
                goes_on = turn and turn.peak > segment.peak - Clear.SOFTER_DB
                first = turn.first if turn and goes_on else segment.start
                turn = self._turn = _Turn(first, segment.last, segment.peak)
                # Reading it now hides that in the wait for more.
                self._given = self._read(turn) if turn.last - first + 1 in Time.TURNS else None
            return None
        known = self._given and any(map(is_first_name, self._given.spellings[:1]))
        pause = Time.PAUSE_AFTER_KNOWN if known else Time.PAUSE
        if turn is None or self._finder.now - turn.last < pause:
            return None
        self._turn = None
        return self._given

    def _read(self, turn: _Turn) -> GivenName | None:
        samples = self._finder.audio(turn.first - Time.EDGE, turn.last + Time.EDGE)
        guesses = guesses_of(self._recogniser, samples)
        if names := list_in(guesses):
            # A list can't be cut into clips, so it is taken only if every name can be written.
            known = all(map(is_first_name, names))
            return GivenName(names[:1], NO_CLIP, names[1:]) if known else GivenName((), NO_CLIP)
        brief = turn.last - turn.first <= Time.BARE_NAME
        if not (spellings := spellings_in(guesses)):
            understood = guesses and guesses[0].text and guesses[0].score > Trim.UNDERSTOOD
            return GivenName((), NO_CLIP) if brief and not understood else None
        said = next(guess.text for guess in guesses if name_in(guess.text))
        if sum(len(word) == 1 for word in fold(said).split()) >= len(spellings[0]):
            return GivenName(spellings, NO_CLIP, spelt=True)
        if fold(said) != fold(name_in(said) or ""):  # It was introduced.
            return GivenName(spellings, self._name_alone(turn, said, spellings))
        # Only a name on the list can be told from a scrap of slow talk.
        listed = all(map(is_first_name, spellings[0].split()))
        if listed or (brief and not self._follows_talk(turn)):
            return GivenName(spellings, samples if brief else NO_CLIP)
        return None

    def _follows_talk(self, turn: _Turn) -> bool:
        before = self._finder.frames(turn.first - Time.CALM_BEFORE, turn.first - Time.EDGE)
        return any(f.voice > VOICE and f.level > turn.peak - Clear.SOFTER_DB for f in before)

    def _name_alone(self, turn: _Turn, said: str, spellings: tuple[str, ...]) -> Samples:
        """Cuts near where the name should begin, and keeps the first cut that is only the name."""
        share = len(sound_of(spellings[0])) / len(sound_of(said))
        likeliest = turn.last - round(min(1.0, 1.2 * share) * (turn.last - turn.first))
        steps = sorted(range(-Trim.TRIES // 2, Trim.TRIES // 2), key=abs)
        for step in steps:
            around = likeliest + step * 2 * Time.CUT_STEP
            first = self._quietest(around - Time.CUT_STEP, around + Time.CUT_STEP)
            if turn.last - first not in range(Time.TURNS.start, Time.BARE_NAME):
                continue
            samples = self._finder.audio(first, turn.last + Time.EDGE)
            heard = self._recogniser.transcribe(np.pad(samples, (len(samples) // 4, 0)))
            alone = len(heard.split()) <= len(spellings[0].split())
            if alone and max(resemblance(heard, s) for s in spellings) >= Trim.LEAST_RESEMBLANCE:
                return samples
        return NO_CLIP

    def _quietest(self, first: int, last: int) -> int:
        levels = [frame.level for frame in self._finder.frames(first, last)]
        return last - int(np.argmin(levels[::-1])) if levels else last


def _is_clear(segment: Segment) -> bool:
    doubt = doubt_from(segment.prominence, segment.voice)
    return doubt <= Clear.MOST_DOUBT and segment.voice >= Clear.LEAST_VOICE
