"""Hears the answer to an open question.

Each candidate is recognised once, as soon as it may be over. It is then weighed again and again as
the quiet after it lengthens, so recognition is hidden in a wait that was needed anyway. A clear
keyword is taken at the first weighing, and a doubtful one only if nobody goes on speaking.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from host.speech.hearing.deciding.calibration import NO_SUPPORT_NATS, Evidence, Weigh
from host.speech.hearing.deciding.endings import Endings
from host.speech.hearing.deciding.opinion import WordSound, sound_of
from host.speech.hearing.deciding.rules import AnswerRules
from host.speech.hearing.deciding.verdict import Verdict, judge
from host.speech.hearing.recognisers.grammar import ClipReading, Grammar
from host.speech.hearing.recognisers.recogniser import Match, Recogniser
from host.speech.hearing.sound.candidates import (
    BurstFinder,
    Candidate,
    Setting,
    Source,
    from_segment,
    setting_of,
)
from host.speech.hearing.sound.frames import Frame
from host.speech.hearing.sound.utterances import Segment, UtteranceFinder


class Asked(NamedTuple):
    """What counted when something began to be said."""

    token: int
    grammar: Grammar
    awake: bool
    names: tuple[str, ...]


class Decision(NamedTuple):
    token: int
    reading: ClipReading
    sure: bool
    candidate: Candidate
    peak_db: float


@dataclass
class Hypothesis:
    """A candidate, and the best reading of it."""

    candidate: Candidate
    asked: Asked
    verdict: Verdict
    match: Match
    support: float  # The strength of the same meaning in another cut of the same sound.
    sound: WordSound | None
    chance: float = 0.0
    open: bool = True


class AnswerSearch:
    def __init__(
        self,
        recogniser: Recogniser,
        weigh: Weigh,
        finder: UtteranceFinder,
        asked_at: Callable[[int], Asked],
        rules: AnswerRules,
        endings: Endings,
    ) -> None:
        self._recogniser, self._weigh = recogniser, weigh
        self._finder, self._asked_at = finder, asked_at
        self._rules, self._endings = rules, endings
        self._enough = dict(rules.enough)
        self._bursts = BurstFinder(finder.rules)
        self._hypotheses: list[Hypothesis] = []
        self._recognised: list[Candidate] = []
        self._opening: Candidate | None = None  # These may be the first words of an answer.

    @property
    def promising(self) -> bool:
        """Whether an answer is likely to be taken in a moment."""
        return any(each.chance > self._rules.promising_chance for each in self._open)

    @property
    def patience(self) -> int:
        """The frames that must pass before there can be anything to do."""
        now, segment = self._finder.now, self._finder.segment
        times = [each.candidate.last + quiet for each in self._open for quiet in self._enough]
        if segment and self._asked_at(now).grammar.takes_answers:
            times.append(segment.last + self._look_after(segment))
        return min((time - now for time in times if time > now), default=max(self._enough))

    @property
    def _open(self) -> list[Hypothesis]:
        return [each for each in self._hypotheses if each.open]

    def push(self, frame: Frame) -> Decision | None:
        """Call this once the finder has had the frame."""
        now = self._finder.now
        recent = now - self._rules.longest_keyword_frames
        self._hypotheses = [each for each in self._hypotheses if each.candidate.last > recent]
        self._recognised = [each for each in self._recognised if each.last > recent]
        if self._finder.segment is None and not self._hypotheses:
            self._asked_at(now).grammar.rehearse()
        bursts = list(self._bursts.push(frame, now))
        due = [each for each in self._open if now - each.candidate.last in self._enough]
        # The longest comes first, so that "not four" is never taken as "four".
        due.sort(key=lambda each: -each.candidate.length)
        for hypothesis in chain(due, self._new_hypotheses(bursts)):
            if self._is_taken(hypothesis):
                return self._decision(hypothesis, sure=True)
        return self._near_miss() if any(not each.open for each in due) else None

    def forget(self) -> None:
        self._bursts.forget()
        self._hypotheses, self._opening = [], None

    def _new_hypotheses(self, bursts: list[Candidate]) -> Iterator[Hypothesis]:
        now, segment, rules = self._finder.now, self._finder.segment, self._rules
        doubtful = [
            each.candidate._replace(source=Source.SECOND_LOOK)
            for each in self._open
            if each.candidate.source is Source.SEGMENT
            and each.candidate.length <= rules.word_frames
            and now - each.candidate.last == rules.second_look_frames
        ]
        if segment and now - segment.last == self._look_after(segment):
            yield from self._look_at(segment)
        for candidate in (*doubtful, *bursts):
            if self._is_new(candidate) and self._stands_out(candidate):
                yield from self._hypothesis(candidate, self._recognise(candidate))

    def _look_after(self, segment: Segment) -> int:
        """Returns the frames of quiet after which the segment is recognised."""
        rules = self._rules
        is_one_word = rules.blip_frames < segment.length <= rules.word_frames
        if not is_one_word or segment.run > segment.length:
            return rules.sentence_look_frames
        is_clear = segment.prominence > rules.clear_word_db
        return rules.clear_look_frames if is_clear else rules.word_look_frames

    def _look_at(self, segment: Segment) -> Iterator[Hypothesis]:
        """Tries it as the rest of an answer that was begun earlier, and then on its own."""
        alone, opening, rules = from_segment(self._finder, segment), self._opening, self._rules
        tries = [alone]
        resumes = opening and opening.first < alone.first <= opening.last + rules.hesitation_frames
        if opening and resumes and self._asked_at(opening.first).grammar.has_long_answers:
            tries.insert(0, alone._replace(first=opening.first))
        for candidate in filter(self._stands_out, tries):
            matches = self._recognise(candidate)
            begun = any(match.score - match.free > rules.opening_nats for match in matches)
            self._opening = candidate if begun else None
            yield from self._hypothesis(candidate, matches)
            if self.promising:
                return

    def _is_new(self, candidate: Candidate) -> bool:
        """Whether recognising this cut could add anything."""
        rules = self._rules
        overlapping = (each for each in self._open if each.candidate.overlaps(candidate))
        if any(each.verdict.strength >= rules.certain_nats for each in overlapping):
            return False
        return candidate.source is Source.SECOND_LOOK or all(
            abs(other.first - candidate.first) + abs(other.last - candidate.last)
            > rules.same_cut_frames
            for other in self._recognised
        )

    def _stands_out(self, candidate: Candidate) -> bool:
        grammar, rules = self._asked_at(candidate.first).grammar, self._rules
        long = grammar.has_long_answers
        longest = rules.longest_sentence_frames if long else rules.longest_keyword_frames
        if not grammar.takes_answers or candidate.length > longest:
            return False
        setting = setting_of(self._finder, candidate)
        if candidate.source is Source.BURST:
            unbroken = setting.voice_before > rules.unbroken_voice
            fits = setting.talk >= (rules.unbroken_talk_db if unbroken else rules.talk_db)
            fits &= min(setting.before, setting.talk) < rules.quiet_db or not self._recognised
        else:
            fits = max(setting.room, setting.breath) >= rules.segment_room_db
            fits &= setting.talk >= rules.talk_db or setting.breath >= rules.pause_db
        return fits and setting.after >= rules.after_db and setting.voice >= rules.least_voice

    def _recognise(self, candidate: Candidate) -> list[Match]:
        self._recognised.append(candidate)
        rules = self._rules
        wider = rules.wider_frames * (candidate.source is Source.SECOND_LOOK)
        first = candidate.first - rules.before_frames - wider
        samples = self._finder.audio(first, candidate.last + rules.after_frames + wider)
        grammar = self._asked_at(candidate.first).grammar
        return self._recogniser.match(samples, grammar, amid_talk=False)

    def _hypothesis(self, candidate: Candidate, matches: list[Match]) -> Iterator[Hypothesis]:
        if (verdict := judge(matches)) is None:
            return
        match = next(match for match in matches if match.reading == verdict.reading)
        others = (each.verdict for each in self._hypotheses if each.candidate.overlaps(candidate))
        support = max(
            (v.strength for v in others if v.agrees_with(verdict)), default=NO_SUPPORT_NATS
        )
        asked = self._asked_at(candidate.first)
        sound = sound_of(self._finder, candidate, verdict.reading.phrase)
        self._hypotheses.append(Hypothesis(candidate, asked, verdict, match, support, sound))
        yield self._hypotheses[-1]

    def _is_taken(self, each: Hypothesis) -> bool:
        """Weighs a hypothesis again, and closes it if its time is up or someone has spoken."""
        setting, rules = setting_of(self._finder, each.candidate), self._rules
        wait = self._endings.after_reading(
            each.verdict.reading, each.asked.grammar, each.asked.names
        )
        undisturbed = setting.after >= (rules.unbroken_after_db if wait else rules.after_db)
        each.open = undisturbed and setting.waited < max(self._enough)
        each.chance = self._chance(each, setting) if undisturbed else 0.0
        if setting.waited < max(wait, self._endings.after_sound(setting)):
            return False
        enough = min((c for quiet, c in rules.enough if quiet <= setting.waited), default=1.0)
        if setting.before < rules.clear_db:
            enough = max(enough, rules.faint_chance)
        return each.chance > enough and not self._is_part_of_another(each)

    def _is_part_of_another(self, part: Hypothesis) -> bool:
        return any(
            whole.candidate.overlaps(part.candidate)
            and whole.candidate.length > part.candidate.length
            and not whole.verdict.agrees_with(part.verdict)
            and whole.chance > self._rules.rival_chance
            for whole in self._hypotheses
        )

    def _chance(self, each: Hypothesis, setting: Setting) -> float:
        source = each.candidate.source
        chance = self._weigh(
            Evidence(each.verdict, each.match, each.support, setting, source, each.sound)
        )
        odds = self._rules.awake_odds if each.asked.awake else 1.0
        return chance * odds / (chance * odds + 1 - chance)

    def _near_miss(self) -> Decision | None:
        best, rules = max(self._hypotheses, key=lambda each: each.chance), self._rules
        if self.promising or best.chance <= rules.check_chance or not best.verdict.worth_checking:
            return None
        is_clear = setting_of(self._finder, best.candidate).before >= rules.clear_db
        return self._decision(best, sure=False) if is_clear else None

    def _decision(self, each: Hypothesis, *, sure: bool) -> Decision:
        peak = setting_of(self._finder, each.candidate).peak
        return Decision(each.asked.token, each.verdict.reading, sure, each.candidate, peak)
