"""Listens for a guest giving their name. It must be all that they say, with quiet on both sides."""

from typing import NamedTuple

import numpy as np

from host.core.names import is_first_name, name_in, sound_of
from host.core.resemblance import resemblance
from host.core.text import fold
from host.speech.hearing.deciding.endings import Endings
from host.speech.hearing.names.rules import NameRules
from host.speech.hearing.names.writing import list_in, spellings_in
from host.speech.hearing.recognisers.guesses import guesses_of
from host.speech.hearing.recognisers.recogniser import Recogniser, Samples
from host.speech.hearing.sound.frames import MAYBE_VOICED
from host.speech.hearing.sound.utterances import Moment, Segment, UtteranceFinder

NO_CLIP: Samples = np.zeros(0, np.float32)
LEAD_IN_SHARE = 0.25  # This much silence is put before a cut, so that it sounds like a whole word.


class GivenName(NamedTuple):
    spellings: tuple[str, ...] = ()  # There are none if the name was too unclear to write.
    samples: Samples = NO_CLIP  # The name alone, if it could be cut from its sentence.
    others: tuple[str, ...] = ()  # Any names that followed it in a list.
    spelt: bool = False


class _NameTurn(NamedTuple):
    first: int
    last: int
    peak_db: float


class NameTaker:
    def __init__(
        self, recogniser: Recogniser, finder: UtteranceFinder, rules: NameRules, endings: Endings
    ) -> None:
        self._recogniser, self._finder = recogniser, finder
        self._rules, self._endings = rules, endings
        self._turn: _NameTurn | None = None
        self._given: GivenName | None = None

    def forget(self) -> None:
        self._turn = None

    def push(self, moment: Moment | None, segment: Segment | None) -> GivenName | None:
        """Gives a name once its turn is over. A turn that was plainly other talk gives nothing."""
        rules, turn = self._rules, self._turn
        if segment and not (turn and segment.peak < turn.peak_db - rules.softer_db):
            if moment is Moment.END and segment.voice >= rules.least_voice:
                goes_on = turn and turn.peak_db > segment.peak - rules.softer_db
                first = turn.first if turn and goes_on else segment.start
                self._turn = _NameTurn(first, segment.last, segment.peak)
                self._given = self._read(self._turn)  # The wait for more hides this work.
            return None
        listed = self._given is not None and any(map(is_first_name, self._given.spellings[:1]))
        if turn is None or self._finder.now - turn.last < self._endings.after_name(listed=listed):
            return None
        self._turn = None
        return self._given

    def _read(self, turn: _NameTurn) -> GivenName | None:
        rules, edge = self._rules, self._rules.edge_frames
        if not rules.name_frames.start <= turn.last - turn.first + 1 < rules.longest_turn_frames:
            return None
        samples = self._finder.audio(turn.first - edge, turn.last + edge)
        guesses = guesses_of(self._recogniser, samples)
        if names := list_in(guesses, rules):
            # A list can't be cut into clips, so it is taken only if every name can be written.
            listed = all(map(is_first_name, names))
            return GivenName(names[:1], others=names[1:]) if listed else GivenName()
        brief = turn.last - turn.first <= rules.name_frames.stop
        if not (spellings := spellings_in(guesses, rules)):
            understood = guesses and guesses[0].text and guesses[0].score > rules.understood_nats
            return GivenName() if brief and not understood else None
        said = next(guess.text for guess in guesses if name_in(guess.text))
        if sum(len(word) == 1 for word in fold(said).split()) >= len(spellings[0]):
            return GivenName(spellings, spelt=True)
        if fold(said) != fold(name_in(said) or ""):  # The name had an introduction.
            return GivenName(spellings, self._name_alone(turn, said, spellings))
        # Only a listed name can be told from a scrap of slow talk.
        listed = all(map(is_first_name, spellings[0].split()))
        if listed or (brief and not self._follows_talk(turn)):
            return GivenName(spellings, samples if brief else NO_CLIP)
        return None

    def _follows_talk(self, turn: _NameTurn) -> bool:
        first = turn.first - self._rules.calm_before_frames
        before = self._finder.frames(first, turn.first - self._rules.edge_frames)
        as_loud_db = turn.peak_db - self._rules.softer_db
        return any(frame.voice > MAYBE_VOICED and frame.level > as_loud_db for frame in before)

    def _name_alone(self, turn: _NameTurn, said: str, spellings: tuple[str, ...]) -> Samples:
        """Cuts near where the name should begin, and keeps the first cut that is only the name."""
        rules, reach = self._rules, self._rules.cut_reach_frames
        share = len(sound_of(spellings[0])) / len(sound_of(said))
        likeliest = turn.last - round(min(1.0, share) * (turn.last - turn.first))
        for step in sorted(range(-rules.cut_tries // 2, rules.cut_tries // 2), key=abs):
            around = likeliest + step * 2 * reach
            first = self._quietest(around - reach, around + reach)
            if turn.last - first not in rules.name_frames:
                continue
            samples = self._finder.audio(first, turn.last + self._rules.edge_frames)
            lead_in = int(LEAD_IN_SHARE * len(samples))
            heard = self._recogniser.transcribe(np.pad(samples, (lead_in, 0)))
            alone = len(heard.split()) <= len(spellings[0].split())
            if alone and max(resemblance(heard, s) for s in spellings) >= rules.cut_resemblance:
                return samples
        return NO_CLIP

    def _quietest(self, first: int, last: int) -> int:
        levels = [frame.level for frame in self._finder.frames(first, last)]
        return last - int(np.argmin(levels[::-1])) if levels else last
