"""Hears the answer to an open question.

Each candidate is recognised once, as soon as it may be over. It is then weighed again and again as
the quiet after it lengthens, so recognition is hidden in a wait that was needed anyway. A clear
keyword is taken at the first weighing, and a doubtful one only if nobody goes on speaking.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from host.speech.hearing.deciding.calibration import Evidence, Weigh
from host.speech.hearing.deciding.opinion import Sound, sound_of
from host.speech.hearing.deciding.verdict import Verdict, judge
from host.speech.hearing.recognisers.grammar import Grammar, Reading
from host.speech.hearing.recognisers.recogniser import Match, Recogniser
from host.speech.hearing.sound.candidates import (
    BurstFinder,
    Candidate,
    Setting,
    Source,
    from_segment,
    setting_of,
)
from host.speech.hearing.sound.frames import Frame, frames_in
from host.speech.hearing.sound.utterances import Quiet, Segment, UtteranceFinder

# The frames of quiet at which a hypothesis is weighed, and the chance that is then enough. An
# early decision needs more, because waiting would bring more evidence.
ENOUGH = {3: 0.94, 5: 0.93, 7: 0.92, 10: 0.9, 13: 0.86, 16: 0.82}
LAST_WEIGHING = max(ENOUGH)


class Chance:
    """Probabilities that a hypothesis is what was meant."""

    NEAR = 0.45  # It may yet be taken.
    CHECK = 0.55  # It is worth asking "was that four?".
    FAINT = 0.9  # The least that is enough for what may be the babble itself.
    AWAKE_ODDS = 4.0  # What follows a wake phrase is this much likelier to be meant for the host.


class Look:
    """The frames of quiet after which a segment is recognised."""

    CLEAR_WORD = 2
    WORD = 3
    SENTENCE = Quiet.PAUSE
    SECOND = 7
    TALK = 10  # For one whose first words were the start of no answer.


class Wait:
    """In frames."""

    SENTENCE = frames_in(0.32)  # A comma's pause is shorter than this.
    LONGER_KEYWORD = Quiet.END  # For "blue", which may become "blue and yellow".
    BLIP = frames_in(0.22)  # So brief a sound may be the "ex" of "excuse me".
    AMID_TALK = Quiet.END  # With a voice before or after it, it may be part of a slow sentence.
    HESITATION = frames_in(1.3)  # The longest silence within one answer.


class Clip:
    """What the recogniser is given, in frames."""

    BEFORE = frames_in(0.13)
    AFTER = frames_in(0.16)
    WIDER = frames_in(0.1)  # A second look adds this at each end.
    BLIP = frames_in(0.2)
    ONE_WORD = frames_in(1.1)
    PIECES = range(frames_in(0.15), ONE_WORD)
    LONGEST_KEYWORD = frames_in(2.4)
    LONGEST = frames_in(7.0)
    SAME = 3  # Two candidates whose edges differ by no more than this in all are one.


class Least:
    """What a candidate needs before any time is spent on it. Levels are dB under its peak."""

    ROOM = 5.0
    SEGMENT_ROOM = 8.0  # Bursts have better edges than any fainter segment.
    CLEAR_ROOM = 22.0
    BREATH = 3.0
    TALK = 1.0
    UNBROKEN_TALK = 4.0  # For a burst with no pause before it.
    CLEAR_OF_TALK = 7.0
    BREATH_AMID_TALK = 12.0  # A segment that is no louder than the talk needs a pause before it.
    AFTER = 3.0
    UNBROKEN_AFTER = 8.0  # For a reading that more words could change.
    CLEAR_BEFORE = 9.0  # With less, it may be the babble itself, so it is never checked.
    VOICE = 0.2
    VOICE_UNBROKEN = 0.7  # The mean just before it, from which there was no pause.
    NEW_SOUND = 6.0  # This much louder after it than before, someone has begun to speak.


class Strength:
    """In nats, against a verdict's bar or the free transcript."""

    HOPELESS = -7.0
    CERTAIN = 2.5  # Another look would add nothing.
    OPENING = -7.0  # This close to the free transcript, it may be the start of an answer.


class Question(NamedTuple):
    """What counted when something began to be said."""

    token: int
    grammar: Grammar
    awake: bool
    names: tuple[str, ...]


class Answer(NamedTuple):
    token: int
    reading: Reading
    sure: bool
    candidate: Candidate
    level: float  # Its peak, in dB below full scale.


@dataclass
class Hypothesis:
    """A candidate, and the best reading of it."""

    candidate: Candidate
    question: Question
    verdict: Verdict
    match: Match
    support: float  # The strength of the same meaning in another cut of the same sound.
    sound: Sound | None
    chance: float = 0.0
    open: bool = True

    @property
    def least_wait(self) -> int:
        reading = self.verdict.reading
        # A name often only says whom the rest is for, as in "Ben, pass the wine".
        if reading.sentence or reading.phrase in self.question.names:
            return Wait.SENTENCE
        return Wait.LONGER_KEYWORD if self.question.grammar.may_go_on(reading) else 0

    @property
    def earliest(self) -> int:
        return max(self.least_wait, Wait.BLIP * (self.candidate.length <= Clip.BLIP))


class AnswerSearch:
    def __init__(
        self,
        recogniser: Recogniser,
        weigh: Weigh,
        finder: UtteranceFinder,
        question_at: Callable[[int], Question],
    ) -> None:
        self._recogniser, self._weigh = recogniser, weigh
        self._finder, self._question_at = finder, question_at
        self._bursts = BurstFinder()
        self._hypotheses: list[Hypothesis] = []
        self._recognised: list[Candidate] = []
        self._opening: Candidate | None = None  # It may be the first words of an answer.
        self._talk: Segment | None = None  # Its first words were not.

    @property
    def promising(self) -> bool:
        """Whether an answer is likely to be taken in a moment."""
        return any(each.open and each.chance > Chance.NEAR for each in self._hypotheses)

    @property
    def patience(self) -> int:
        """The frames that must pass before there can be anything to do."""
        now, segment = self._finder.now, self._finder.segment
        waits = [
            due - (now - each.candidate.last)
            for each in self._hypotheses
            if each.open
            for due in ENOUGH
        ]
        if segment and self._question_at(now).grammar.takes_answers:
            waits.append(self._look_after(segment) - (now - segment.last))
        return min((wait for wait in waits if wait > 0), default=LAST_WEIGHING)

    def push(self, frame: Frame) -> Answer | None:
        """Call this once the finder has had the frame."""
        now = self._finder.now
        recent = now - Clip.LONGEST_KEYWORD
        self._hypotheses = [each for each in self._hypotheses if each.candidate.last > recent]
        self._recognised = [each for each in self._recognised if each.last > recent]
        if self._finder.segment is None and not self._hypotheses:
            self._question_at(now).grammar.rehearse()
        bursts = list(self._bursts.push(frame, now))
        due = [h for h in self._hypotheses if h.open and now - h.candidate.last in ENOUGH]
        if answer := self._decide(due):
            return answer
        for hypothesis in self._new_hypotheses(bursts):
            if answer := self._decide([hypothesis]):
                return answer
        return self._near_miss(due)

    def forget(self) -> None:
        self._bursts.forget()
        self._hypotheses, self._opening = [], None

    def _new_hypotheses(self, bursts: list[Candidate]) -> Iterator[Hypothesis]:
        now, segment = self._finder.now, self._finder.segment
        doubtful = [
            each.candidate._replace(source=Source.SECOND_LOOK)
            for each in self._hypotheses
            if each.open
            and each.candidate.source is Source.SEGMENT
            and each.candidate.length <= Clip.ONE_WORD
            and now - each.candidate.last == Look.SECOND
            and each.verdict.strength < Strength.CERTAIN
        ]
        if segment and now - segment.last == self._look_after(segment):
            yield from self._look_at(segment)
        for candidate in (*doubtful, *bursts):
            if self._is_new(candidate) and self._stands_out(candidate):
                yield from self._hypothesis(candidate, self._recognise(candidate))

    def _look_after(self, segment: Segment) -> int:
        if segment is self._talk:
            return Look.TALK
        if segment.length > Clip.ONE_WORD or segment.run > segment.length:
            return Look.SENTENCE
        if segment.length <= Clip.BLIP:  # It has to wait anyway, and is often half of "different".
            return Look.SENTENCE
        return Look.CLEAR_WORD if segment.prominence > Least.CLEAR_ROOM else Look.WORD

    def _look_at(self, segment: Segment) -> Iterator[Hypothesis]:
        """As the rest of an answer begun earlier, then on its own, then only its last piece."""
        (alone, piece), opening = from_segment(self._finder, segment), self._opening
        tries = [alone]
        joins = opening and self._question_at(opening.first).grammar.has_long_answers
        if opening and joins and opening.first < alone.first <= opening.last + Wait.HESITATION:
            tries.insert(0, alone._replace(first=opening.first))
        for candidate in tries:
            if not self._stands_out(candidate):
                continue
            matches = self._recognise(candidate)
            begun = any(match.score - match.free > Strength.OPENING for match in matches)
            self._opening, self._talk = (candidate, None) if begun else (None, segment)
            yield from self._hypothesis(candidate, matches)
            if self.promising:
                return
        if piece != alone and piece.length in Clip.PIECES and self._stands_out(piece):
            yield from self._hypothesis(piece, self._recognise(piece))

    def _is_new(self, candidate: Candidate) -> bool:
        if any(
            each.verdict.strength >= Strength.CERTAIN and each.candidate.overlaps(candidate)
            for each in self._hypotheses
            if each.open
        ):
            return False
        return candidate.source is Source.SECOND_LOOK or all(
            abs(other.first - candidate.first) + abs(other.last - candidate.last) > Clip.SAME
            for other in self._recognised
        )

    def _stands_out(self, candidate: Candidate) -> bool:
        grammar = self._question_at(candidate.first).grammar
        longest = Clip.LONGEST if grammar.has_long_answers else Clip.LONGEST_KEYWORD
        if not grammar.takes_answers or candidate.length > longest:
            return False
        setting = setting_of(self._finder, candidate)
        if candidate.source is Source.BURST:
            unbroken = setting.voice_before > Least.VOICE_UNBROKEN
            fits = setting.room >= Least.ROOM
            fits &= setting.talk >= (Least.UNBROKEN_TALK if unbroken else Least.TALK)
            # In a quiet room, a burst is only a syllable of some segment.
            fits &= min(setting.before, setting.talk) < Least.CLEAR_ROOM or not self._recognised
        else:
            fits = max(setting.room, setting.breath) >= Least.SEGMENT_ROOM
            fits &= setting.talk >= Least.TALK or setting.breath >= Least.BREATH_AMID_TALK
        alone = setting.breath >= Least.BREATH and setting.after >= Least.AFTER
        return fits and alone and setting.voice >= Least.VOICE

    def _recognise(self, candidate: Candidate) -> list[Match]:
        self._recognised.append(candidate)
        wider = Clip.WIDER * (candidate.source is Source.SECOND_LOOK)
        start, end = candidate.first - Clip.BEFORE - wider, candidate.last + Clip.AFTER + wider
        grammar = self._question_at(candidate.first).grammar
        return self._recogniser.match(self._finder.audio(start, end), grammar, amid_talk=False)

    def _hypothesis(self, candidate: Candidate, matches: list[Match]) -> Iterator[Hypothesis]:
        if (verdict := judge(matches)) is None:
            return
        match = next(match for match in matches if match.reading == verdict.reading)
        if verdict.strength < Strength.HOPELESS and candidate.length <= Clip.ONE_WORD:
            return
        support = max(
            (
                other.verdict.strength
                for other in self._hypotheses
                if other.candidate.overlaps(candidate) and other.verdict.agrees_with(verdict)
            ),
            default=Strength.HOPELESS,
        )
        question = self._question_at(candidate.first)
        sound = sound_of(self._finder, candidate, verdict.reading.phrase)
        self._hypotheses.append(Hypothesis(candidate, question, verdict, match, support, sound))
        yield self._hypotheses[-1]

    def _decide(self, hypotheses: list[Hypothesis]) -> Answer | None:
        # The longest comes first, so that "not four" is never taken as "four".
        for each in sorted(hypotheses, key=lambda each: -each.candidate.length):
            setting = setting_of(self._finder, each.candidate)
            least_after = Least.UNBROKEN_AFTER if each.least_wait else Least.AFTER
            each.open = setting.waited < LAST_WEIGHING and setting.after >= least_after
            each.chance = self._chance(each, setting) if setting.after >= least_after else 0.0
            enough = min((c for due, c in ENOUGH.items() if due <= setting.waited), default=1.0)
            enough = max(enough, Chance.FAINT * (setting.before < Least.CLEAR_BEFORE))
            earliest = max(each.earliest, Wait.AMID_TALK * _is_amid_talk(setting))
            ripe = setting.waited >= earliest and not self._is_part_of_another(each)
            if ripe and each.chance > enough:
                return self._answer(each, sure=True)
        return None

    def _is_part_of_another(self, part: Hypothesis) -> bool:
        return any(
            whole.candidate.overlaps(part.candidate)
            and whole.candidate.length > part.candidate.length
            and whole.chance > Chance.NEAR
            and not whole.verdict.agrees_with(part.verdict)
            for whole in self._hypotheses
        )

    def _chance(self, hypothesis: Hypothesis, setting: Setting) -> float:
        evidence = Evidence(
            hypothesis.verdict,
            hypothesis.match,
            hypothesis.support,
            setting,
            hypothesis.candidate.source,
            hypothesis.sound,
        )
        chance = self._weigh(evidence)
        odds = Chance.AWAKE_ODDS if hypothesis.question.awake else 1.0
        return chance * odds / (chance * odds + 1 - chance)

    def _near_miss(self, just_weighed: list[Hypothesis]) -> Answer | None:
        if self.promising or not any(not each.open for each in just_weighed):
            return None
        best = max(self._hypotheses, key=lambda each: each.chance)
        clear = setting_of(self._finder, best.candidate).before >= Least.CLEAR_BEFORE
        if best.chance > Chance.CHECK and clear and best.verdict.worth_checking:
            return self._answer(best, sure=False)
        return None

    def _answer(self, hypothesis: Hypothesis, *, sure: bool) -> Answer:
        candidate, reading = hypothesis.candidate, hypothesis.verdict.reading
        level = setting_of(self._finder, candidate).peak
        return Answer(hypothesis.question.token, reading, sure, candidate, level)


def _is_amid_talk(setting: Setting) -> bool:
    goes_on = setting.after < min(setting.before, Least.CLEAR_ROOM) - Least.NEW_SOUND
    return setting.talk < Least.CLEAR_OF_TALK or goes_on
