"""Gives each wake phrase to the search that suits it."""

from host.speech.hearing.deciding.verdict import Verdict
from host.speech.hearing.recognisers.grammar import Grammar
from host.speech.hearing.recognisers.recogniser import Recogniser
from host.speech.hearing.sound.frames import Frame
from host.speech.hearing.sound.utterances import Moment, Segment, UtteranceFinder
from host.speech.hearing.wake.spotted import SpottedSearch
from host.speech.hearing.wake.spotter import Spotters
from host.speech.hearing.wake.unspotted import UnspottedSearch


class Waking:
    def __init__(self, recogniser: Recogniser, finder: UtteranceFinder, spotters: Spotters) -> None:
        self._spotters = spotters
        self._spotted = SpottedSearch(recogniser, spotters)
        self._unspotted = UnspottedSearch(recogniser, finder)

    @property
    def just_called(self) -> bool:
        """Whether a wake phrase may have ended a moment ago, however doubtful."""
        return self._spotted.just_called

    @property
    def surely_called(self) -> bool:
        return self._spotted.surely_called

    def forget(self) -> None:
        self._spotted.forget()
        self._unspotted.forget()

    def push(
        self,
        frame: Frame,
        moment: Moment | None,
        segment: Segment | None,
        grammar: Grammar,
        *,
        awake: bool,
        busy: bool,
    ) -> Verdict | None:
        """Takes every frame, and gives a verdict to act on. While `busy`, an answer is due."""
        verdict = self._spotted.push(frame, moment, segment, grammar, busy=busy)
        untrained = tuple(phrase for phrase in grammar.wake if not self._spotters.get(phrase))
        if verdict or not untrained:
            return verdict
        grammar = grammar.woken_by(untrained)
        return self._unspotted.push(moment, segment, grammar, awake=awake, busy=busy)
