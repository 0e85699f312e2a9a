"""Turns a stream of samples into answers, controls and names. Time is the count of samples.

An answer must be a whole utterance. A wake phrase may be anywhere in a run of talk.
"""

from dataclasses import dataclass

from host.core.sound import Expect, Heard, Room, Woke
from host.speech.hearing.frames import FRAME, Framer, frames_in
from host.speech.hearing.grammar import grammar_for
from host.speech.hearing.recogniser import Recogniser, Samples
from host.speech.hearing.room import RoomWatcher
from host.speech.hearing.utterances import LEAD_IN, VOICE, Moment, Speech, UtteranceFinder
from host.speech.hearing.verdict import Verdict, doubt_from, judge
from host.speech.hearing.wake import ONE_BREATH, WINDOW, WakeSearch

SHORTEST_WORD = frames_in(0.2)  # Noise can hide all of a word but its vowel.
LONGEST_ANSWER = frames_in(2.4)
EARLY_TAIL = frames_in(0.13)
EARLY_DOUBT = 1.0
BLIP, BLIP_DOUBT = frames_in(0.13), 1.5  # So brief a peak may be the "ex" of "excuse me".
HOPELESS_DOUBT = 3.0
REPEAT = frames_in(0.4)  # The second half of "same, same" must not answer the next question.
SECOND_LOOK = -2.0  # From this strength up, the tail of a word may yet settle it.

RECHECK = frames_in(0.5)
REST = frames_in(1.7)  # Between searches of long talk, which are what costs CPU.
GRACE = frames_in(0.35)  # A chime any sooner would land on the control that follows.
AWAKE = frames_in(5.5)
AWAKE_TRUST = 2.5  # What follows a wake phrase is very likely meant for the host.

NAME_LENGTHS = range(frames_in(0.15), frames_in(3.0))
NAME_EDGE = frames_in(0.15)
NAME_DOUBT, NAME_VOICE = 0.7, 0.83  # No recogniser vouches for a name, so it must be a clear voice.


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
            if moment and self._finder.speech:
                events.append(self._consider(moment, self._finder.speech))
            events.append(self._chime())
        return [event for event in events if event is not None]

    def reset(self) -> None:
        """There was a gap in the audio: drop the utterance in progress."""
        self._taken = None
        self._framer.reset()
        self._wake.forget()
        self._finder.forget()

    def _consider(self, moment: Moment, speech: Speech) -> Event | None:
        if moment is Moment.ONSET:
            self._begin()
            return None
        if moment is Moment.END:
            return self._conclude(speech) if speech.voice > VOICE else None
        if moment is Moment.EARLY:
            verdict = self._recognise(speech, moment)
            # "Mixed", before "company" has begun, is a very good "next".
            return self._settle(verdict) if verdict and verdict.is_answer else None
        return self._look(speech, moment)

    def _look(self, speech: Speech, moment: Moment) -> Heard | None:
        held = self._verdict if self._verdict and self._verdict.sure else None
        if not held and speech.run > WINDOW and self._finder.now < self._searched + REST:
            speech.due = self._searched + REST
            return None
        verdict = self._verdict = self._recognise(speech, moment)
        if not (verdict and verdict.sure):
            buried = held and held.reading.unmistakable and self._firm  # By the talk that went on.
            return self._act(held) if held and buried else None
        # Cut off in mid-word, "how long" is a very good "help", and "José" a very good "host".
        self._firm = moment is Moment.PAUSE or bool(held and held.agrees_with(verdict))
        if moment is Moment.OVERDUE:
            speech.due = self._finder.now + RECHECK
        return self._settle(verdict) if self._firm else None

    def _begin(self) -> None:
        expect = self._asked = self._expect
        self._awake = self._finder.now < self._awake_until
        bare = {**expect.woken, **expect.bare} if self._awake else expect.bare
        self._grammar, self._verdict = grammar_for(bare, expect.woken, expect.wake), None
        meaning, when = self._taken or (None, 0)
        self._repeating = meaning if self._finder.now - when <= REPEAT else None

    def _settle(self, verdict: Verdict) -> Heard | None:
        if verdict.sure and not self._grammar.may_go_on(verdict.reading):
            return self._act(verdict)
        return None

    def _conclude(self, speech: Speech) -> Event | None:
        verdict = self._verdict
        unsettled = verdict and not verdict.sure and verdict.strength > SECOND_LOOK
        if unsettled or self._searched <= speech.last_voiced:
            verdict = self._recognise(speech, Moment.END)
        if verdict and verdict.sure:
            return self._act(verdict)
        if self._asked.record:
            return self._name(speech)
        return self._act(verdict) if verdict and verdict.near else None

    def _recognise(self, speech: Speech, moment: Moment) -> Verdict | None:
        doubt = doubt_from(speech.prominence, speech.voice)
        if doubt > HOPELESS_DOUBT:
            return None
        grammar, now = self._grammar, self._finder.now
        start = min(speech.start, speech.last - SHORTEST_WORD) - LEAD_IN
        if moment is Moment.EARLY:
            if not grammar.bare:
                return None
            samples = self._finder.audio(
                start, speech.last_loud + EARLY_TAIL if speech.sunk else now
            )
            matches = self._recogniser.match(samples, grammar, amid_talk=False)
            doubt += EARLY_DOUBT + BLIP_DOUBT * (speech.last_loud - speech.start < BLIP)
            return judge(matches, doubt)
        self._searched = now
        doubt -= AWAKE_TRUST * self._awake
        verdict = None
        if grammar.bare and speech.length <= LONGEST_ANSWER and moment is not Moment.OVERDUE:
            alone = speech.run == speech.length and not self._wake.call_before(speech)
            amid_talk = alone and speech.length > ONE_BREATH  # Otherwise the search below does it.
            samples = self._finder.audio(start, now)
            verdict = judge(self._recogniser.match(samples, grammar, amid_talk=amid_talk), doubt)
            if alone or (verdict and verdict.near):
                return verdict
        return self._wake.search(speech, grammar, awake=self._awake) or verdict

    def _act(self, verdict: Verdict) -> Heard | None:
        self._finder.forget()
        reading, now = verdict.reading, self._finder.now
        if not reading.phrase:
            self._awake_until, self._chime_at = now + AWAKE, now + GRACE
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
        if overdue < (LONGEST_ANSWER if self._finder.speech else 0):
            return None
        self._awake_until, self._chime_at = self._finder.now + AWAKE, None
        return Woke(self._asked.token)

    def _name(self, speech: Speech) -> Utterance | None:
        doubt = doubt_from(speech.prominence, speech.voice)
        if speech.length not in NAME_LENGTHS or doubt > NAME_DOUBT or speech.voice < NAME_VOICE:
            return None
        samples = self._finder.audio(speech.start - NAME_EDGE, speech.last + NAME_EDGE)
        return Utterance(self._asked.token, samples)
