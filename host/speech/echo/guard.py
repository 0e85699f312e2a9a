"""Decides what the listener may have of the microphone's audio.

The host starts by taking turns: it doesn't listen while its own voice may be in the room. Meanwhile
the guard looks for that voice at the microphone, and tries to cancel it. `trust.py` says when that
has gone well enough to listen all the time. As a last defence, whatever is recognised during the
host's speech must be more than the remains of its echo.
"""

import numpy as np

from host.speech.audio import BLOCK_SAMPLES, Samples, frame_powers, level_db, span
from host.speech.echo.canceller import REACH_SAMPLES, Canceller
from host.speech.echo.likeness import EchoMatch, likeness, resemblance, unmoved_by
from host.speech.echo.played import Played
from host.speech.echo.tones import TAPS, filter_against
from host.speech.echo.trust import EchoState, Trust
from host.speech.synthesis.chimes import PING_FILTER


class Spans:
    """Lengths of time, in samples."""

    WINDOW = span(1.0)  # What each probe looks at.
    PROBE_EVERY = span(0.5)
    REVERBERATION = span(0.1)
    BETWEEN_SENTENCES = span(0.4)  # A pause this short isn't worth starting to listen for.
    CANCELLER_LEAD = span(0.05)  # It works best with the direct sound in the middle of a block.
    GUEST_HOLD = span(0.5)  # After a guest is heard, faint sound is let through for this long.


class Delays:
    """From handing a sound to the speaker until the microphone delivers it, in samples."""

    LONGEST = span(1.0)
    ASSUMED = span(0.55)  # Until it is measured: a Bluetooth speaker, and both buffers.
    WITHOUT_ECHO = span(0.15)
    SAME = span(0.002)  # Two probes this close have found the same echo.
    MOVED = span(0.03)  # An echo this far from the known one is a new one.


class Match:
    """When what was heard counts as the host's voice. `likeness.py` defines the measures."""

    CLARITY = 14.0  # Other talk reaches 10. An echo across a bare room starts at about 15.
    SHARE = 0.4
    RESEMBLANCE = 0.45  # A guest reaches 0.42. The host through a moved speaker starts at 0.7.
    LASTING_PROBES = 4  # A chance match with one word lasts for three probes at most.


class Decibels:
    """How far below the microphone's own level."""

    CANCELLED = 20.0
    WHISPER = 24.0  # Whatever is fainter than this is left-over echo, and no guest.


class EchoGuard:
    def __init__(self, played: Played, *, interrupting: bool = True) -> None:
        self.delay: int | None = None  # From handing a sound over to hearing it, if it is heard.
        self.host_speaking = False
        self._played, self.interrupting = played, interrupting
        self._canceller = Canceller()
        self._raw = self._cleaned = np.zeros(Spans.WINDOW, np.float32)
        self._now = self._probed = self._judged = self._guest_heard = self._glimpsed = 0
        self._glimpses = 0  # Probes in a row that have found an echo at the `_glimpsed` delay.
        self._trust = Trust()

    @property
    def state(self) -> EchoState:
        return self._trust.state

    @property
    def interruptible(self) -> bool:
        return self.interrupting and self._trust.proven

    @property
    def cancelled_db(self) -> float:
        """How much has been taken out of the last second."""
        return level_db(self._raw) - level_db(self._cleaned)

    def process(self, samples: Samples, start: int) -> Samples | None:
        """What the listener may have of these whole blocks: None while the host takes its turn."""
        end = self._now = start + len(samples)
        cleaned, before = self._cancel(samples), self._cleaned
        self._raw = np.concatenate((self._raw, samples))[-Spans.WINDOW :]
        self._cleaned = np.concatenate((before, cleaned))[-Spans.WINDOW :]
        if abs(end - self._probed) >= Spans.PROBE_EVERY:
            self._probed = end
            self._probe()
        echo_from = start - self._tail()
        self.host_speaking = self._played.sounding(echo_from, end, "voice")
        if not self.interruptible and (
            self.host_speaking or self._played.sounding(end, end + Spans.BETWEEN_SENTENCES, "voice")
        ):
            return None
        if (taps := self._notches(echo_from - Spans.REVERBERATION, end)) is not None:
            cleaned = np.convolve(np.concatenate((before[1 - len(taps) :], cleaned)), taps, "valid")
        return self._without_whisper(cleaned) if self.host_speaking else cleaned

    def suspects_itself(self, *, more_to_come: bool = False) -> bool:
        """Whether what the listener has just recognised may have been the host's own voice."""
        start, tail = self._now - Spans.WINDOW, self._tail()
        # Audio that has already passed as a guest's is not evidence for the next result too.
        spent = max(0, self._judged - start) // BLOCK_SAMPLES
        if not more_to_come:
            self._judged = self._now
        if not self._played.sounding(start - Delays.LONGEST, self._now, "voice"):
            return False
        echo = likeness(self._cleaned, self._voice())
        if echo.clarity >= Match.CLARITY and echo.share >= Match.SHARE and echo.delay > tail:
            return True  # It came later than was allowed for.
        cleaned, raw = (
            frame_powers(self._cleaned, BLOCK_SAMPLES),
            frame_powers(self._raw, BLOCK_SAMPLES),
        )
        cleaned[:spent] = 0
        strong = cleaned > cleaned.max() / 10
        ends = (start + BLOCK_SAMPLES * (np.flatnonzero(strong) + 1)).tolist()
        in_the_clear = sum(not self._played.sounding(e - tail, e, "voice") for e in ends)
        if not self.interruptible or in_the_clear > len(ends) / 3:
            return False
        if self._host_comes_through(echo):
            return True
        # A guest is most of what the microphone got, at least briefly. Left-over echo never is.
        audible = cleaned > raw.max() / 10 ** (Decibels.WHISPER / 10)
        return int(np.count_nonzero(strong & audible & (cleaned > raw * 0.4))) < 2

    def _notches(self, start: int, end: int) -> Samples | None:
        """A filter against the host's other sounds, if any was played in that time."""
        taps = PING_FILTER if self._played.sounding(start, end, "ping") else None
        # A canceller that works takes a tune out with less harm to a voice.
        if not self._trust.proven and self._played.sounding(start, end, "tune"):
            tune = filter_against(self._played.between(start - TAPS, end + TAPS, "tune"))
            return tune if taps is None else np.convolve(tune, taps)
        return taps

    def _tail(self) -> int:
        if self.delay is not None:
            return self.delay + Spans.REVERBERATION
        return Delays.WITHOUT_ECHO if self.state is EchoState.ABSENT else Delays.ASSUMED

    def _voice(self) -> Samples:
        return self._played.between(self._now - Spans.WINDOW - Delays.LONGEST, self._now, "voice")

    def _voice_heard(self, delay: int) -> Samples:
        return self._played.between(self._now - delay - Spans.WINDOW, self._now - delay, "voice")

    def _cancel(self, samples: Samples) -> Samples:
        if self.delay is None or not len(samples):
            return samples
        end = self._now - self.delay + Spans.CANCELLER_LEAD
        start = end - len(samples)
        if self._played.sounding(start - REACH_SAMPLES, end):
            # From tones it would learn a few pitches, and unlearn the rest.
            learn = self._played.sounding(start - REACH_SAMPLES, end, "voice")
            return self._canceller.process(samples, self._played.between(start, end), learn=learn)
        self._canceller.skip(len(samples))
        return samples

    def _without_whisper(self, cleaned: Samples) -> Samples:
        """In a quiet room even a well cancelled voice can be recognised, so it is turned down."""
        if self.delay is None:
            return cleaned
        echo = frame_powers(self._raw[-Spans.GUEST_HOLD :], BLOCK_SAMPLES).max()
        powers = frame_powers(cleaned, BLOCK_SAMPLES)
        if powers.max(initial=0) > echo / 10 ** (Decibels.WHISPER / 10):
            self._guest_heard = self._now
        if abs(self._now - self._guest_heard) < Spans.GUEST_HOLD:
            return cleaned
        floor = np.sort(frame_powers(self._cleaned, BLOCK_SAMPLES))[
            Spans.WINDOW // BLOCK_SAMPLES // 5
        ]
        return np.asarray(
            cleaned * np.sqrt(np.minimum(floor / (powers + 1e-12), 1)).repeat(BLOCK_SAMPLES)
        )

    def _probe(self) -> None:
        if not self._played.sounding(self._now - Spans.WINDOW - Delays.LONGEST, self._now, "voice"):
            return
        due = self._voice_heard(self.delay or Delays.ASSUMED)
        if np.count_nonzero(due) < Spans.WINDOW // 2:
            return
        echo = likeness(self._raw, self._voice())
        # A line that is said twice matches twice, so a canceller that works is left alone.
        failing = self.cancelled_db < Decibels.CANCELLED / 2
        if failing and self._is_new(echo):
            self.delay, self._canceller = echo.delay, Canceller()
            self._trust.new_echo()
            self._cleaned = self._cancel(self._raw)  # A head start on learning the room.
        elif self.delay is None:
            if echo.clarity < Match.CLARITY:
                self._trust.clean()
        elif failing and self._host_comes_through(echo):
            self._trust.leak()
        elif self.cancelled_db >= Decibels.CANCELLED or unmoved_by(due, self._cleaned):
            self._trust.clean()
        else:
            self._trust.unclear()

    def _is_new(self, echo: EchoMatch) -> bool:
        """An echo that is new or has moved. A chance match doesn't last."""
        if echo.clarity < Match.CLARITY:
            return False
        same = abs(echo.delay - self._glimpsed) < Delays.SAME
        self._glimpsed, self._glimpses = echo.delay, self._glimpses + 1 if same else 1
        if self.state is EchoState.SEARCHING and (same or echo.share >= Match.SHARE):
            return True  # At the start, an echo is what is expected.
        moved = self.delay is None or abs(echo.delay - self.delay) > Delays.MOVED
        return moved and self._glimpses >= Match.LASTING_PROBES

    def _host_comes_through(self, echo: EchoMatch) -> bool:
        delays = {self.delay, echo.delay if echo.clarity >= Match.CLARITY else None}
        return any(
            resemblance(self._cleaned, self._voice_heard(delay)) >= Match.RESEMBLANCE
            for delay in delays
            if delay is not None
        )
