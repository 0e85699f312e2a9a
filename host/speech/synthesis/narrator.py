"""Hands playback the sound of each cue, in order and as soon as it can be had."""

import threading
from collections import deque

from host.core.sound import Cue
from host.speech.devices.playback import Piece, Playback
from host.speech.synthesis.cues import CueRenderer
from host.speech.synthesis.rehearsal import Rehearser


class Narrator:
    def __init__(self, renderer: CueRenderer, rehearser: Rehearser, playback: Playback) -> None:
        self._renderer, self._rehearser, self._playback = renderer, rehearser, playback
        self._changed = threading.Condition()
        self._cues: deque[Cue] = deque()
        self._hushes = 0  # If this changes while a cue is being rendered, the cue is dropped.
        self._closed = False

    def say(self, cue: Cue) -> None:
        with self._changed:
            self._cues.append(cue)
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

    def run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._cues)
                if self._closed:
                    return
            with self._rehearser.held():
                while self._narrate_next():
                    pass
            if self._playback.present:
                self._rehearser.warm_up()  # Not sooner: the greeting may be in the cache.

    def _narrate_next(self) -> bool:
        """Returns False if no cue was waiting."""
        with self._changed:
            if self._closed or not self._cues:
                return False
            cue, hushes = self._cues.popleft(), self._hushes
        sounds = self._renderer.sounds(cue, self._playback.seconds_in_hand)
        first = True
        while True:
            samples = next(sounds, None) if self._playback.present else None
            with self._changed:
                if hushes != self._hushes:
                    return True
                self._playback.add(Piece(cue, samples, first))
            if samples is None:
                if cue.chime == "listen":
                    self._rehearser.make_way(self._playback.seconds_in_hand())
                return True
            first = False
