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
from host.speech.echo.tones import PING_FILTER, TAPS, filter_against
from host.speech.echo.trust import EchoState, Trust

WINDOW_SAMPLES = span(1.0)  # Each probe looks at this much.
PROBE_EVERY_SAMPLES = span(0.5)
REVERBERATION_SAMPLES = span(0.1)
SHORT_PAUSE_SAMPLES = span(0.4)  # A pause this short isn't worth starting to listen for.
CANCELLER_LEAD_SAMPLES = span(0.05)  # It works best with the direct sound in the middle of a block.
GUEST_HOLD_SAMPLES = span(0.5)  # After a guest is heard, faint sound is let through for this long.

# A delay runs from handing a sound to the speaker until the microphone delivers it.
LONGEST_DELAY_SAMPLES = span(1.0)
LOOK_BACK_SAMPLES = WINDOW_SAMPLES + LONGEST_DELAY_SAMPLES
ASSUMED_DELAY_SAMPLES = span(0.55)  # Until it is measured, this allows for a Bluetooth speaker.
NO_ECHO_DELAY_SAMPLES = span(0.15)
SAME_DELAY_SAMPLES = span(0.002)  # Two probes this close have found the same echo.
MOVED_DELAY_SAMPLES = span(0.03)  # An echo this far from the known one is a new one.

# From these values on, what was heard is the host's voice. `likeness.py` defines the measures.
ECHO_CLARITY = 14.0  # Other talk reaches 10. An echo across a bare room starts at about 15.
ECHO_SHARE = 0.4
ECHO_RESEMBLANCE = 0.45  # A guest reaches 0.42. The host through a moved speaker starts at 0.7.
LASTING_PROBES = 4  # A chance match with one word lasts for three probes at most.

CANCELLED_DB = 20.0  # A canceller that takes this much out is working.
WHISPER_POWER_RATIO = 10 ** (24 / 10)  # What is 24 dB under the microphone's level is only echo.
STRONG_POWER_RATIO = 10  # A block counts as evidence if it is within this of the loudest.
GUEST_POWER_SHARE = 0.4  # A guest's block keeps this much of its power through the canceller.
GUEST_BLOCKS = 2
FLOOR_BLOCK = WINDOW_SAMPLES // BLOCK_SAMPLES // 5  # Sorted by power, this block is the noise.


class EchoGuard:
    def __init__(self, played: Played, *, interrupting: bool = True) -> None:
        self.delay: int | None = None  # The echo's delay in samples, once an echo has been found.
        self.host_speaking = False
        self._played, self.interrupting = played, interrupting
        self._canceller = Canceller()
        self._raw = self._cleaned = np.zeros(WINDOW_SAMPLES, np.float32)
        self._now = self._probed = self._judged = self._guest_heard = 0  # Moments, as in `Played`.
        self._glimpsed = 0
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
        self._raw = np.concatenate((self._raw, samples))[-WINDOW_SAMPLES:]
        self._cleaned = np.concatenate((before, cleaned))[-WINDOW_SAMPLES:]
        if abs(end - self._probed) >= PROBE_EVERY_SAMPLES:
            self._probed = end
            self._probe()
        echo_from = start - self._tail()
        self.host_speaking = self._played.sounding(echo_from, end, "voice")
        if not self.interruptible and (
            self.host_speaking or self._played.sounding(end, end + SHORT_PAUSE_SAMPLES, "voice")
        ):
            return None
        if (taps := self._notches(echo_from - REVERBERATION_SAMPLES, end)) is not None:
            cleaned = np.convolve(np.concatenate((before[1 - len(taps) :], cleaned)), taps, "valid")
        return self._without_whisper(cleaned) if self.host_speaking else cleaned

    def suspects_itself(self, *, more_to_come: bool = False) -> bool:
        """Whether what the listener has just recognised may have been the host's own voice."""
        start, tail = self._now - WINDOW_SAMPLES, self._tail()
        # Audio that has already passed as a guest's is not evidence for the next result too.
        spent = max(0, self._judged - start) // BLOCK_SAMPLES
        if not more_to_come:
            self._judged = self._now
        if not self._has_spoken():
            return False
        echo = likeness(self._cleaned, self._voice())
        if echo.clarity >= ECHO_CLARITY and echo.share >= ECHO_SHARE and echo.delay > tail:
            return True  # It came later than was allowed for.
        cleaned = frame_powers(self._cleaned, BLOCK_SAMPLES)
        raw = frame_powers(self._raw, BLOCK_SAMPLES)
        cleaned[:spent] = 0
        strong = cleaned > cleaned.max() / STRONG_POWER_RATIO
        ends = (start + BLOCK_SAMPLES * (np.flatnonzero(strong) + 1)).tolist()
        in_the_clear = sum(not self._played.sounding(e - tail, e, "voice") for e in ends)
        if not self.interruptible or in_the_clear > len(ends) / 3:
            return False
        if self._host_comes_through(echo):
            return True
        # A guest is most of what the microphone got, at least briefly. Left-over echo never is.
        audible = cleaned > raw.max() / WHISPER_POWER_RATIO
        guest = strong & audible & (cleaned > raw * GUEST_POWER_SHARE)
        return int(np.count_nonzero(guest)) < GUEST_BLOCKS

    def _notches(self, start: int, end: int) -> Samples | None:
        """A filter against the host's other sounds, if any was played in that time."""
        taps = PING_FILTER if self._played.sounding(start, end, "ping") else None
        # A canceller that works takes a tune out with less harm to a voice.
        if not self._trust.proven and self._played.sounding(start, end, "tune"):
            tune = filter_against(self._played.between(start - TAPS, end + TAPS, "tune"))
            return tune if taps is None else np.convolve(tune, taps)
        return taps

    def _tail(self) -> int:
        """For how many samples after it was played a sound may still reach the microphone."""
        if self.delay is not None:
            return self.delay + REVERBERATION_SAMPLES
        return NO_ECHO_DELAY_SAMPLES if self.state is EchoState.ABSENT else ASSUMED_DELAY_SAMPLES

    def _has_spoken(self) -> bool:
        return self._played.sounding(self._now - LOOK_BACK_SAMPLES, self._now, "voice")

    def _voice(self) -> Samples:
        """All of the host's speech whose echo may be in the window."""
        return self._played.between(self._now - LOOK_BACK_SAMPLES, self._now, "voice")

    def _voice_heard(self, delay: int) -> Samples:
        """The host's speech that is in the window, if its echo has that delay."""
        return self._played.between(self._now - delay - WINDOW_SAMPLES, self._now - delay, "voice")

    def _cancel(self, samples: Samples) -> Samples:
        if self.delay is None or not len(samples):
            return samples
        end = self._now - self.delay + CANCELLER_LEAD_SAMPLES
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
        echo = frame_powers(self._raw[-GUEST_HOLD_SAMPLES:], BLOCK_SAMPLES).max()
        powers = frame_powers(cleaned, BLOCK_SAMPLES)
        if powers.max(initial=0) > echo / WHISPER_POWER_RATIO:
            self._guest_heard = self._now
        if abs(self._now - self._guest_heard) < GUEST_HOLD_SAMPLES:
            return cleaned
        floor = np.sort(frame_powers(self._cleaned, BLOCK_SAMPLES))[FLOOR_BLOCK]
        gains = np.sqrt(np.minimum(floor / (powers + 1e-12), 1))
        return np.asarray(cleaned * gains.repeat(BLOCK_SAMPLES))

    def _probe(self) -> None:
        if not self._has_spoken():
            return
        due = self._voice_heard(self.delay or ASSUMED_DELAY_SAMPLES)
        if np.count_nonzero(due) < WINDOW_SAMPLES // 2:
            return
        echo = likeness(self._raw, self._voice())
        # A line that is said twice matches twice, so a canceller that works is left alone.
        failing = self.cancelled_db < CANCELLED_DB / 2
        if failing and self._is_new(echo):
            self.delay, self._canceller = echo.delay, Canceller()
            self._trust.new_echo()
            self._cleaned = self._cancel(self._raw)  # A head start on learning the room.
        elif self.delay is None:
            if echo.clarity < ECHO_CLARITY:
                self._trust.clean()
        elif failing and self._host_comes_through(echo):
            self._trust.leak()
        elif self.cancelled_db >= CANCELLED_DB or unmoved_by(due, self._cleaned):
            self._trust.clean()
        else:
            self._trust.unclear()

    def _is_new(self, echo: EchoMatch) -> bool:
        """Whether this echo is new or has moved. A chance match doesn't last."""
        if echo.clarity < ECHO_CLARITY:
            return False
        same = abs(echo.delay - self._glimpsed) < SAME_DELAY_SAMPLES
        self._glimpsed, self._glimpses = echo.delay, self._glimpses + 1 if same else 1
        if self.state is EchoState.SEARCHING and (same or echo.share >= ECHO_SHARE):
            return True  # At the start, an echo is what is expected.
        moved = self.delay is None or abs(echo.delay - self.delay) > MOVED_DELAY_SAMPLES
        return moved and self._glimpses >= LASTING_PROBES

    def _host_comes_through(self, echo: EchoMatch) -> bool:
        delays = {self.delay, echo.delay if echo.clarity >= ECHO_CLARITY else None}
        return any(
            resemblance(self._cleaned, self._voice_heard(delay)) >= ECHO_RESEMBLANCE
            for delay in delays
            if delay is not None
        )
