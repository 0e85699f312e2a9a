"""Keeps the host from hearing itself. It has no threads, devices or clock.

It starts by taking turns: the ears are shut while the host's voice may be in the room. Meanwhile it
looks for that voice at the microphone, and tries to cancel it. Only once the voice is shown to be
absent or cancelled do the ears stay open, and they shut again if it comes back. As a last defence,
whatever is recognised during the host's speech must be more than the remains of its echo.
"""

import numpy as np

from host.speech.audio import BLOCK, Samples, frame_powers, level_db, span
from host.speech.canceller import REACH, Canceller
from host.speech.chimes import PING_FILTER
from host.speech.likeness import Likeness, likeness, resemblance, unmoved_by
from host.speech.played import Played

WINDOW = span(1.0)
PROBE_EVERY = span(0.5)
LONGEST_DELAY = span(1.0)
ASSUMED_DELAY = span(0.55)  # Until it is measured: a Bluetooth speaker, and both buffers.
DELAY_WITHOUT_ECHO = span(0.15)
DELAY_SLACK = span(0.03)
REVERBERATION = span(0.1)
BETWEEN_SENTENCES = span(0.4)
CANCELLER_LEAD = span(0.05)  # It works best with the direct sound in the middle of a block.
GUEST_HOLD = span(0.5)

ECHO_CLARITY = 14.0  # Other talk reaches 10. An echo across a bare room starts at about 15.
ECHO_SHARE = 0.4
RESEMBLANCE = 0.45  # A guest reaches 0.42. The host through a moved speaker starts at 0.7.
CANCELLED_DB = 20.0
WHISPER_DB = 24.0

PROOF = 3  # Good probes needed. It doubles after each let-down.
LONGEST_PROOF = 24
LASTING = 4  # Probes that find the same delay. One word is in three at most.
DOUBT = 20  # Probes in a row that can't tell a guest from poor cancelling.


class EchoGuard:
    def __init__(self, played: Played, *, interrupting: bool = True) -> None:
        self.delay: int | None = None  # From handing a sound over to hearing it, if it is heard.
        self.host_speaking = False
        self._played, self._interrupting = played, interrupting
        self._canceller = Canceller()
        self._raw = self._cleaned = np.zeros(WINDOW, np.float32)
        self._now = self._probed = self._judged = self._guest_heard = self._glimpsed = 0
        self._good = self._doubtful = self._glimpses = 0
        self._proof = PROOF

    @property
    def interruptible(self) -> bool:
        return self._interrupting and self._good >= self._proof

    @property
    def cancelled_db(self) -> float:
        """How much has been taken out of the last second."""
        return level_db(self._raw) - level_db(self._cleaned)

    def process(self, samples: Samples, start: int) -> Samples | None:
        """What the listener may have of these whole blocks: None while the ears are shut."""
        end = self._now = start + len(samples)
        cleaned, before = self._cancel(samples), self._cleaned
        self._raw = np.concatenate((self._raw, samples))[-WINDOW:]
        self._cleaned = np.concatenate((before, cleaned))[-WINDOW:]
        if abs(end - self._probed) >= PROBE_EVERY:
            self._probed = end
            self._probe()
        echo_from = start - self._tail()
        self.host_speaking = self._played.sounding(echo_from, end, "voice", "tune")
        if not self.interruptible and (
            self.host_speaking or self._played.sounding(end, end + BETWEEN_SENTENCES, "voice")
        ):
            return None
        if self._played.sounding(echo_from - REVERBERATION, end, "ping"):
            run_up = before[1 - len(PING_FILTER) :]
            cleaned = np.convolve(np.concatenate((run_up, cleaned)), PING_FILTER, "valid")
        return self._without_whisper(cleaned) if self.host_speaking else cleaned

    def suspects_itself(self) -> bool:
        """Whether what the listener has just recognised may have been the host's own voice."""
        start, tail = self._now - WINDOW, self._tail()
        # A guest's word that has been judged can't also vouch for whatever follows it.
        spent, self._judged = max(0, self._judged - start) // BLOCK, self._now
        if not self._played.sounding(start - LONGEST_DELAY, self._now, "voice", "tune"):
            return False
        echo = likeness(self._cleaned, self._voice())
        if echo.clarity >= ECHO_CLARITY and echo.share >= ECHO_SHARE and echo.delay > tail:
            return True  # It came later than was allowed for.
        cleaned, raw = frame_powers(self._cleaned, BLOCK), frame_powers(self._raw, BLOCK)
        cleaned[:spent] = 0
        strong = cleaned > cleaned.max() / 10
        ends = (start + BLOCK * (np.flatnonzero(strong) + 1)).tolist()
        in_the_clear = sum(not self._played.sounding(e - tail, e, "voice", "tune") for e in ends)
        if not self.interruptible or in_the_clear > len(ends) / 3:
            return False
        if self._host_comes_through(echo):
            return True
        # Somewhere a guest's voice is most of what the microphone got. A leftover never is.
        audible = cleaned > raw.max() / 10 ** (WHISPER_DB / 10)
        return int(np.count_nonzero(strong & audible & (cleaned > raw * 0.4))) < 2

    def _tail(self) -> int:
        if self.delay is not None:
            return self.delay + REVERBERATION
        return DELAY_WITHOUT_ECHO if self._good >= PROOF else ASSUMED_DELAY

    def _voice(self) -> Samples:
        return self._played.between(self._now - WINDOW - LONGEST_DELAY, self._now, "voice")

    def _voice_heard(self, delay: int) -> Samples:
        return self._played.between(self._now - delay - WINDOW, self._now - delay, "voice")

    def _cancel(self, samples: Samples) -> Samples:
        if self.delay is None or not len(samples):
            return samples
        end = self._now - self.delay + CANCELLER_LEAD
        start = end - len(samples)
        if self._played.sounding(start - REACH, end):
            return self._canceller.process(samples, self._played.between(start, end))
        self._canceller.skip(len(samples))
        return samples

    def _without_whisper(self, cleaned: Samples) -> Samples:
        """In a quiet room even a well cancelled voice is legible, so it is pressed flat."""
        if self.delay is None:
            return cleaned
        echo = frame_powers(self._raw[-GUEST_HOLD:], BLOCK).max()
        powers = frame_powers(cleaned, BLOCK)
        if powers.max(initial=0) > echo / 10 ** (WHISPER_DB / 10):
            self._guest_heard = self._now
        if abs(self._now - self._guest_heard) < GUEST_HOLD:
            return cleaned
        floor = np.sort(frame_powers(self._cleaned, BLOCK))[WINDOW // BLOCK // 5]
        return np.asarray(cleaned * np.sqrt(np.minimum(floor / (powers + 1e-12), 1)).repeat(BLOCK))

    def _probe(self) -> None:
        if not self._played.sounding(self._now - WINDOW - LONGEST_DELAY, self._now, "voice"):
            return
        due = self._voice_heard(self.delay or ASSUMED_DELAY)
        if np.count_nonzero(due) < WINDOW // 2:
            return
        echo = likeness(self._raw, self._voice())
        # A line that is said twice matches twice, so a canceller that works is left alone.
        failing = self.cancelled_db < CANCELLED_DB / 2
        if failing and self._is_news(echo):
            self.delay, self._canceller = echo.delay, Canceller()
            self._good = self._doubtful = 0
            self._cleaned = self._cancel(self._raw)  # A head start on learning the room.
        elif self.delay is None:
            self._good += echo.clarity < ECHO_CLARITY
        elif failing and self._host_comes_through(echo):
            self._proof = min(self._proof * (2 if self.interruptible else 1), LONGEST_PROOF)
            self._good = 0
        elif self.cancelled_db >= CANCELLED_DB or unmoved_by(due, self._cleaned):
            self._good, self._doubtful = self._good + 1, 0
        else:
            self._doubtful += 1
            if self._doubtful >= DOUBT:
                self._good = 0

    def _is_news(self, echo: Likeness) -> bool:
        """An echo that is new or has moved. A chance match doesn't last."""
        if echo.clarity < ECHO_CLARITY:
            return False
        same = abs(echo.delay - self._glimpsed) < span(0.002)
        self._glimpsed, self._glimpses = echo.delay, self._glimpses + 1 if same else 1
        if self.delay is None and self._good < PROOF and (same or echo.share >= ECHO_SHARE):
            return True  # At the start, an echo is what is expected.
        moved = self.delay is None or abs(echo.delay - self.delay) > DELAY_SLACK
        return moved and self._glimpses >= LASTING

    def _host_comes_through(self, echo: Likeness) -> bool:
        delays = {self.delay, echo.delay if echo.clarity >= ECHO_CLARITY else None}
        return any(
            resemblance(self._cleaned, self._voice_heard(delay)) >= RESEMBLANCE
            for delay in delays
            if delay is not None
        )
