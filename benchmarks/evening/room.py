"""A room whose clock is the count of samples, so an evening doesn't depend on the machine's load.

The ears, the session and the voice are the real ones. Only the two sound cards are made up.
"""

import math
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.hearing import sounds
from benchmarks.hearing.voices import CACHE
from benchmarks.live import GUEST_POWER
from host.core.sound import CueEnded, CueStarted
from host.session.ports import Tick
from host.speech.audio import BLOCK_SAMPLES, EAR_RATE, VOICE_RATE, gain, resample, span
from host.speech.clips import Clips
from host.speech.devices.playback import SHORT_PAUSE_SECONDS, role_of
from host.speech.echo import EchoGuard
from host.speech.echo.played import Played
from host.speech.faults import Faults
from host.speech.listening.ears import Ears
from host.speech.listening.recognition import Recognition
from host.speech.synthesis.cues import CueRenderer
from host.speech.synthesis.sentences import SENTENCE_PAUSE_SECONDS
from host.speech.synthesis.voice import Voice
from host.testing import Driver
from host.testing.driver import UPTIME_SECONDS

LONGEST = span(3600)
LONGEST_STEP = span(0.1)
ECHO_DELAY, HOST_DB = span(0.08), -7.5  # The host reaches the microphone about as loud as a guest.
DECAY_SECONDS, DIRECT_DB = 0.35, 8


class Laid(NamedTuple):
    start: int
    end: int


class Table(Driver):
    def finish_speaking(self):
        """The room ends each line when its sound is over."""


@contextmanager
def voice_and_ears(config):
    """Yields the arguments that a `Room` takes after its table."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Voice(config.speech, config.models_folder, CACHE, Faults(print))) as voice,
        closing(Recognition(config.speech, config.models_folder, Faults(print, None))) as hearing,
    ):
        hearing.load()
        clips = Clips(Path(scratch))
        yield CueRenderer(voice, clips), hearing, clips


class Room:
    def __init__(self, table, renderer, recognition, clips, babble_decibels, seed):
        self.table, self.now, self.rng = table, 0, np.random.default_rng(seed)
        self.host_sounds = []  # Where each of the host's sentences lies.
        self.hushes = []  # When the host was stopped in mid-line.
        self.free_at = 0  # When all that the host has been given to say will be over.
        self._renderer, self._recognition, self._played = renderer, recognition, Played()
        self._ears = Ears(EchoGuard(self._played), recognition, clips, table.send)
        self._cues, self._started, self._after_chime = {}, set(), False
        cafe = sounds.cafe("report")
        level = math.sqrt(GUEST_POWER / np.mean(cafe**2)) * gain(-babble_decibels)
        self._guests = np.resize(cafe * np.float32(level), LONGEST)
        self._echo = np.zeros(LONGEST, np.float32)

    def speak(self, samples, delay=0.0, decibels=0.0):
        """Plays a guest's words, with the echo of their own seat."""
        wet = sounds.echoing(samples, self.rng, DECAY_SECONDS, DIRECT_DB)
        start = self.now + span(delay)
        self._guests[start : start + len(wet)] += sounds.at_power(wet, GUEST_POWER) * gain(decibels)
        return Laid(start, start + len(samples))

    def run_until(self, moment):
        while self.now < moment:
            self.step()

    def step(self):
        self._follow_the_host()
        self._recognition.expect = self.table.speaker.expecting
        start = self.now
        self.now += min(LONGEST_STEP, max(1, -(-self._ears.batch // BLOCK_SAMPLES)) * BLOCK_SAMPLES)
        self.table.now = UPTIME_SECONDS + self.now / EAR_RATE
        heard = self._guests[start : self.now] + self._echo[start : self.now]
        self._ears.hear(heard, start, after_gap=not start)
        if (self.table.session.next_deadline or math.inf) <= self.table.now:
            self.table.send(Tick())
        self._played.forget_before(self.now)
        self._follow_the_host()

    def _follow_the_host(self):
        queue = self.table.speaker.queue
        if self._cues.keys() - {cue.id for cue in queue}:
            self._hush()
        for cue in queue:
            if cue.id not in self._cues:
                self._cues[cue.id] = self._lay(cue)
        if not queue or (laid := self._cues[(cue := queue[0]).id]).start > self.now:
            return
        if cue.id not in self._started:
            self._started.add(cue.id)
            self.table.send(CueStarted(cue.id))
        elif laid.end <= self.now and not (cue.chime == "listen" and self._ears.shut):
            del self._cues[queue.pop(0).id]
            self.table.send(CueEnded(cue.id))

    def _lay(self, cue):
        starts = []
        for sentence in self._renderer.sounds(cue, lambda: math.inf):
            samples = resample(sentence, VOICE_RATE, EAR_RATE) * gain(HOST_DB)
            pause = (
                SHORT_PAUSE_SECONDS if cue.chime or self._after_chime else SENTENCE_PAUSE_SECONDS
            )
            start = max(self.now, self.free_at + span(pause)) // BLOCK_SAMPLES * BLOCK_SAMPLES
            self._played.add(start, samples, role_of(cue))
            wet = sounds.convolved(samples, _SPEAKER)
            self._echo[start + ECHO_DELAY :][: len(wet)] += wet
            self.free_at, self._after_chime = start + len(samples), bool(cue.chime)
            self.host_sounds += [Laid(start, self.free_at)] * (not cue.chime)
            starts.append(start)
        return Laid(min(starts, default=self.now), self.free_at)

    def _hush(self):
        self.hushes.append(self.now)
        self._played.cut(self.now)
        self._echo[self.now + ECHO_DELAY : self.free_at + EAR_RATE] = 0
        begun = (each for each in self.host_sounds if each.start < self.now)
        self.host_sounds = [Laid(each.start, min(each.end, self.now)) for each in begun]
        self._cues, self.free_at, self._after_chime = {}, min(self.free_at, self.now), True


_SPEAKER = sounds.room_response(np.random.default_rng(0), DECAY_SECONDS, DIRECT_DB)
