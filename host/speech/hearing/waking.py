"""Decides when to search the talk for a wake phrase, and when what was found is firm."""

from host.speech.hearing.frames import Frame, frames_in
from host.speech.hearing.grammar import Grammar
from host.speech.hearing.recogniser import Recogniser
from host.speech.hearing.utterances import VOICE, Moment, Segment, UtteranceFinder
from host.speech.hearing.verdict import Verdict, doubt_from
from host.speech.hearing.wake import WINDOW, WakeSearch

RECHECK = frames_in(0.5)
REST = frames_in(1.7)  # Searching long talk is what costs CPU, so it rests in between.
HOPELESS_DOUBT = 3.0
SECOND_LOOK = -2.0  # From this strength up, the tail of a word may yet settle it.


class Waking:
    def __init__(self, recogniser: Recogniser, finder: UtteranceFinder) -> None:
        self._finder = finder
        self._search = WakeSearch(recogniser, finder)
        self._verdict: Verdict | None = None  # On the segment so far.
        self._firm = False  # That verdict came at a pause, or twice running.
        self._searched = 0

    def forget(self) -> None:
        self._search.forget()

    def push(
        self,
        frame: Frame,
        moment: Moment | None,
        segment: Segment | None,
        grammar: Grammar,
        *,
        awake: bool,
        busy: bool,
    ) -> Verdict | None:
        """A verdict to act on. While `busy`, an answer is about to be taken."""
        if moment is Moment.ONSET:
            self._verdict = None
        if moment in (None, Moment.ONSET) or segment is None or busy:
            return None
        if moment is Moment.END:
            return self._conclude(segment, grammar, awake) if segment.voice > VOICE else None
        held = self._verdict if self._verdict and self._verdict.sure else None
        if not held and segment.run > WINDOW and self._finder.now < self._searched + REST:
            segment.due = self._searched + REST
            return None
        verdict = self._verdict = self._recognise(segment, grammar, awake)
        if not (verdict and verdict.sure):
            # Talk that went on after a wake phrase and its control does not cancel them.
            return held if held and held.reading.unmistakable and self._firm else None
        # Cut off in mid-word, "how long" is a very good "help", and "José" a very good "host".
        self._firm = moment is Moment.PAUSE or bool(held and held.agrees_with(verdict))
        if moment is Moment.OVERDUE:
            segment.due = self._finder.now + RECHECK
        return verdict if self._firm and not grammar.may_go_on(verdict.reading) else None

    def _conclude(self, segment: Segment, grammar: Grammar, awake: bool) -> Verdict | None:
        verdict = self._verdict
        unsettled = verdict and not verdict.sure and verdict.strength > SECOND_LOOK
        if unsettled or self._searched <= segment.last_voiced:
            verdict = self._recognise(segment, grammar, awake)
        return verdict if verdict and (verdict.sure or verdict.near) else None

    def _recognise(self, segment: Segment, grammar: Grammar, awake: bool) -> Verdict | None:
        if doubt_from(segment.prominence, segment.voice) > HOPELESS_DOUBT:
            return None
        self._searched = self._finder.now
        return self._search.search(segment, grammar, awake=awake)
