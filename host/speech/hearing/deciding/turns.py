"""Decides that a guest has finished a sentence, and what to take from it.

The searches for answers and wake phrases know only keywords and templates. A sentence that they
find is held here until the turn is over, since its start may mean less than the whole. The less
sure a turn's reading is, the longer the host waits for more. An answer that was taken at once can
still be replaced, if its speaker goes straight on to another: "four, sorry, five". It is
withdrawn if it was only the first word of some other talk: "no milk in mine".
"""

from collections import deque
from dataclasses import dataclass
from dataclasses import replace as replace_turn
from itertools import islice

import numpy as np
from msgspec.structs import replace

from host.core.controls import CONTROL_MEANINGS
from host.core.sound import Expect, Heard, Missed
from host.core.text import fold
from host.speech.hearing.deciding.transcripts import Call, Transcript, read_turn
from host.speech.hearing.recognisers.recogniser import Recogniser
from host.speech.hearing.sound.clipping import declipped
from host.speech.hearing.sound.frames import SILENCE_DB, Frame, frames_in, percentile


class Quiet:
    """Frames since the guest's last sound."""

    BETWEEN_WORDS = frames_in(0.25)
    READ = frames_in(0.3)  # So that recognition is hidden in the wait.
    SURE = frames_in(0.45)
    DOUBTFUL = frames_in(0.9)
    OVER = frames_in(1.3)  # Any later, what follows is another turn.


class Span:
    """Lengths of audio, in frames."""

    KEPT = frames_in(12.0)
    LONGEST = frames_in(9.0)  # Nobody says more than this to the host.
    LONGEST_HOLD = frames_in(3.0)  # Talk that goes on after a request doesn't cancel it.
    SHORTEST = frames_in(0.3)
    ROOM = frames_in(3.0)
    EDGE = frames_in(0.2)
    UNVOICED = frames_in(0.15)  # The end of a word such as "six".


class Level:
    """In dB."""

    OVER_ROOM = 5.0  # A guest who speaks to the host is at least this far over the room's usual.
    RANGE = 22.0  # Anything further under their peak is an echo or a breath.
    PEAK = 10.0  # Over the room. A turn that never gets this loud is babble.
    SAME_VOICE = 6.0  # After an answer, only a voice this close to it can change it.
    NEARER = 8.0  # This far over a turn's peak, someone nearer has begun.


VOICE = 0.5


@dataclass
class Turn:
    first: int
    last: int
    peak: float
    room: float
    expect: Expect
    awake: bool  # The host was, when it began.
    voiced: int = 0
    call: Call = Call.NONE
    taken: Heard | None = None  # What has been acted on already.
    goes_on: bool = False  # Its speaker has said more since.
    pause: int = 0  # Before they did.
    resumed: int = 0  # Where it went on after a long pause.
    transcript: Transcript | None = None  # Of all of it so far.
    held: Heard | None = None
    held_at: int = 0

    @property
    def woken(self) -> bool:
        return self.awake or self.call is Call.SURE

    @property
    def counts(self) -> bool:
        if self.taken and not self.goes_on:
            return False
        # A name has a search of its own.
        asked = self.expect.sentences and not self.expect.record
        asked = asked and self.peak > self.room + Level.PEAK
        return bool(self.expect.understanding and (self.awake or self.call or asked))

    @property
    def sounds_finished(self) -> bool:
        """A whole answer has been given, so softer talk is no part of it."""
        read = self.transcript
        return not self.goes_on if self.taken else bool(read and read.sure and not read.goes_on)

    @property
    def result(self) -> Heard | Missed | None:
        """The whole transcript has the first say."""
        held, read = self.held, self.transcript or Transcript()
        if self.taken and not self.woken:
            return _second_thought(self.taken, read) or self._withdrawal(self.taken, read)
        if held is None or read.is_call:
            return read.result
        # A template that only fitted its first words is no more than a guess.
        is_start = self.last > self.held_at + Span.SHORTEST and held.phrase not in CONTROL_MEANINGS
        # But it knows the players' names, which a transcript doesn't.
        knows_more = (
            held.sure and not is_start and self._names_in(held) > self._names_in(read.result)
        )
        if read.is_side_talk or (read.sure and not knows_more):
            return read.result
        return read.result or replace(held, sure=False) if is_start else held

    def _names_in(self, said: Heard | Missed | None) -> int:
        return len({*fold(said.phrase if said else "").split()} & {*map(fold, self.expect.names)})

    def _withdrawal(self, taken: Heard, read: Transcript) -> Missed | None:
        """It ran straight on into other talk, or into what may have been a second thought."""
        runs_on = read.text.lower().startswith(f"{taken.phrase.lower()} ")
        is_talk = runs_on and not (read.result or read.unclear)
        if (is_talk and self.pause <= Quiet.BETWEEN_WORDS) or _is_another_answer(
            taken, read.result
        ):
            return Missed(taken.token, read.text, addressed=False, withdraws=True)
        return None

    @property
    def wait(self) -> int:
        result, goes_on = self.result, self.transcript and self.transcript.goes_on
        sure = isinstance(result, Heard) and result.sure
        return Quiet.SURE if (sure and not goes_on) or not result else Quiet.DOUBTFUL


class TurnReader:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._frames: deque[Frame] = deque(maxlen=Span.KEPT)
        self._now = 0
        self._turn: Turn | None = None

    @property
    def busy(self) -> bool:
        """Whether something may yet come of what is being said."""
        turn = self._turn
        return bool(turn and turn.counts and (turn.transcript is None or turn.result))

    @property
    def unclear(self) -> bool:
        return bool(self._turn and self._turn.transcript and self._turn.transcript.unclear)

    @property
    def is_new_call(self) -> bool:
        """Whether the turn is a wake phrase that the search for those has not found."""
        turn = self._turn
        return bool(turn and turn.transcript and turn.transcript.is_call and turn.call < Call.SURE)

    @property
    def patience(self) -> int:
        """The frames that must pass before there can be anything to do."""
        if not (self._turn and self.busy):
            return Quiet.READ
        due = self._turn.wait if self._turn.transcript else Quiet.READ
        return max(1, due - (self._now - self._turn.last))

    def forget(self, taken: Heard | None = None) -> None:
        """After an answer, the turn stays open for a moment."""
        turn, self._turn = self._turn, None
        if turn and taken and not (turn.woken or taken.replaces):
            self._turn = replace_turn(turn, taken=taken, held=None, goes_on=False, call=Call.NONE)

    def is_tail(self, token: int) -> bool:
        """Whether what is being said follows on from an answer to that same question."""
        turn = self._turn
        return bool(turn and turn.taken and turn.counts and turn.taken.token == token)

    def call(self, call: Call) -> None:
        """There is, or may be, a wake phrase in this turn."""
        if self._turn and call > self._turn.call:
            self._turn.call, self._turn.transcript = call, None

    def hold(self, heard: Heard, *, whole: bool) -> bool:
        """False if it needn't wait. What may be `whole` waits only for a guest in mid-word."""
        turn = self._turn
        if (
            turn is None
            or not turn.counts
            or (whole and self._now - turn.last > Span.UNVOICED // 2)
        ):
            return False
        turn.held, turn.held_at = heard, self._now
        return True

    def push(self, frame: Frame, expect: Expect, *, awake: bool) -> Heard | Missed | None:
        self._now += 1
        self._frames.append(frame)
        self._follow(frame, expect, awake)
        if (turn := self._turn) is None:
            return None
        quiet, endless = self._now - turn.last, turn.last - turn.first > Span.LONGEST
        overdue = endless or (turn.held and self._now - turn.held_at > Span.LONGEST_HOLD)
        if turn.counts and turn.transcript is None and (quiet >= Quiet.READ or overdue):
            turn.transcript = self._read(turn) if turn.woken or not endless else Transcript()
        if quiet > Quiet.OVER or endless:
            self._turn = None
        return turn.result if overdue or quiet >= turn.wait else None

    def _follow(self, frame: Frame, expect: Expect, awake: bool) -> None:
        turn, now, voiced = self._turn, self._now, frame.voice >= VOICE
        if not (voiced or (turn and now - turn.voiced <= Span.UNVOICED)):
            return
        room = turn.room if turn else self._room()
        if frame.level < max(room + Level.OVER_ROOM, turn.peak - Level.RANGE if turn else room):
            return
        if turn and turn.sounds_finished and frame.level < turn.peak - Level.SAME_VOICE:
            return
        if turn and turn.taken and not turn.goes_on:
            turn.goes_on, turn.pause = True, self._onset(room) - turn.last
        elif turn and turn.sounds_finished and isinstance(said := turn.result, Heard):
            turn.held, turn.held_at = said, turn.last  # What follows may be someone else.
        settled = turn and not turn.woken and now - turn.first > Span.SHORTEST
        if turn is None or (settled and frame.level > turn.peak + Level.NEARER):
            turn = self._turn = Turn(self._onset(room), now, frame.level, room, expect, awake)
        if now - turn.last > Quiet.SURE:
            turn.resumed = self._onset(room)
        turn.last, turn.peak, turn.transcript = now, max(turn.peak, frame.level), None
        turn.voiced = now if voiced else turn.voiced

    def _room(self) -> float:
        levels = [frame.level for frame in self._between(self._now - Span.ROOM, self._now)]
        # A recording may start in mid-word, with no room to compare it with.
        return percentile(levels, 35) if len(levels) > Span.SHORTEST else SILENCE_DB

    def _onset(self, room: float) -> int:
        """The voice detector is a little late."""
        before = self._between(self._now - Span.SHORTEST, self._now)[::-1]
        loud = next((n for n, f in enumerate(before) if f.level < room + Level.OVER_ROOM), 0)
        return self._now - loud

    def _read(self, turn: Turn) -> Transcript:
        """All of it, or else what followed its last long pause, which may be someone else."""
        whole = self._read_from(turn.first, turn)
        if whole.result or turn.woken or turn.taken or not turn.resumed:
            return whole
        rest = self._read_from(turn.resumed, turn)
        return rest if rest.sure and not whole.is_side_talk else whole

    def _read_from(self, first: int, turn: Turn) -> Transcript:
        if turn.last - first < Span.SHORTEST:
            return Transcript()
        frames = self._between(first - Span.EDGE, turn.last + Span.EDGE)
        samples = declipped(np.concatenate([frame.samples for frame in frames]))
        return read_turn(self._recogniser, samples, turn.expect, turn.call, awake=turn.awake)

    def _between(self, first: int, last: int) -> list[Frame]:
        ages = max(0, self._now - last), max(0, self._now - first + 1)
        return list(islice(reversed(self._frames), *ages))[::-1]


def _second_thought(taken: Heard, read: Transcript) -> Heard | None:
    """Only another answer. Talk that follows an answer doesn't cancel it."""
    whole = read.result
    if isinstance(whole, Heard) and whole.sure and _is_another_answer(taken, whole):
        return replace(whole, replaces=True)
    return None


def _is_another_answer(taken: Heard, said: Heard | Missed | None) -> bool:
    if not isinstance(said, Heard) or said.meaning == taken.meaning:
        return False
    return all(each.meaning.startswith("choice:") for each in (taken, said))
