"""Makes the sound of a cue, sentence by sentence, from whatever can be had in time."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from host.core.sound import Clip, Cue
from host.speech.audio import Samples, silence
from host.speech.clips import Clips
from host.speech.synthesis.chimes import chime_samples
from host.speech.synthesis.prosody import at_speed, on_the_beat, rising, should_rise
from host.speech.synthesis.sentences import BEAT_PAUSE_SECONDS, Phrase, sentences
from host.speech.synthesis.voice import Voice

# Piper says a short word less clearly alone, so a sentence may be this late to be said whole.
WORTH_WAITING_SECONDS = 0.4
MOST_MISSING_SHARE = 0.6  # Pieces are joined only if no more of their letters need rendering.


class CueRenderer:
    def __init__(self, voice: Voice, clips: Clips) -> None:
        self.speed = 1.0
        self._voice, self._clips = voice, clips

    def sounds(self, cue: Cue, seconds_in_hand: Callable[[], float]) -> Iterator[Samples]:
        """`seconds_in_hand` is how long the speaker has before it runs out of things to play."""
        if cue.chime:
            yield chime_samples(cue.chime)
        elif not cue.countdown:
            yield from self._spoken(cue, seconds_in_hand)
        elif counts := list(self._spoken(cue, seconds_in_hand)):
            yield on_the_beat(counts, self.speed)

    def _spoken(self, cue: Cue, seconds_in_hand: Callable[[], float]) -> Iterator[Samples]:
        recorded = self._recorded(cue)
        for sentence in _sentences(cue, recorded):
            sounds = []
            for phrase in sentence:
                sounds.append(silence(BEAT_PAUSE_SECONDS * phrase.beat))
                for sound, pause, *_ in self._within(seconds_in_hand(), phrase):
                    said = recorded[sound] if isinstance(sound, Clip) else self._voice.render(sound)
                    sounds += [said, silence(pause)]
            samples = np.concatenate(sounds[:-1])
            words = " ".join(phrase.sound for phrase in sentence if isinstance(phrase.sound, str))
            if sentence[-1].asks and should_rise(words):
                samples = rising(samples)
            if samples.any():
                yield at_speed(samples, self.speed)

    def least_for(self, cues: Sequence[Cue]) -> Iterator[str]:
        """The texts that must be rendered for these cues to be played at once."""
        for phrase in self._phrases(cues):
            yield from _texts(self._within(0, phrase))

    def best_for(self, cues: Sequence[Cue]) -> list[str]:
        """The texts that must be rendered for these cues to be said in whole phrases."""
        return _texts(self._phrases(cues))

    def pieces_of(self, cue: Cue) -> list[str]:
        return [text for phrase in self._phrases([cue]) for text in _texts(phrase.pieces)]

    def _phrases(self, cues: Sequence[Cue]) -> list[Phrase]:
        said = (sentence for cue in cues for sentence in _sentences(cue, self._recorded(cue)))
        return [phrase for sentence in said for phrase in sentence]

    def _within(self, seconds: float, phrase: Phrase) -> Sequence[Phrase]:
        """The phrase whole if there is time for that, or else its pieces if they are quicker."""
        whole = phrase.sound
        if isinstance(whole, Clip) or self._voice.is_ready(whole):
            return [phrase]
        if self._voice.seconds_to_render(len(whole)) <= seconds + WORTH_WAITING_SECONDS:
            return [phrase]
        missing = sum(len(t) for t in _texts(phrase.pieces) if not self._voice.is_ready(t))
        return phrase.pieces if missing <= MOST_MISSING_SHARE * len(whole) else [phrase]

    def _recorded(self, cue: Cue) -> dict[Clip, Samples]:
        return {
            part: samples
            for part in cue.parts
            if isinstance(part, Clip) and (samples := self._clips.playable(part.id)) is not None
        }


def _texts(phrases: Sequence[Phrase]) -> list[str]:
    return [phrase.sound for phrase in phrases if isinstance(phrase.sound, str)]


def _sentences(cue: Cue, recorded: dict[Clip, Samples]) -> list[list[Phrase]]:
    parts = (
        (part.spoken or part.text) if isinstance(part, Clip) and part not in recorded else part
        for part in cue.parts
    )
    return sentences(parts, cue.beats)
