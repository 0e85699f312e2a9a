"""Turns a stream of samples into answers, controls and names. Time is the count of samples.

Answers and wake phrases are searched for side by side. An answer must stand alone, but a wake
phrase may be anywhere in a run of talk. A keyword is taken at once. Anything longer waits for the
end of the guest's turn, when its transcript is read too. `deciding/states.py` draws the states.
"""

from collections import deque
from dataclasses import dataclass

from host.core.controls import CONTROL_MEANINGS
from host.core.sound import Expect, Heard, Missed, Room, Woke
from host.speech.hearing.deciding.answers import AnswerSearch, Asked, Decision
from host.speech.hearing.deciding.calibration import Weigh, calibration_for
from host.speech.hearing.deciding.misses import MissWatcher
from host.speech.hearing.deciding.states import WAKING, StateMachine, Trigger, WakeState
from host.speech.hearing.deciding.transcripts import Called
from host.speech.hearing.deciding.turns import TurnReader
from host.speech.hearing.deciding.verdict import Verdict
from host.speech.hearing.names import GivenName, NameSearch, NameTaker, NameVerdict
from host.speech.hearing.recognisers.grammar import ClipReading, grammar_of
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples
from host.speech.hearing.rules import Rules
from host.speech.hearing.sound.frames import FRAME_SAMPLES, Frame, Framer
from host.speech.hearing.sound.room import RoomWatcher
from host.speech.hearing.sound.utterances import Moment, UtteranceFinder
from host.speech.hearing.wake import Spotters, Waking

KEPT_EXPECTS = 8


@dataclass(frozen=True, eq=False)
class Utterance:
    """A name that was given while one was expected."""

    token: int
    samples: Samples  # The name alone. It is empty if it couldn't be cut from its sentence.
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
        rules: Rules = Rules(),
        weigh: Weigh | None = None,
        framer: Framer | None = None,
    ) -> None:
        """Benchmarks pass `weigh` to fit a calibration, and `framer` to reuse their frames."""
        self.name = recogniser.name
        self._rules = rules
        self._framer = framer or Framer()
        self._finder = finder = UtteranceFinder(rules.sound)
        weigh = weigh or calibration_for(recogniser.name)
        self._answers = AnswerSearch(
            recogniser, weigh, finder, self._asked_at, rules.answers, rules.endings
        )
        self._waking = Waking(recogniser, spotters or Spotters(), rules.waking)
        self._newcomers = NameTaker(recogniser, finder, rules.names, rules.endings)
        self._players = NameSearch(recogniser, finder, rules.names)
        self._turns = TurnReader(recogniser, rules.turns, rules.endings)
        self._misses = MissWatcher(finder, rules.turns, rules.endings)
        self._watcher = RoomWatcher(rules.room)
        self._machine = StateMachine(WAKING)
        self._awake = range(0)  # The frames in which a request needs no wake phrase.
        self._expect = Expect(-1, {}, {}, ())  # What counted when the latest segment began.
        self._expects = deque([(0, self._expect)], KEPT_EXPECTS)  # Each has its first frame.
        self._wake_grammar = grammar_of(self._expect)
        self._taken, self._taken_at = "", 0  # The last meaning that was acted on, and when.

    @property
    def patience(self) -> int:
        """How many more samples may be batched without delaying any decision."""
        parts = self._finder, self._answers, self._turns
        return min(part.patience for part in parts) * FRAME_SAMPLES - self._framer.waiting

    @property
    def called(self) -> bool:
        """Whether a wake phrase has just been said. Its request may still be on its way."""
        return self._waking.surely_called

    def expect(self, expect: Expect) -> None:
        """Says what counts from the next utterance on."""
        if expect.token != self._expects[-1][1].token:
            self._misses.question_opened()
        self._expects.append((self._finder.now + 1, expect))

    def feed(self, samples: Samples) -> list[Event]:
        """Takes any amount of mono audio at 16 kHz."""
        events: list[Event | None] = []
        for frame in self._framer.split(samples):
            self._watcher.push(frame, asking=bool(self._expects[-1][1].bare))
            events += [self._hear(frame), self._keep_time()]
            events.append(self._watcher.news(answering=self._turns.busy))
        return [event for event in events if event is not None]

    def host_spoke(self) -> None:
        """Says that the host was speaking during the audio that was last fed."""
        self._misses.host_spoke()

    def reset(self) -> None:
        """Drops what was being said. Call it after a gap in the audio, as while the host spoke."""
        self._taken = ""
        self._framer.reset()
        self._waking.forget()
        self._turns.settle()
        self._forget()
        self._misses.question_opened()

    def _expect_at(self, frame: int) -> Expect:
        begun = (expect for start, expect in reversed(self._expects) if start <= frame)
        return next(begun, self._expects[0][1])

    def _asked_at(self, frame: int) -> Asked:
        expect, awake = self._expect_at(frame), frame in self._awake
        grammar = grammar_of(expect, awake=awake).answers_only
        return Asked(expect.token, grammar, awake, expect.names)

    def _hear(self, frame: Frame) -> Event | None:
        """Gives the frame to every search, and acts on the first that has found something."""
        moment = self._finder.push(frame)
        segment, now = self._finder.segment, self._finder.now
        if moment is Moment.ONSET:
            self._expect = self._expect_at(now)
            self._wake_grammar = grammar_of(self._expect).woken_only
        answer = self._answers.push(frame)
        if answer and answer.reading.loose and self._expect.understanding:
            answer = None  # The turn's own transcript has the say, since its clarity is checked.
        awake = self._machine.state is not WakeState.ASLEEP
        said = self._turns.push(frame, self._expect_at(now), awake=awake)
        busy = bool(self._answers.promising or answer or said)
        woken = self._waking.push(frame, moment, segment, self._wake_grammar, busy=busy)
        if self._turns.is_new_call:
            self._awaken()
            return None
        if said and not (answer and answer.sure and not answer.reading.sentence):
            return self._close(said)
        # The rest of an answer's sentence is read with it, and not as another answer.
        is_answer = answer and (answer.sure or not self._expect.record)
        if answer and is_answer and not self._turns.is_tail(answer.token):
            return self._answer(answer)
        if self._waking.just_called:
            self._turns.call(Called.MAYBE)
        if woken:
            return self._wake(woken)
        return self._hear_name(moment) or self._miss(moment)

    def _answer(self, answer: Decision) -> Heard | None:
        meaning, sure = answer.reading.meaning, answer.sure
        if not sure:  # A doubtful spelling of a name may still sound just like it.
            named = self._player_named(answer.candidate.first, answer.candidate.last)
            sure = bool(named and named.reading.meaning == meaning)
        if sure:
            self._watcher.answered(answer.peak_db)
        follows = answer.candidate.first - self._taken_at <= self._rules.answers.repeat_frames
        if self._taken and follows and (meaning == self._taken or not sure):
            self._close(Heard(answer.token, meaning, "", sure))
            return None
        return self._take(answer.token, answer.reading, sure)

    def _wake(self, verdict: Verdict) -> Heard | None:
        if verdict.reading.phrase:
            self._turns.call(Called.SURELY)
            return self._take(self._expect.token, verdict.reading, verdict.sure)
        since_last = self._finder.now - self._awake.start
        if not self._awake or since_last > self._rules.turns.same_call_frames:
            self._awaken()
        return None

    def _hear_name(self, moment: Moment | None) -> Utterance | Heard | Missed | None:
        """Takes a new name if one is expected, or else a player's name that was said alone."""
        segment = self._finder.segment
        if self._expect.record:
            given = self._newcomers.push(moment, segment)
            return self._given(given) if given else None
        is_alone = moment is Moment.END and not self._answers.promising
        if segment and is_alone and self._players.could_be(segment):
            named = self._player_named(segment.start, segment.last)
            if named:
                return self._take(self._expect_at(segment.start).token, *named)
        return None

    def _player_named(self, first: int, last: int) -> NameVerdict | None:
        asked = self._asked_at(first)
        return self._players.find(first, last, asked.names, asked.grammar)

    def _given(self, name: GivenName) -> Utterance | Missed:
        self._misses.forget()
        token = self._expect.token
        if not name.spellings:
            return Missed(token)
        return Utterance(token, name.samples, name.spellings, name.others, name.spelt)

    def _miss(self, moment: Moment | None) -> Missed | None:
        segment = self._finder.segment
        awake = bool(segment and segment.start in self._awake)
        asking, unclear = bool(self._expect.bare), self._turns.unclear
        missed = self._misses.push(moment, awake=awake, asking=asking, unclear=unclear)
        if not missed or self._turns.busy:
            return None
        self._fall_asleep()
        return Missed(self._expect.token)

    def _take(self, token: int, reading: ClipReading, sure: bool) -> Heard | None:
        """Acts on a reading now, or leaves it with the turn until that is over."""
        heard = Heard(token, reading.meaning, reading.phrase, sure)
        # After the wake phrase, only a control is sure to be all that a guest has to say.
        opens = reading.wake and reading.meaning not in CONTROL_MEANINGS.values()
        whole = sure and not (reading.sentence or opens)
        if (reading.wake or not whole) and self._turns.hold(heard, whole=whole):
            return None
        self._close(heard)
        return heard

    def _close(self, said: Heard | Missed) -> Heard | Missed:
        """Drops what was being said, now that this has come of it."""
        taken = said if isinstance(said, Heard) and said.sure else None
        self._forget()
        self._waking.forget()
        self._turns.settle(taken)
        if taken or isinstance(said, Missed):
            self._fall_asleep()
            self._taken, self._taken_at = taken.meaning if taken else "", self._finder.now
        else:
            self._machine.fire(Trigger.CHECK)
        return said

    def _forget(self) -> None:
        for part in (self._finder, self._answers, self._newcomers, self._misses):
            part.forget()

    def _awaken(self) -> None:
        self._turns.call(Called.SURELY, self._waking.call_ended)
        self._forget()
        self._machine.fire(Trigger.WAKE_PHRASE)
        self._awake = range(self._finder.now, self._finder.now + self._rules.turns.awake_frames)

    def _fall_asleep(self) -> None:
        self._machine.fire(Trigger.SETTLED)
        self._awake = range(0)

    def _keep_time(self) -> Woke | None:
        """Chimes for a wake phrase unless a request is on its way, and later lets it wear off."""
        now, rules = self._finder.now, self._rules.turns
        if now + 1 >= self._awake.stop:
            self._machine.fire(Trigger.TIME_UP)
        speaking = self._finder.segment or self._answers.promising
        due = (
            self._awake.start + rules.grace_frames + (rules.longest_grace_frames if speaking else 0)
        )
        if now < due or self._turns.busy or not self._machine.fire(Trigger.CHIME):
            return None
        self._awake = range(self._awake.start, now + rules.awake_frames)
        return Woke(self._expect.token)
