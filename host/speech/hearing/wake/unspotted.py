"""The search for wake phrases that have no spotter: the recogniser reads all the talk for them.

Once something like a long one has been heard, that clip is kept and put before what is said next.
So a clear request makes up for a "host" that the noise half hid.
"""

from typing import NamedTuple

import numpy as np

from host.speech.hearing.deciding.verdict import Verdict, doubt_from, judge
from host.speech.hearing.recognisers.grammar import Grammar
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples
from host.speech.hearing.sound.frames import FRAME, frames_in
from host.speech.hearing.sound.utterances import VOICE, Moment, Segment, Span, UtteranceFinder


class Time:
    """In frames."""

    SHORTEST_WAKE = frames_in(0.35)
    ONE_BREATH = frames_in(1.0)  # No longer than this, it can't hold both talk and a wake phrase.
    WINDOW = frames_in(2.8)
    LONGEST_CLIP = frames_in(3.5)
    LONGEST_GAP = frames_in(2.6)  # Between a wake phrase and the request that is joined to it.
    KEPT_GAP = frames_in(0.45)  # Of that gap. It may hide the request's first syllable.
    RECHECK = frames_in(0.5)
    REST = frames_in(1.7)  # Searching long talk is what costs CPU, so it rests in between.


class Strength:
    """In nats."""

    FAINTEST_KEPT = -7.0
    CLEARER = 1.0  # A kept clip gives way to one that is this much better.
    HOPELESS_DOUBT = 3.0
    SECOND_LOOK = -2.0  # From here up, the tail of a word may yet settle it.


class _Kept(NamedTuple):
    """A clip that may hold an unmistakable wake phrase."""

    samples: Samples
    end: int
    strength: float


class UnspottedSearch:
    def __init__(self, recogniser: Recogniser, finder: UtteranceFinder) -> None:
        self._recogniser, self._finder = recogniser, finder
        self._kept: _Kept | None = None
        self._verdict: Verdict | None = None  # On the segment so far.
        self._firm = False  # That verdict came at a pause, or twice running.
        self._searched = 0

    def forget(self) -> None:
        self._kept = None

    def push(
        self,
        moment: Moment | None,
        segment: Segment | None,
        grammar: Grammar,
        *,
        awake: bool,
        busy: bool,
    ) -> Verdict | None:
        if moment is Moment.ONSET:
            self._verdict = None
        if moment in (None, Moment.ONSET) or segment is None or busy:
            return None
        if moment is Moment.END:
            return self._conclude(segment, grammar, awake) if segment.voice > VOICE else None
        held = self._verdict if self._verdict and self._verdict.sure else None
        if not held and segment.run > Time.WINDOW and self._finder.now < self._searched + Time.REST:
            segment.due = self._searched + Time.REST
            return None
        verdict = self._verdict = self._search(segment, grammar, awake)
        if not (verdict and verdict.sure):
            # Talk that went on after a wake phrase and its request does not cancel them.
            return held if held and held.reading.unmistakable and self._firm else None
        # Cut off in mid-word, "how long" is a very good "help", and "José" a very good "host".
        self._firm = moment is Moment.PAUSE or bool(held and held.agrees_with(verdict))
        if moment is Moment.OVERDUE:
            segment.due = self._finder.now + Time.RECHECK
        return verdict if self._firm and not grammar.may_go_on(verdict.reading) else None

    def _conclude(self, segment: Segment, grammar: Grammar, awake: bool) -> Verdict | None:
        verdict = self._verdict
        unsettled = verdict and not verdict.sure and verdict.strength > Strength.SECOND_LOOK
        if unsettled or self._searched <= segment.last_voiced:
            verdict = self._search(segment, grammar, awake)
        return verdict if verdict and (verdict.sure or verdict.near) else None

    def _search(self, segment: Segment, grammar: Grammar, awake: bool) -> Verdict | None:
        if doubt_from(segment.prominence, segment.voice) > Strength.HOPELESS_DOUBT:
            return None
        now = self._searched = self._finder.now
        kept = self._kept_before(segment)
        if kept:
            rest = self._finder.audio(max(kept.end + 1, segment.start - Time.KEPT_GAP), now)
            samples = np.concatenate([kept.samples, rest])
        elif segment.run >= Time.SHORTEST_WAKE:
            start = segment.last - min(segment.run, Time.WINDOW) - Span.LEAD_IN
            samples = self._finder.audio(start, now)
        else:
            return None
        amid_talk = bool(kept) or segment.run > Time.ONE_BREATH
        verdict = judge(self._recogniser.match(samples, grammar, amid_talk=amid_talk))
        if verdict is None:
            return None
        alone = not verdict.reading.phrase
        if kept and alone and awake:  # It has had its chime.
            return None
        least = kept.strength + Strength.CLEARER if kept else Strength.FAINTEST_KEPT
        if verdict.reading.unmistakable and verdict.strength > least and (alone or not kept):
            self._kept = _Kept(samples[-Time.LONGEST_CLIP * FRAME :], now, verdict.strength)
        return verdict

    def _kept_before(self, segment: Segment) -> _Kept | None:
        """The kept wake phrase, if this segment may be the rest of it."""
        kept = self._kept
        if kept is None or segment.start - kept.end > Time.LONGEST_GAP:
            return None
        return kept if segment.last - max(segment.start, kept.end) <= Time.WINDOW else None
