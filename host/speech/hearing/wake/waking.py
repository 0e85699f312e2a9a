"""Finds a wake phrase, and follows it to its request.

A *call* is a stretch of sound that may be a wake phrase. If the phrase has a spotter, that proposes
the stretch and the recogniser confirms it. If not, the recogniser reads all the talk for it.
Either way, the call's clip is put before whatever is said next, so that a request is read with its
wake phrase, whether a pause or other talk surrounds it. A doubtful call gets no chime, but a clear
request can make up for it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from host.core.resemblance import resemblance
from host.speech.hearing.deciding.verdict import Verdict, judge
from host.speech.hearing.recognisers.grammar import ClipReading, Grammar
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples
from host.speech.hearing.recognisers.spellings import letters
from host.speech.hearing.sound.frames import Frame
from host.speech.hearing.sound.utterances import Moment, Segment
from host.speech.hearing.wake.proposals import Proposal, Proposer
from host.speech.hearing.wake.rules import WakeRules
from host.speech.hearing.wake.spotter import Spotters, is_built_in

FITTED_RECOGNISER = "moonshine"


@dataclass
class WakeCall:
    """Times are frame counts, and scores are in nats."""

    phrase: str
    first: int
    last: int
    peak_db: float
    strength: float  # From 0 up, the call is sure.
    certain: bool  # It counts even in mid-sentence.
    excused: float = 0.0  # Its request may fall this far short of the bar.
    spotted: bool = False
    reported: bool = False
    request: int | None = None  # When the talk that follows it began.
    looked: int = 0  # When that talk was last read...
    verdict: Verdict | None = None  # ...and what it was taken for.

    @property
    def sure(self) -> bool:
        return self.strength >= 0


class Waking:
    def __init__(self, recogniser: Recogniser, spotters: Spotters, rules: WakeRules) -> None:
        self._recogniser, self._spotters, self._rules = recogniser, spotters, rules
        self._stream = Proposer(spotters, rules)
        self._call: WakeCall | None = None
        self._searched = 0  # When the talk was last read for phrases that have no spotter.

    @property
    def just_called(self) -> bool:
        """Whether a wake phrase may have ended a moment ago, however doubtful."""
        recently = self._stream.now - self._rules.first_look_frames
        return self._call is not None and self._call.last >= recently

    @property
    def surely_called(self) -> bool:
        return self._call is not None and self._call.certain and self.just_called

    @property
    def call_ended(self) -> int:
        """When the latest wake phrase was over. It is 0 if no spotter has timed one."""
        call = self._call
        return call.last + self._rules.own_tail_frames if call and call.spotted else 0

    def forget(self) -> None:
        self._stream.erase()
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
        """Takes every frame, and gives a verdict to act on. It only keeps up while `busy`."""
        self._stream.record(frame)
        if busy:
            return None
        for found in self._find_calls(moment, segment, grammar):
            self._keep_if_better(found)
        if (call := self._call) is None:
            return None
        follows = segment is not None and self._follows(call, segment)
        if segment and follows and (verdict := self._hear_request(call, moment, segment, grammar)):
            return verdict
        # The recogniser finds a call sooner than a spotter does, before its sentence can go on.
        speaking = segment is not None and (follows or not call.spotted)
        return self._report(call, speaking=speaking and moment is not Moment.END)

    def _find_calls(
        self, moment: Moment | None, segment: Segment | None, grammar: Grammar
    ) -> Iterator[WakeCall]:
        if self._stream.due or moment in (Moment.PAUSE, Moment.END):
            yield from (self._confirm(each, grammar) for each in self._stream.scan(grammar.wake))
        untrained = tuple(phrase for phrase in grammar.wake if not self._spotters.get(phrase))
        if untrained and segment and self._is_worth_searching(moment, segment):
            yield from self._search(segment, grammar.woken_by(untrained))

    def _keep_if_better(self, call: WakeCall) -> None:
        kept, rules = self._call, self._rules
        if kept and call.last - kept.last <= rules.same_call_frames:
            call.reported = kept.reported
            if call.strength > kept.strength:
                self._call = call
        elif call.sure or (call.strength >= rules.faintest_call_nats and not (kept and kept.sure)):
            self._call = call

    # A phrase that has a spotter.

    def _confirm(self, proposal: Proposal, grammar: Grammar) -> WakeCall:
        rules, grammar = self._rules, grammar.woken_by((proposal.phrase,), spotted=True)
        call = self._weigh(proposal, grammar, rules.before_frames, rules.after_frames)
        if call.sure:
            return call
        wider = self._weigh(proposal, grammar, rules.wide_before_frames, rules.wide_after_frames)
        return max(call, wider, key=lambda each: each.strength)

    def _weigh(self, proposal: Proposal, grammar: Grammar, before: int, after: int) -> WakeCall:
        rules, (phrase, spotted, first, last) = self._rules, proposal
        clip = self._stream.audio(first - before, last + after)
        matches = self._recogniser.match(clip, grammar, amid_talk=True)
        recognised = max([rules.unrecognised_nats, *(m.score for m in matches if m.reading.wake)])
        if recognised < rules.misheard_nats and self._is_misheard(proposal, clip):
            recognised = rules.misheard_nats
        is_fitted = self._recogniser.name == FITTED_RECOGNISER
        recognised = min(recognised, 0.0 if is_fitted else rules.unfitted_nats)
        strength = rules.spotter_weight * spotted + rules.recogniser_weight * recognised
        strength += rules.bias_nats
        excused = min(-recognised, rules.most_excused_nats) if strength >= 0 else 0.0
        peak_db, certain = self._stream.peak_db(first, last), strength >= rules.certain_nats
        return WakeCall(phrase, first, last, peak_db, strength, certain, excused, spotted=True)

    def _is_misheard(self, proposal: Proposal, clip: Samples) -> bool:
        """The built-in phrases are left out, since so much talk begins with "excuse me"."""
        rules, phrase = self._rules, proposal.phrase
        distinct = len(letters(phrase)) >= rules.misheard_letters and not is_built_in(phrase)
        if not distinct or proposal.score < rules.misheard_spotter_nats:
            return False
        words, size = self._recogniser.transcribe(clip).split(), len(phrase.split())
        runs = (" ".join(words[at : at + size]) for at in range(len(words) - size + 1))
        return any(resemblance(run, phrase) >= rules.misheard_resemblance for run in runs)

    # A phrase that has none.

    def _is_worth_searching(self, moment: Moment | None, segment: Segment) -> bool:
        rules, waited = self._rules, self._stream.now - max(self._searched, segment.start)
        paused = moment is Moment.PAUSE and segment.run <= rules.window_frames
        return (
            (paused or moment is Moment.END or waited >= rules.rest_frames)
            and segment.last_voiced > self._searched
            and segment.run >= rules.shortest_phrase_frames
            and segment.prominence >= rules.least_prominence_db
        )

    def _search(self, segment: Segment, grammar: Grammar) -> Iterator[WakeCall]:
        """The recogniser gives no times, so a call takes in all of the talk that was read."""
        rules, self._searched = self._rules, self._stream.now
        first = segment.last - min(segment.run, rules.window_frames)
        clip = self._stream.audio(first - rules.before_frames, self._searched)
        if verdict := judge(self._recogniser.match(clip, grammar, amid_talk=True)):
            reading, last = verdict.reading, segment.last
            if reading.phrase:  # Leave the end of the request to follow the call.
                last = segment.last_voiced - rules.own_tail_frames - 1
            certain = verdict.sure and reading.unmistakable and not reading.phrase
            yield WakeCall(reading.wake, first, last, segment.peak, verdict.strength, certain)

    # What follows a call.

    def _follows(self, call: WakeCall, segment: Segment) -> bool:
        rules, start = self._rules, call.request or max(call.last, segment.start)
        return (
            segment.peak >= call.peak_db - rules.softer_db
            and segment.last_voiced > call.last + rules.own_tail_frames
            and segment.start <= call.last + rules.longest_gap_frames
            and self._stream.now <= start + rules.longest_request_frames
        )

    def _hear_request(
        self, call: WakeCall, moment: Moment | None, segment: Segment, grammar: Grammar
    ) -> Verdict | None:
        rules, now, held = self._rules, self._stream.now, call.verdict
        call.request = call.request or max(call.last, segment.start)
        pause_at = segment.last + rules.after_frames
        if call.looked >= pause_at:  # Nothing has been said since the last look.
            usable = held and (held.sure or (held.near and call.sure))
            return held if usable and moment is Moment.END else None
        overdue_at = max(
            call.request + rules.first_look_frames,
            call.looked + rules.next_look_frames,
        )
        if now < pause_at and not (call.sure and now >= overdue_at):
            return None
        call.looked = now
        verdict = call.verdict = self._read(call, call.request, grammar)
        if not (verdict and verdict.sure):
            # Talk that goes on after a request doesn't cancel it.
            return held if held and held.sure and held.reading.sentence else None
        twice = bool(held and held.sure and held.agrees_with(verdict)) or not rules.hear_twice
        over = now >= pause_at and not grammar.may_go_on(verdict.reading)
        return verdict if twice or over or moment is Moment.END else None

    def _read(self, call: WakeCall, request: int, grammar: Grammar) -> Verdict | None:
        """Reads the call and the talk since `request` as one clip, without the pause between."""
        rules, stream = self._rules, self._stream
        last = call.last + rules.after_frames
        resumed = max(last + 1, request - rules.before_frames)
        phrase = stream.audio(call.first - rules.before_frames, last)
        clip = np.concatenate([phrase, stream.audio(resumed, stream.now)])
        grammar = grammar.woken_by((call.phrase,), spotted=call.spotted and call.sure)
        matches = self._recogniser.match(clip, grammar, amid_talk=True)
        return judge((match for match in matches if match.reading.phrase), doubt=-call.excused)

    def _report(self, call: WakeCall, *, speaking: bool) -> Verdict | None:
        """Gives the wake phrase alone, once no request is on its way."""
        rules, age = self._rules, self._stream.now - call.last
        if age > rules.longest_gap_frames and not speaking:
            self._call = None
        promising = call.verdict is not None and call.verdict.sure
        waiting = speaking and (promising or age < rules.longest_hold_frames)
        if call.reported or not call.sure or waiting:
            return None
        next_word_db = self._stream.peak_db(
            call.last + rules.own_tail_frames,
            call.last + rules.next_word_frames,
        )
        if next_word_db > call.peak_db - rules.as_loud_db and not call.certain:
            return None
        call.reported = True
        return Verdict(ClipReading(call.phrase, spotted=True), call.strength, np.inf)
