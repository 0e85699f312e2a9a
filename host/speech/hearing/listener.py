"""Turns a stream of samples into answers, controls and names. Time is the count of samples.

Answers and wake phrases are searched for side by side. An answer must stand alone, but a wake
phrase may be anywhere in a run of talk. A keyword is taken at once. Anything longer waits for the
end of the guest's turn, when its transcript is read too.
"""

from collections import deque
from dataclasses import dataclass

from host.core.controls import CONTROL_MEANINGS
from host.core.sound import Expect, Heard, Missed, Room, Woke
from host.speech.hearing.deciding.answers import Answer, AnswerSearch, Question
from host.speech.hearing.deciding.calibration import Weigh, calibration_for
from host.speech.hearing.deciding.misses import MissWatcher
from host.speech.hearing.deciding.transcripts import Call
from host.speech.hearing.deciding.turns import TurnReader
from host.speech.hearing.deciding.verdict import Verdict
from host.speech.hearing.names import GivenName, NameRules, NameSearch, NameTaker, NameVerdict
from host.speech.hearing.recognisers.grammar import Reading, grammar_of
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples
from host.speech.hearing.sound.frames import FRAME, Frame, Framer, frames_in
from host.speech.hearing.sound.room import RoomWatcher
from host.speech.hearing.sound.utterances import Moment, UtteranceFinder
from host.speech.hearing.wake import Spotters, WakeRules, Waking


class Time:
    """In frames."""

    REPEAT = frames_in(0.4)  # The second half of "same, same" must not answer the next question.
    GRACE = frames_in(0.5)  # A chime any sooner would land on the control that follows.
    LONGEST_GRACE = frames_in(2.4)  # The chime is held this long for someone who is speaking.
    AWAKE = frames_in(5.5)
    SAME_CALL = frames_in(0.8)  # Its transcript and its spotter may both find one wake phrase.


@dataclass(frozen=True, eq=False)
class Utterance:
    """A name that was given while one was expected."""

    token: int
    samples: Samples  # Of the name alone. Empty if it couldn't be cut from its sentence.
    spellings: tuple[str, ...] = ()  # The first is fit to be shown.
    others: tuple[str, ...] = ()  # Any names that followed it, as in "Ann, Ben and Cat".
    spelt: bool = False


Event = Heard | Woke | Missed | Room | Utterance


class Listener:
    def __init__(
        self,
        recogniser: Recogniser,
        spotters: Spotters | None = None,
        *,
        weigh: Weigh | None = None,
    ) -> None:
        """`weigh` stands in for the recogniser's own calibration, as when that is being fitted."""
        self.name = recogniser.name
        self._framer = Framer()
        self._finder = UtteranceFinder()
        weigh = weigh or calibration_for(recogniser.name)
        self._answers = AnswerSearch(recogniser, weigh, self._finder, self._question_at)
        self._waking = Waking(recogniser, spotters or Spotters(), WakeRules())
        self._newcomers = NameTaker(recogniser, self._finder, NameRules())
        self._players = NameSearch(recogniser, self._finder, NameRules())
        self._turns = TurnReader(recogniser)
        self._misses = MissWatcher()
        self._watcher = RoomWatcher()
        self._asked = Expect(-1, {}, {}, ())  # What counted when the latest segment began.
        self._expects = deque([(0, self._asked)], maxlen=8)  # Each with the frame it counts from.
        self._wake_grammar = grammar_of(self._asked)
        self._awake = range(0)  # The frames in which a request needs no wake phrase.
        self._chime_at: int | None = None
        self._taken: tuple[str, int] | None = None  # The last meaning acted on, and when.

    @property
    def patience(self) -> int:
        """How many more samples may be batched without delaying any decision."""
        parts = self._finder, self._answers, self._turns
        return min(part.patience for part in parts) * FRAME - self._framer.waiting

    @property
    def called(self) -> bool:
        """Whether a wake phrase has just been said. Its request may still be on its way."""
        return self._waking.surely_called

    def expect(self, expect: Expect) -> None:
        """Say what counts from the next utterance on."""
        if expect.token != self._expects[-1][1].token:
            self._misses.question_opened(self._finder.now)
        self._expects.append((self._finder.now + 1, expect))

    def feed(self, samples: Samples) -> list[Event]:
        """Take any amount of mono audio at 16 kHz."""
        events: list[Event | None] = []
        for frame in self._framer.split(samples):
            self._watcher.push(frame, asking=bool(self._expects[-1][1].bare))
            events += [self._hear(frame), self._chime()]
            events.append(self._watcher.news(answering=self._turns.busy))
        return [event for event in events if event is not None]

    def reset(self) -> None:
        """There was a gap in the audio, as while the host spoke: drop what was being said."""
        self._taken = None
        self._framer.reset()
        self._waking.forget()
        self._turns.forget()
        self._forget()
        self._misses.question_opened(self._finder.now)

    def _expect_at(self, frame: int) -> Expect:
        begun = (expect for start, expect in reversed(self._expects) if start <= frame)
        return next(begun, self._expects[0][1])

    def _question_at(self, frame: int) -> Question:
        expect, awake = self._expect_at(frame), frame in self._awake
        return Question(
            expect.token, grammar_of(expect, awake=awake).answers_only, awake, expect.names
        )

    def _hear(self, frame: Frame) -> Event | None:
        moment = self._finder.push(frame)
        segment, now = self._finder.segment, self._finder.now
        if moment is Moment.ONSET:
            self._asked = self._expect_at(now)
            self._wake_grammar = grammar_of(self._asked).woken_only
        answer = self._answers.push(frame)
        if answer and answer.reading.loose and self._asked.understanding:
            answer = None  # The turn's own transcript has the say, since its clarity is checked.
        said = self._turns.push(frame, self._expect_at(now), awake=now in self._awake)
        awake, busy = bool(segment and segment.start in self._awake), self._answers.promising
        # Each search counts frames for itself, so none may miss one.
        woken = self._waking.push(
            frame,
            moment,
            segment,
            self._wake_grammar,
            busy=bool(busy or answer or said),
        )
        if self._turns.is_new_call:
            self._awaken()
            return None
        if said and not (answer and _is_prompt(answer)):
            return self._close(said)
        # The rest of an answer's sentence is read with it, and not as another answer.
        if (
            answer
            and (answer.sure or not self._asked.record)
            and not self._turns.is_tail(answer.token)
        ):
            return self._answer(answer)
        if self._waking.just_called:
            self._turns.call(Call.DOUBTFUL)
        if woken:
            return self._wake(woken)
        if self._asked.record and (given := self._newcomers.push(moment, segment)):
            return self._given(given)
        lone = moment is Moment.END and not (busy or self._asked.record)
        if segment and lone and self._players.could_be(segment):
            named = self._player_named(segment.start, segment.last)
            if named:
                return self._take(self._expect_at(segment.start).token, *named)
        asking, unclear = bool(self._asked.bare), self._turns.unclear
        missed = self._misses.push(
            moment, segment, now, awake=awake, asking=asking, unclear=unclear
        )
        if missed and not self._turns.busy:
            self._awake, self._chime_at = range(0), None
            return Missed(self._asked.token)
        return None

    def _answer(self, answer: Answer) -> Heard | None:
        meaning, when = self._taken or (None, 0)
        if not answer.sure:  # A doubtful spelling of a name may still sound just like it.
            named = self._player_named(answer.candidate.first, answer.candidate.last)
            if named and named.reading.meaning == answer.reading.meaning:
                answer = answer._replace(sure=True)
        same = answer.reading.meaning == meaning
        is_its_tail = meaning and answer.candidate.first - when <= Time.REPEAT
        repeated = is_its_tail and (same or not answer.sure)
        if answer.sure:
            self._watcher.answered(answer.level)
        if repeated:
            self._close(Heard(answer.token, answer.reading.meaning, "", answer.sure))
            return None
        return self._take(answer.token, answer.reading, answer.sure)

    def _wake(self, verdict: Verdict) -> Heard | None:
        if verdict.reading.phrase:
            self._turns.call(Call.SURE)
            return self._take(self._asked.token, verdict.reading, verdict.sure)
        if not self._awake or self._finder.now - self._awake.start > Time.SAME_CALL:
            self._awaken()
        return None

    def _awaken(self) -> None:
        self._turns.call(Call.SURE)
        self._forget()
        now = self._finder.now
        self._awake, self._chime_at = range(now, now + Time.AWAKE), now + Time.GRACE

    def _take(self, token: int, reading: Reading, sure: bool) -> Heard | None:
        heard = Heard(token, reading.meaning, reading.phrase, sure)
        # After the wake phrase, only a control is sure to be all that a guest has to say.
        opens = reading.wake and reading.meaning not in CONTROL_MEANINGS.values()
        whole = sure and not (reading.sentence or opens)
        if (reading.wake or not whole) and self._turns.hold(heard, whole=whole):
            return None
        self._close(heard)
        return heard

    def _close(self, said: Heard | Missed) -> Heard | Missed:
        """What was being said has been dealt with."""
        taken = said if isinstance(said, Heard) and said.sure else None
        self._forget()
        self._waking.forget()
        self._turns.forget(taken)
        self._chime_at = None
        if taken or isinstance(said, Missed):
            self._awake, self._taken = range(0), (taken.meaning if taken else "", self._finder.now)
        return said

    def _forget(self) -> None:
        for part in (self._finder, self._answers, self._newcomers, self._misses):
            part.forget()

    def _chime(self) -> Woke | None:
        """Own up to a wake phrase, unless the control seems to be on its way."""
        if self._chime_at is None:
            return None
        now, speaking = self._finder.now, self._finder.segment or self._answers.promising
        if self._turns.busy or now - self._chime_at < (Time.LONGEST_GRACE if speaking else 0):
            return None
        self._awake, self._chime_at = range(self._awake.start, now + Time.AWAKE), None
        return Woke(self._asked.token)

    def _given(self, name: GivenName) -> Utterance | Missed:
        self._misses.forget()
        token = self._asked.token
        if not name.spellings:
            return Missed(token)
        return Utterance(token, name.samples, name.spellings, name.others, name.spelt)

    def _player_named(self, first: int, last: int) -> NameVerdict | None:
        grammar = self._question_at(first).grammar
        return self._players.find(first, last, self._expect_at(first).names, grammar)


def _is_prompt(answer: Answer) -> bool:
    return answer.sure and not answer.reading.sentence
