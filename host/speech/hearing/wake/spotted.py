"""The search for wake phrases that have a spotter. It proposes, and the recogniser confirms.

A proposal that the two together believe is a call. Its clip is put before whatever is said next,
so that the request is read with its wake phrase, whether a pause or other talk surrounds it. A
doubtful call gets no chime, but a clear request can make up for it.
"""

from dataclasses import dataclass

import numpy as np

from host.core.resemblance import resemblance
from host.speech.hearing.deciding.verdict import Verdict, judge
from host.speech.hearing.recognisers.grammar import Grammar, Reading
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples
from host.speech.hearing.recognisers.spellings import letters
from host.speech.hearing.sound.frames import Frame, frames_in
from host.speech.hearing.sound.utterances import Moment, Segment
from host.speech.hearing.wake.proposals import Proposal, Proposer
from host.speech.hearing.wake.spotter import Spotters, is_built_in

FITTED_TO = "moonshine"
SOFTER_DB = 7.0  # This far under the wake phrase, what follows it is someone else.
AS_LOUD_DB = 4.0  # Within this, the same speaker has gone on.


class Weight:
    """A call's strength is its log-odds, from the spotter's score and the recogniser's."""

    SPOTTER = 0.3
    RECOGNISER = 0.45
    BIAS = 2.2
    UNRECOGNISED = -15.0  # The recogniser's score, if it gives none.
    UNFITTED = -9.0  # The most that counts from any other recogniser than these were fitted to.
    SURE_SPOTTER = 12.0  # A higher score says no more.


class Misheard:
    """A clear proposal that the recogniser writes as other words, such as "you glass".

    This is for an owner's phrase. Too much talk begins as "excuse me, host" does.
    """

    SPOTTER = 2.5
    LETTERS = 9  # Too much talk resembles any shorter phrase.
    RESEMBLANCE = 0.55
    SCORE = -6.5  # What it then counts as.


class Strength:
    """In nats."""

    FAINTEST_CALL = -2.0
    MID_SENTENCE = 2.5  # For a chime, when no request follows: "a host was late".
    DOUBT_PER_NAT = 2.0  # What a request must make up, for each nat that its call lacks.
    BEHIND_FREE = -6.0  # Any further behind the free transcript, a request is made of babble.
    MOST_EXCUSED = 3.0  # Of a sure call's own poor score, which is part of its request's.


class Clip:
    """What the recogniser is given, in frames."""

    BEFORE = frames_in(0.2)
    AFTER = frames_in(0.15)
    WIDE_BEFORE, WIDE_AFTER = frames_in(0.4), frames_in(0.25)  # For a second look.
    GAP = frames_in(0.4)  # Of a pause before the request. It may hide a first syllable.


class Time:
    """In frames, from the end of a wake phrase unless it says otherwise."""

    OWN_TAIL = frames_in(0.2)  # A voice this soon is still the wake phrase.
    NEXT_WORD = frames_in(0.6)  # A sentence that goes on has been loud again by now.
    FIRST_LOOK = frames_in(0.9)  # In unbroken talk, from the start of the request...
    RECHECK = frames_in(0.45)  # ...and from each look to the next.
    LONGEST_HOLD = frames_in(1.7)  # The chime waits this long for a request in the same breath.
    LONGEST_GAP = frames_in(2.6)
    LONGEST_REQUEST = frames_in(4.0)  # From its start.
    SAME_CALL = frames_in(0.7)


@dataclass
class Call:
    proposal: Proposal
    recognised: float  # The recogniser's score for the wake phrase.
    reported: bool = False
    request: int | None = None  # The frame at which what follows it began.
    looked: int = 0
    verdict: Verdict | None = None  # On the request, at the last look.

    @property
    def strength(self) -> float:
        spotted = min(self.proposal.score, Weight.SURE_SPOTTER)
        return Weight.SPOTTER * spotted + Weight.RECOGNISER * self.recognised + Weight.BIAS

    @property
    def sure(self) -> bool:
        return self.strength >= 0

    @property
    def doubt(self) -> float:
        if self.sure:
            return max(self.recognised, -Strength.MOST_EXCUSED)
        return -self.strength * Strength.DOUBT_PER_NAT


class SpottedSearch:
    def __init__(self, recogniser: Recogniser, spotters: Spotters) -> None:
        self._recogniser, self._spotters = recogniser, spotters
        self._stream = Proposer()
        self._call: Call | None = None

    @property
    def just_called(self) -> bool:
        call = self._call
        return call is not None and self._stream.now - call.proposal.last <= Time.FIRST_LOOK

    @property
    def surely_called(self) -> bool:
        call = self._call
        return call is not None and self.just_called and call.strength >= Strength.MID_SENTENCE

    def forget(self) -> None:
        self._stream.forget()
        self._call = None

    def push(
        self,
        frame: Frame,
        moment: Moment | None,
        segment: Segment | None,
        grammar: Grammar,
        *,
        busy: bool,
    ) -> Verdict | None:
        self._stream.push(frame)
        if busy:
            return None
        if self._stream.due or moment in (Moment.PAUSE, Moment.END):
            spotters = {p: spotter for p in grammar.wake if (spotter := self._spotters.get(p))}
            for proposal in self._stream.scan(spotters):
                self._confirm(proposal, grammar)
        call = self._call
        if call is None:
            return None
        speaking = segment if segment and self._follows(call, segment) else None
        if speaking and (verdict := self._hear_request(call, moment, speaking, grammar)):
            return verdict
        return self._report(call, speaking=bool(speaking) and moment is not Moment.END)

    def _confirm(self, proposal: Proposal, grammar: Grammar) -> None:
        call, last = self._scored(proposal, grammar, Clip.BEFORE, Clip.AFTER), self._call
        if not call.sure:  # Amid talk, much depends on where the clip is cut.
            wider = self._scored(proposal, grammar, Clip.WIDE_BEFORE, Clip.WIDE_AFTER)
            call = max(call, wider, key=lambda each: each.strength)
        if last and proposal.last - last.proposal.last <= Time.SAME_CALL:
            call.reported = last.reported
            if call.strength > last.strength:
                self._call = call
        elif call.sure or (call.strength >= Strength.FAINTEST_CALL and not (last and last.sure)):
            self._call = call

    def _scored(self, proposal: Proposal, grammar: Grammar, before: int, after: int) -> Call:
        clip = self._stream.audio(proposal.first - before, proposal.last + after)
        grammar = grammar.woken_by((proposal.phrase,), spotted=True)
        matches = self._recogniser.match(clip, grammar, amid_talk=True)
        scores = [match.score for match in matches if match.reading.wake]
        if max(scores, default=-np.inf) < Misheard.SCORE and self._is_misheard(proposal, clip):
            scores = [Misheard.SCORE]
        ceiling = 0.0 if self._recogniser.name == FITTED_TO else Weight.UNFITTED
        return Call(proposal, min(ceiling, max([Weight.UNRECOGNISED, *scores])))

    def _is_misheard(self, proposal: Proposal, clip: Samples) -> bool:
        distinct = len(letters(proposal.phrase)) >= Misheard.LETTERS
        if proposal.score < Misheard.SPOTTER or not distinct or is_built_in(proposal.phrase):
            return False
        words, size = self._recogniser.transcribe(clip).split(), len(proposal.phrase.split())
        runs = (" ".join(words[at : at + size]) for at in range(len(words) - size + 1))
        return any(resemblance(run, proposal.phrase) >= Misheard.RESEMBLANCE for run in runs)

    def _follows(self, call: Call, segment: Segment) -> bool:
        end = call.proposal.last
        if segment.peak < call.proposal.peak - SOFTER_DB:
            return False
        if segment.last_voiced <= end + Time.OWN_TAIL or segment.start > end + Time.LONGEST_GAP:
            return False
        return self._stream.now - (call.request or max(end, segment.start)) <= Time.LONGEST_REQUEST

    def _hear_request(
        self, call: Call, moment: Moment | None, segment: Segment, grammar: Grammar
    ) -> Verdict | None:
        now, held = self._stream.now, call.verdict
        if call.request is None:
            call.request = max(call.proposal.last, segment.start)
        paused = now - segment.last >= Clip.AFTER
        overdue = now >= max(call.request + Time.FIRST_LOOK, call.looked + Time.RECHECK)
        if call.looked > segment.last + Clip.AFTER - 1:  # Nothing has been said since.
            usable = held and (held.sure or (held.near and call.sure))
            return held if usable and moment is Moment.END else None
        if not (paused or (overdue and call.sure)):
            return None
        call.looked = now
        verdict = call.verdict = self._read(call, call.request, grammar)
        if not (verdict and verdict.sure):
            # Talk that goes on after a request doesn't cancel it.
            return held if held and held.sure and held.reading.sentence else None
        # Cut off in mid-word, "how long" is a very good "help". So it must be heard twice.
        twice = bool(held and held.sure and held.agrees_with(verdict))
        over = paused and not grammar.may_go_on(verdict.reading)
        return verdict if twice or over or moment is Moment.END else None

    def _read(self, call: Call, request: int, grammar: Grammar) -> Verdict | None:
        first, last = call.proposal.first - Clip.BEFORE, call.proposal.last + Clip.AFTER
        rest = max(last + 1, request - Clip.GAP), self._stream.now
        clip = np.concatenate([self._stream.audio(first, last), self._stream.audio(*rest)])
        grammar = grammar.woken_by((call.proposal.phrase,), spotted=call.sure)
        matches = self._recogniser.match(clip, grammar, amid_talk=True)
        least = Strength.BEHIND_FREE + min(0.0, call.doubt)
        requests = (m for m in matches if m.reading.phrase and m.score - m.free >= least)
        return judge(requests, call.doubt)

    def _report(self, call: Call, *, speaking: bool) -> Verdict | None:
        """The wake phrase alone, once no request is on its way."""
        age = self._stream.now - call.proposal.last
        promising = call.verdict is not None and call.verdict.sure
        if age > Time.LONGEST_GAP and not speaking:
            self._call = None
        if call.reported or not call.sure or (speaking and (promising or age < Time.LONGEST_HOLD)):
            return None
        end = call.proposal.last
        next_word = self._stream.peak(end + Time.OWN_TAIL, end + Time.NEXT_WORD)
        if next_word > call.proposal.peak - AS_LOUD_DB and call.strength < Strength.MID_SENTENCE:
            return None
        call.reported = True
        return Verdict(Reading(call.proposal.phrase, spotted=True), call.strength, np.inf)
