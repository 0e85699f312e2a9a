"""Follows a guest to the end of what they say, and decides what to take from it.

The searches for answers and wake phrases know only keywords and templates. A sentence that they
find is held here until the turn is over, since its start may mean less than the whole. An answer
that was taken at once is replaced if its speaker goes straight on to another: "four, sorry, five".
It is withdrawn if it was only the first word of some other talk: "no milk in mine".
"""

from dataclasses import dataclass

from msgspec.structs import replace

from host.core.controls import CONTROL_MEANINGS
from host.core.sound import Expect, Heard, Missed
from host.speech.hearing.deciding.endings import Endings
from host.speech.hearing.deciding.rules import TurnRules
from host.speech.hearing.deciding.states import TURNS, StateMachine, Trigger, TurnState
from host.speech.hearing.deciding.transcripts import Called, TranscriptReader, TurnReading
from host.speech.hearing.recognisers.recogniser import Recogniser
from host.speech.hearing.sound.frames import SILENCE_DB, VOICED, Frame, Tape, frames_in, percentile

KEPT_FRAMES = frames_in(12.0)


@dataclass
class Turn:
    """What one guest is saying. Times are frame counts, and levels are in dB."""

    first: int
    last: int
    peak: float
    room: float
    expect: Expect
    awake: bool  # Whether the host was awake when the turn began.
    called: Called = Called.NO
    read: TurnReading = TurnReading()  # This is blank until the guest pauses.
    held: Heard | None = None  # A template that fitted, and waits for the end of the turn.
    held_at: int = 0
    taken: Heard | None = None  # The answer that has been acted on already.
    pause: int = 0  # The quiet between that answer and what followed it.
    resumed: int = 0  # Where the turn went on after a long pause.

    @property
    def woken(self) -> bool:
        return self.awake or self.called is Called.SURELY


class TurnReader:
    def __init__(self, recogniser: Recogniser, rules: TurnRules, endings: Endings) -> None:
        self._recogniser, self._rules, self._endings = recogniser, rules, endings
        self._tape = Tape(KEPT_FRAMES)
        self._machine = StateMachine(TURNS)
        self._turn: Turn | None = None

    @property
    def busy(self) -> bool:
        """Whether something may yet come of what is being said."""
        turn, speaking = self._turn, self._machine.state is TurnState.SPEAKING
        return bool(turn and self._counts(turn) and (speaking or self._result(turn)))

    @property
    def unclear(self) -> bool:
        return bool(self._turn and self._turn.read.unclear)

    @property
    def is_new_call(self) -> bool:
        """Whether the turn is a wake phrase that the search for those has not found."""
        turn = self._turn
        return bool(turn and turn.read.is_call and turn.called < Called.SURELY)

    @property
    def patience(self) -> int:
        """The frames that must pass before there can be anything to do."""
        if not (self._turn and self.busy):
            return self._endings.read_frames
        is_read = self._machine.state is TurnState.READ
        due = self._quiet_needed(self._turn) if is_read else self._endings.read_frames
        return max(1, due - (self._tape.now - self._turn.last))

    def push(self, frame: Frame, expect: Expect, *, awake: bool) -> Heard | Missed | None:
        """Returns what came of a turn, once the guest has finished it."""
        self._tape.record(frame)
        self._follow(frame, expect, awake)
        if (turn := self._turn) is None:
            return None
        rules, now = self._rules, self._tape.now
        quiet, endless = now - turn.last, turn.last - turn.first > rules.longest_frames
        overdue = endless or (turn.held and now - turn.held_at > rules.longest_hold_frames)
        paused = overdue or quiet >= self._endings.read_frames
        if paused and self._counts(turn) and self._fire(Trigger.PAUSE):
            turn.read = self._read(turn) if turn.woken or not endless else TurnReading()
        if endless or quiet > self._endings.second_thought_frames:
            self._fire(Trigger.TIME_UP)
        return self._result(turn) if overdue or quiet >= self._quiet_needed(turn) else None

    def settle(self, taken: Heard | None = None) -> None:
        """Closes the turn, or keeps it open for a moment if an answer was `taken` from it."""
        turn = self._turn
        if turn and taken and not (turn.woken or taken.replaces):
            turn.taken, turn.held, turn.called = taken, None, Called.NO
            self._fire(Trigger.TAKEN)
        else:
            self._fire(Trigger.SETTLED)

    def is_tail(self, token: int) -> bool:
        """Whether what is being said follows on from an answer to that same question."""
        turn = self._turn
        return bool(turn and turn.taken and self._counts(turn) and turn.taken.token == token)

    def call(self, called: Called, ended: int = 0) -> None:
        """Notes that there is, or may be, a wake phrase in this turn, and when it `ended`."""
        turn = self._turn
        if turn and called > turn.called:
            is_alone = turn.read.is_call or turn.last <= ended  # Nothing is then left to read.
            turn.called, turn.read = called, TurnReading(is_call=is_alone)
            self._fire(Trigger.PAUSE if is_alone else Trigger.WAKE_PHRASE)

    def hold(self, heard: Heard, *, whole: bool) -> bool:
        """False if `heard` needn't wait. What may be `whole` waits only for a guest in mid-word."""
        turn, now = self._turn, self._tape.now
        if turn is None or not self._counts(turn):
            return False
        if whole and now - turn.last > self._rules.mid_word_frames:
            return False
        turn.held, turn.held_at = heard, now
        return True

    def _fire(self, trigger: Trigger) -> bool:
        fired = self._machine.fire(trigger)
        if self._machine.state is TurnState.IDLE:
            self._turn = None
        return fired

    def _counts(self, turn: Turn) -> bool:
        """Whether the turn may be for the host, and so is worth writing down."""
        if self._machine.state is TurnState.ANSWERED or not turn.expect.understanding:
            return False
        asked = turn.expect.sentences and not turn.expect.record  # A name has its own search.
        stands_out = turn.peak > turn.room + self._rules.peak_db
        return bool(turn.awake or turn.called or (asked and stands_out))

    def _quiet_needed(self, turn: Turn) -> int:
        return self._endings.after_turn(self._result(turn), trails_off=turn.read.trails_off)

    def _result(self, turn: Turn) -> Heard | Missed | None:
        """The whole transcript has the first say, and then any template that was held."""
        held, read = turn.held, turn.read
        if turn.taken and not turn.woken:
            return _second_thought(turn.taken, read, turn.pause <= self._rules.between_words_frames)
        if held is None or read.is_call or read.is_side_talk:
            return read.result
        went_on = turn.last > turn.held_at + self._rules.start_frames
        if went_on and held.phrase not in CONTROL_MEANINGS:
            return read.result or replace(held, sure=False)  # It fitted only the first words.
        return read.result if read.sure else held

    def _follow(self, frame: Frame, expect: Expect, awake: bool) -> None:
        """Adds the frame to the turn if it is the guest's voice, or begins a turn with it."""
        turn, rules, now = self._turn, self._rules, self._tape.now
        if frame.voice < VOICED:
            return
        room = turn.room if turn else self._room()
        if frame.level < room + rules.over_room_db:
            return
        if turn:
            answered = self._machine.state is TurnState.ANSWERED
            is_whole = not turn.taken and turn.read.sure and not turn.read.trails_off
            softest = rules.same_voice_db if answered or is_whole else rules.range_db
            if frame.level < turn.peak - softest:
                return
            if answered:
                turn.pause = self._onset(room) - turn.last
            elif is_whole and isinstance(said := self._result(turn), Heard):
                turn.held, turn.held_at = said, turn.last  # What follows may be someone else.
        settled = turn and not turn.woken and now - turn.first > rules.shortest_frames
        if turn is None or (settled and frame.level > turn.peak + rules.nearer_db):
            turn = self._turn = Turn(self._onset(room), now, frame.level, room, expect, awake)
        if now - turn.last > rules.resume_frames:
            turn.resumed = self._onset(room)
        turn.last, turn.peak, turn.read = now, max(turn.peak, frame.level), TurnReading()
        self._fire(Trigger.VOICE)

    def _room(self) -> float:
        levels = [frame.level for frame in self._tape.latest(self._rules.room_frames + 1)]
        if len(levels) <= self._rules.shortest_frames:
            return SILENCE_DB  # A recording may start in mid-word, with no room to compare it with.
        return percentile(levels, self._rules.room_percentile)

    def _onset(self, room: float) -> int:
        """Finds where the sound began, since the voice detector is a little late."""
        before = reversed(self._tape.latest(self._rules.shortest_frames + 1))
        quiet = room + self._rules.over_room_db
        return self._tape.now - next((n for n, f in enumerate(before) if f.level < quiet), 0)

    def _read(self, turn: Turn) -> TurnReading:
        """Reads all of it, or else what followed its last long pause, which may be someone else."""
        whole = self._read_from(turn.first, turn)
        if whole.result or turn.woken or turn.taken or not turn.resumed:
            return whole
        rest = self._read_from(turn.resumed, turn)
        return rest if rest.sure and not whole.is_side_talk else whole

    def _read_from(self, first: int, turn: Turn) -> TurnReading:
        rules = self._rules
        if turn.last - first < rules.shortest_frames:
            return TurnReading()
        samples = self._tape.audio(first - rules.edge_frames, turn.last + rules.edge_frames)
        reader = TranscriptReader(turn.expect, turn.called, turn.awake, rules)
        return reader.transcribe(self._recogniser, samples)


def _second_thought(taken: Heard, read: TurnReading, ran_on: bool) -> Heard | Missed | None:
    """Another answer replaces the one that was taken, or withdraws it if it is doubtful.

    Other talk withdraws it only if the answer `ran_on` into that talk with no pause.
    """
    withdrawal = Missed(taken.token, read.text, addressed=False, withdraws=True)
    said = read.result
    if isinstance(said, Heard) and said.meaning != taken.meaning and _are_choices(taken, said):
        return replace(said, replaces=True) if said.sure else withdrawal
    opens_talk = read.text.lower().startswith(f"{taken.phrase.lower()} ")
    return withdrawal if ran_on and opens_talk and not (said or read.unclear) else None


def _are_choices(*heard: Heard) -> bool:
    return all(each.meaning.startswith("choice:") for each in heard)
