"""Keeps the host from hearing itself. It has no threads, devices or clock.

It starts by taking turns: the ears are shut while the host's voice may be in the room. Meanwhile it
looks for that voice at the microphone, and tries the echo canceller on it. Only once the voice is
shown to be absent or cancelled do the ears stay open, and they shut again if it comes back.
"""

import numpy as np
from pywebrtc_audio import EchoCanceller

from host.speech.audio import EAR_RATE, Samples, frame_powers, level_db, power_db
from host.speech.chimes import LISTEN_HZ
from host.speech.likeness import likeness
from host.speech.played import Played


def _span(seconds: float) -> int:
    return round(seconds * EAR_RATE)


WINDOW = _span(1.0)
PROBE_EVERY = _span(0.5)
LONGEST_DELAY = _span(1.0)
ASSUMED_DELAY = _span(0.55)  # Until it is measured: a Bluetooth speaker, and both buffers.
DELAY_WITHOUT_ECHO = _span(0.15)
REVERBERATION = _span(0.1)
BETWEEN_SENTENCES = _span(0.4)
CANCELLER_LEAD = _span(0.04)  # It needs to see a sound a little before its echo.

ECHO_CLARITY = 14.0  # Other talk reaches 10. An echo across a bare room starts at about 15.
LEAK_SHARE = 0.3
CANCELLED_DB = 18.0
ROOM_MARGIN_DB = 2.0
PROOF = 3  # Good probes needed. It doubles after each let-down.
LONGEST_PROOF = 48
DOUBT = 16  # Probes in a row that can't tell a guest from a leak.


class EchoGuard:
    def __init__(self, played: Played, *, interrupting: bool = True) -> None:
        self._played, self._interrupting = played, interrupting
        self.delay: int | None = None  # From handing a sound over to hearing it, if it is heard.
        self.host_speaking = False
        self._probes_without_echo = 0
        self._canceller: EchoCanceller | None = None
        self._shift = 0
        self._raw = self._cleaned = np.zeros(WINDOW, np.float32)
        self._now = self._probed = 0
        self._room_db = -120.0
        self._good = self._doubtful = 0
        self._proof = PROOF

    @property
    def interruptible(self) -> bool:
        return self._interrupting and self._good >= self._proof

    def process(self, samples: Samples, start: int) -> Samples | None:
        """What the listener may have of this audio. It must be whole hundredths of a second."""
        end = self._now = start + len(samples)
        tail = self._tail()
        echoing = self.host_speaking = self._played.sounding(start - tail, end, "voice", "tune")
        if self._canceller and echoing:
            far = self._played.between(start - self._shift, end - self._shift, "voice", "tune")
            cleaned = self._canceller.process(self._without_ping(samples, start), far)
        else:
            cleaned = self._without_ping(samples, start)
        self._raw = np.concatenate((self._raw, samples))[-WINDOW:]
        self._cleaned = np.concatenate((self._cleaned, cleaned))[-WINDOW:]
        if abs(end - self._probed) >= PROBE_EVERY:
            self._probed = end
            self._probe()
        if self.interruptible:
            return cleaned
        resuming = self._played.sounding(end, end + BETWEEN_SENTENCES, "voice")
        return None if echoing or resuming else cleaned

    def suspects_itself(self) -> bool:
        """Whether what the listener has just recognised may have been the host's own voice."""
        if not self._played.sounding(self._now - WINDOW - LONGEST_DELAY, self._now, "voice"):
            return False
        if not self.interruptible:
            return self._late_echo()
        if self._leaking():
            self._distrust()
            return True
        size = _span(0.05)
        cleaned, raw = frame_powers(self._cleaned, size), frame_powers(self._raw, size)
        loudest = self._now - WINDOW + int(cleaned.argmax()) * size
        faint = power_db(cleaned.max()) < power_db(raw.max()) - CANCELLED_DB
        return faint and self._played.sounding(loudest - self._tail(), loudest, "voice")

    def _tail(self) -> int:
        if self.delay is not None:
            return self.delay + REVERBERATION
        return DELAY_WITHOUT_ECHO if self._probes_without_echo >= PROOF else ASSUMED_DELAY

    def _voice(self) -> Samples:
        return self._played.between(self._now - WINDOW - LONGEST_DELAY, self._now, "voice")

    def _probe(self) -> None:
        start = self._now - WINDOW
        if not self._played.sounding(start - LONGEST_DELAY, self._now, "voice", "tune", "ping"):
            self._room_db = level_db(self._raw)
            return
        voice = self._voice()
        due = voice[LONGEST_DELAY - (self.delay or ASSUMED_DELAY) :][:WINDOW]
        if np.count_nonzero(due) < WINDOW // 2:
            return
        echo = likeness(self._raw, voice)
        if echo.clarity >= ECHO_CLARITY and self._moved(echo.delay):
            return
        if self.delay is None:
            # A dead microphone passes too, which does no harm: any echo after that is a leak.
            self._probes_without_echo += 1
            self._good += 1
        elif self._leaking():
            self._distrust()
        elif level_db(self._cleaned) <= max(
            level_db(self._raw) - CANCELLED_DB, self._room_db + ROOM_MARGIN_DB
        ):
            self._good, self._doubtful = self._good + 1, 0
        else:
            self._doubtful += 1
            if self._doubtful >= DOUBT:
                self._good = 0

    def _moved(self, delay: int) -> bool:
        """Start afresh if the echo is new, or is not where it was."""
        if self.delay is not None and abs(delay - self.delay) < CANCELLER_LEAD * 3 // 4:
            return False
        self.delay, self._shift = delay, max(delay - CANCELLER_LEAD, 0)
        self._canceller = EchoCanceller(EAR_RATE) if self._interrupting else None
        self._good = self._doubtful = 0
        return True

    def _late_echo(self) -> bool:
        echo = likeness(self._raw, self._voice())
        was_shut_until = self._tail()
        return echo.clarity >= ECHO_CLARITY and echo.delay > was_shut_until

    def _leaking(self) -> bool:
        if level_db(self._cleaned) < level_db(self._raw) - CANCELLED_DB:
            return False
        left = likeness(self._cleaned, self._voice())
        return left.clarity >= ECHO_CLARITY and (left.share >= LEAK_SHARE or self.delay is None)

    def _distrust(self) -> None:
        if self.interruptible:
            self._proof = min(self._proof * 2, LONGEST_PROOF)
        self._good = 0

    def _without_ping(self, samples: Samples, start: int) -> Samples:
        if not self._played.sounding(start - self._tail() - 2 * REVERBERATION, self._now, "ping"):
            return samples
        before = self._raw[1 - len(PING_FILTER) :]
        return np.convolve(np.concatenate((before, samples)), PING_FILTER, "valid")


def _notch(hertz: float) -> Samples:
    """Takes out about 300 Hz around that pitch, and adds no delay."""
    steps = np.arange(160)
    turn, radius = 2 * np.pi * hertz / EAR_RATE, 0.96
    ringing = radius**steps * np.sin(turn * (steps + 1)) / np.sin(turn)
    once = radius * np.convolve([1, -2 * np.cos(turn), 1], ringing)
    return np.convolve(once, once).astype(np.float32)


PING_FILTER = _notch(LISTEN_HZ)
