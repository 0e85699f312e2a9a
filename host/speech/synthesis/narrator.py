"""Renders cues for playback as fast as the voice allows, and likely ones while it is idle."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from host.core.sound import Clip, Cue
from host.speech.audio import Samples, silence
from host.speech.clips import Clips
from host.speech.devices.playback import Piece, Playback
from host.speech.synthesis.chimes import chime_samples
from host.speech.synthesis.sentences import Phrase, sentences
from host.speech.synthesis.voice import Voice

MOST_PREPARED = 24  # More would push the first ones out of the cache.


class Narrator:
    def __init__(self, voice: Voice | None, clips: Clips, playback: Playback) -> None:
        self._voice, self._clips, self._playback = voice, clips, playback
        self._changed = threading.Condition()
        self._cues: deque[Cue] = deque()
        self._likely: deque[Iterator[Samples]] = deque()
        self._hushes = 0
        self._closed = False

    def say(self, cue: Cue) -> None:
        with self._changed:
            self._cues.append(cue)
            self._changed.notify()

    def prepare(self, cues: Sequence[Cue]) -> None:
        with self._changed:
            self._likely = deque(map(self._render, cues[:MOST_PREPARED]))
            self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._cues.clear()
            self._hushes += 1
            self._playback.hush()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._voice:
            self._voice.close()

    def run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._cues or self._likely)
                if self._closed:
                    return
                cue = self._cues.popleft() if self._cues else None
                hushes, likely = self._hushes, self._likely
            if cue:
                self._narrate(cue, hushes)
                if self._voice and not self._cues:
                    self._voice.warm_up()  # Not sooner: the greeting may be in the cache.
            elif next(likely[0], None) is None:  # One sentence, then look for a real cue again.
                likely.popleft()

    def _narrate(self, cue: Cue, hushes: int) -> None:
        rendered = self._render(cue)
        first = True
        while True:
            samples = next(rendered, None)
            with self._changed:
                if hushes != self._hushes:
                    return
                self._playback.add(Piece(cue, samples, first))
            if samples is None:
                return
            first = False

    def _render(self, cue: Cue) -> Iterator[Samples]:
        if not (self._voice and self._playback.present):
            return
        if cue.chime:
            yield chime_samples(cue.chime)
            return
        recorded = {
            part: samples
            for part in cue.parts
            if isinstance(part, Clip) and (samples := self._clips.playable(part.id)) is not None
        }
        parts = (p.text if isinstance(p, Clip) and p not in recorded else p for p in cue.parts)
        for sentence in sentences(parts):
            if len(samples := _spoken(sentence, self._voice, recorded)):
                yield samples


def _spoken(sentence: list[Phrase], voice: Voice, recorded: dict[Clip, Samples]) -> Samples:
    sounds = []
    for sound, pause in sentence:
        sounds += [recorded[sound] if isinstance(sound, Clip) else voice.render(sound)]
        sounds += [silence(pause)]
    return np.concatenate(sounds[:-1])
