"""Turns a stream of samples into answers, controls and names. Time is the count of samples."""

from dataclasses import dataclass

from host.core.sound import Expect, Heard, Room, Woke
from host.speech.hearing.frames import FRAME, Framer, frames_in
from host.speech.hearing.grammar import Grammar, grammar_for
from host.speech.hearing.recogniser import Recogniser, Samples
from host.speech.hearing.room import RoomWatcher
from host.speech.hearing.utterances import Moment, Speech, UtteranceFinder
from host.speech.hearing.verdict import Verdict, judge

LEAD_IN = frames_in(0.3)
ONE_BREATH = frames_in(1.0)  # No longer than this, it can't hold both talk and a wake phrase.
LONGEST_ANSWER = frames_in(3.0)
AWAKE = frames_in(5.0)
NAME_LENGTHS = range(frames_in(0.15), frames_in(3.0))
NAME_EDGE = frames_in(0.15)
NAME_PROMINENCE_DB = 10.0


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
        self._watcher = RoomWatcher()
        self._expect = self._asked = Expect(0, {}, {}, ())
        self._grammar = grammar_for({}, {}, ())
        self._verdict: Verdict | None = None
        self._awake_until = 0

    def expect(self, expect: Expect) -> None:
        """Say what counts from the next utterance on."""
        self._expect = expect

    def feed(self, samples: Samples) -> list[Event]:
        """Take any amount of mono audio at 16 kHz."""
        events: list[Event | None] = []
        for frame in self._framer.split(samples):
            events.append(self._watcher.push(frame))
            moment = self._finder.push(frame)
            if moment and self._finder.speech:
                events.append(self._consider(moment, self._finder.speech))
        return [event for event in events if event is not None]

    def reset(self) -> None:
        """There was a gap in the audio: drop the utterance in progress."""
        self._framer.reset()
        self._finder.forget_audio()

    def _consider(self, moment: Moment, speech: Speech) -> Event | None:
        if moment is Moment.ONSET:
            self._asked, self._verdict = self._expect, None
            self._grammar = self._grammar_now()
            return None
        if moment is Moment.END:
            return self._conclude(speech) if speech.voiced else None
        verdict = self._verdict = self._recognise(speech, whole=moment is Moment.PAUSE)
        if verdict and verdict.sure and not self._grammar.may_go_on(verdict.reading):
            return self._act(verdict)
        return None

    def _conclude(self, speech: Speech) -> Event | None:
        verdict = self._verdict
        if verdict and not verdict.sure:
            verdict = self._recognise(speech, whole=True)
        if verdict and verdict.sure:
            return self._act(verdict)
        if self._asked.record:
            return self._name(speech)
        return self._act(verdict) if verdict and verdict.near else None

    def _grammar_now(self) -> Grammar:
        expect = self._expect
        awake = self._finder.now < self._awake_until
        bare = {**expect.woken, **expect.bare} if awake else expect.bare
        return grammar_for(bare, expect.woken, expect.wake)

    def _recognise(self, speech: Speech, *, whole: bool) -> Verdict | None:
        grammar = self._grammar
        if not (grammar.bare or grammar.wake):
            return None
        start = max(speech.start - LEAD_IN, speech.last - LONGEST_ANSWER)
        if not whole or start > speech.start:
            grammar = grammar_for({}, grammar.woken, grammar.wake)
        samples = self._finder.audio_from(start)
        amid_talk = speech.length > ONE_BREATH
        return judge(self._recogniser.match(samples, grammar, amid_talk=amid_talk))

    def _act(self, verdict: Verdict) -> Heard | Woke:
        self._finder.forget_audio()
        reading = verdict.reading
        if not reading.phrase:
            self._awake_until = self._finder.now + AWAKE
            return Woke(self._asked.token)
        if verdict.sure:
            self._awake_until = 0
        return Heard(self._asked.token, reading.meaning, reading.phrase, verdict.sure)

    def _name(self, speech: Speech) -> Utterance | None:
        if speech.length not in NAME_LENGTHS or speech.prominence < NAME_PROMINENCE_DB:
            return None
        samples = self._finder.audio_from(speech.start - NAME_EDGE)
        spare = self._finder.now - speech.last - NAME_EDGE
        return Utterance(self._asked.token, samples[: len(samples) - spare * FRAME])
