"""Turns a stream of samples into answers, controls and names. Time is the count of samples.

An answer must be a whole utterance. A wake phrase may be anywhere in a run of talk.
"""

from dataclasses import dataclass

from host.core.sound import Expect, Heard, Room, Woke
from host.speech.hearing.frames import FRAME, Framer, frames_in
from host.speech.hearing.grammar import grammar_for, grammar_of
from host.speech.hearing.recogniser import Recogniser, Samples
from host.speech.hearing.room import RoomWatcher
from host.speech.hearing.utterances import VOICE, Glance, Moment, Segment, Span, UtteranceFinder
from host.speech.hearing.verdict import Verdict, doubt_from, judge
from host.speech.hearing.wake import ONE_BREATH, WINDOW, WakeSearch


class Answer:
    """The timing of an answer, in frames."""

    SHORTEST = frames_in(0.2)  # Noise can hide all of a word but its vowel.
    LONGEST = frames_in(2.4)
    TAIL = frames_in(0.13)  # A word that sank into softer talk is cut this long after its peak.
    BLIP = frames_in(0.13)  # So brief a peak may be the "ex" of "excuse me".
    REPEAT = frames_in(0.4)  # The second half of "same, same" must not answer the next question.


class Doubt:
    """What counts against a score, in nats."""

    EARLY = 1.0
    BLIP = 1.5
    HOPELESS = 3.0
    SECOND_LOOK = -2.0  # From this strength up, the tail of a word may yet settle it.
    AWAKE = -2.5  # What follows a wake phrase is very likely meant for the host.


class Waking:
    """The timing around a wake phrase, in frames."""

    RECHECK = frames_in(0.5)
    REST = frames_in(1.7)  # Searching long talk is what costs CPU, so it rests in between.
    GRACE = frames_in(0.35)  # A chime any sooner would land on the control that follows.
    AWAKE = frames_in(5.5)


class Name:
    """What is taken for someone's name. No recogniser vouches for one, so it must be clear."""

    FRAMES = range(frames_in(0.15), frames_in(3.0))
    EDGE_FRAMES = frames_in(0.15)
    MOST_DOUBT = 0.7
    LEAST_VOICE = 0.83


@dataclass(frozen=True, eq=False)
class Utterance:
    """Something short that was none of the phrases, while a name was expected."""

    token: int
    samples: Samples


Event = Heard | Woke | Room | Utterance


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self.name = recogniser.name
        self._recogniser = recogniser
        self._framer = Framer()
        self._finder = UtteranceFinder()
        self._wake = WakeSearch(recogniser, self._finder)
        self._watcher = RoomWatcher()
        self._expect = self._asked = Expect(0, {}, {}, ())
        self._grammar = grammar_for({}, {}, ())
        self._verdict: Verdict | None = None  # On the utterance so far.
        self._firm = False  # That verdict came at a pause, or twice running.
        self._taken: tuple[str, int] | None = None  # The last meaning acted on, and when.
        self._repeating: str | None = None
        self._searched = 0
        self._awake = False  # When the utterance began.
        self._awake_until = 0
        self._chime_at: int | None = None

    @property
    def patience(self) -> int:
        """How many more samples may be batched without delaying the decision at a pause."""
        return self._finder.patience * FRAME - self._framer.waiting

    def expect(self, expect: Expect) -> None:
        """Say what counts from the next utterance on."""
        self._expect = expect

    def feed(self, samples: Samples) -> list[Event]:
        """Take any amount of mono audio at 16 kHz."""
        events: list[Event | None] = []
        for frame in self._framer.split(samples):
            events.append(self._watcher.push(frame))
            moment = self._finder.push(frame)
            if moment and self._finder.segment:
                events.append(self._consider(moment, self._finder.segment))
            events.append(self._chime())
        return [event for event in events if event is not None]

    def reset(self) -> None:
        """There was a gap in the audio: drop the utterance in progress."""
        self._taken = None
        self._framer.reset()
        self._wake.forget()
        self._finder.forget()

    def _consider(self, moment: Moment, segment: Segment) -> Event | None:
        if moment is Moment.ONSET:
            self._begin()
            return None
        if moment is Moment.END:
            return self._conclude(segment) if segment.voice > VOICE else None
        if moment is Moment.EARLY:
            verdict = self._recognise(segment, moment)
            # "Mixed", before "company" has begun, is a very good "next".
            return self._settle(verdict) if verdict and verdict.is_answer else None
        return self._look(segment, moment)

    def _look(self, segment: Segment, moment: Moment) -> Heard | None:
        held = self._verdict if self._verdict and self._verdict.sure else None
        if not held and segment.run > WINDOW and self._finder.now < self._searched + Waking.REST:
            segment.due = self._searched + Waking.REST
            return None
        verdict = self._verdict = self._recognise(segment, moment)
        if not (verdict and verdict.sure):
            # Talk that went on after a wake phrase and its control does not cancel them.
            buried = held and held.reading.unmistakable and self._firm
            return self._act(held) if held and buried else None
        # Cut off in mid-word, "how long" is a very good "help", and "José" a very good "host".
        self._firm = moment is Moment.PAUSE or bool(held and held.agrees_with(verdict))
        if moment is Moment.OVERDUE:
            segment.due = self._finder.now + Waking.RECHECK
        return self._settle(verdict) if self._firm else None

    def _begin(self) -> None:
        expect = self._asked = self._expect
        self._awake = self._finder.now < self._awake_until
        self._grammar, self._verdict = grammar_of(expect, awake=self._awake), None
        meaning, when = self._taken or (None, 0)
        self._repeating = meaning if self._finder.now - when <= Answer.REPEAT else None

    def _settle(self, verdict: Verdict) -> Heard | None:
        if verdict.sure and not self._grammar.may_go_on(verdict.reading):
            return self._act(verdict)
        return None

    def _conclude(self, segment: Segment) -> Event | None:
        verdict = self._verdict
        unsettled = verdict and not verdict.sure and verdict.strength > Doubt.SECOND_LOOK
        if unsettled or self._searched <= segment.last_voiced:
            verdict = self._recognise(segment, Moment.END)
        if verdict and verdict.sure:
            return self._act(verdict)
        if self._asked.record:
            return self._name(segment)
        return self._act(verdict) if verdict and verdict.near else None

    def _recognise(self, segment: Segment, moment: Moment) -> Verdict | None:
        doubt = doubt_from(segment.prominence, segment.voice)
        if doubt > Doubt.HOPELESS:
            return None
        grammar, now = self._grammar, self._finder.now
        start = min(segment.start, segment.last - Answer.SHORTEST) - Span.LEAD_IN
        if moment is Moment.EARLY:
            if not grammar.takes_answers:
                return None
            samples = self._finder.audio(
                start, segment.last_loud + Answer.TAIL if segment.glance is Glance.SUNK else now
            )
            matches = self._recogniser.match(samples, grammar, amid_talk=False)
            doubt += Doubt.EARLY + Doubt.BLIP * (segment.last_loud - segment.start < Answer.BLIP)
            return judge(matches, doubt)
        self._searched = now
        doubt += Doubt.AWAKE * self._awake
        verdict = None
        if (
            grammar.takes_answers
            and segment.length <= Answer.LONGEST
            and moment is not Moment.OVERDUE
        ):
            alone = segment.run == segment.length and not self._wake.call_before(segment)
            amid_talk = alone and segment.length > ONE_BREATH  # Otherwise the search below does it.
            samples = self._finder.audio(start, now)
            verdict = judge(self._recogniser.match(samples, grammar, amid_talk=amid_talk), doubt)
            if alone or (verdict and verdict.near):
                return verdict
        return self._wake.search(segment, grammar, awake=self._awake) or verdict

    def _act(self, verdict: Verdict) -> Heard | None:
        self._finder.forget()
        reading, now = verdict.reading, self._finder.now
        if not reading.phrase:
            self._awake_until, self._chime_at = now + Waking.AWAKE, now + Waking.GRACE
            return None
        self._chime_at = None
        self._wake.forget()
        if verdict.sure:
            self._awake_until, self._taken = 0, (reading.meaning, now)
        if reading.meaning == self._repeating:
            return None
        return Heard(self._asked.token, reading.meaning, reading.phrase, verdict.sure)

    def _chime(self) -> Woke | None:
        """Own up to a wake phrase, unless the control seems to be on its way."""
        if self._chime_at is None:
            return None
        overdue = self._finder.now - self._chime_at
        if overdue < (Answer.LONGEST if self._finder.segment else 0):
            return None
        self._awake_until, self._chime_at = self._finder.now + Waking.AWAKE, None
        return Woke(self._asked.token)

    def _name(self, segment: Segment) -> Utterance | None:
        doubt = doubt_from(segment.prominence, segment.voice)
        if (
            segment.length not in Name.FRAMES
            or doubt > Name.MOST_DOUBT
            or segment.voice < Name.LEAST_VOICE
        ):
            return None
        samples = self._finder.audio(
            segment.start - Name.EDGE_FRAMES, segment.last + Name.EDGE_FRAMES
        )
        return Utterance(self._asked.token, samples)
