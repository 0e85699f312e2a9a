"""Notices when someone has plainly spoken to the host, and nothing came of it."""

from host.speech.hearing.sound.frames import frames_in
from host.speech.hearing.sound.utterances import Moment, Segment


class Time:
    """In frames."""

    PROMPT = frames_in(3.0)  # An answer starts this soon after its question opens.
    ANSWERS = range(frames_in(0.2), frames_in(1.2))  # Anything longer may well be side talk...
    MUMBLES = range(frames_in(0.2), frames_in(3.0))  # ...unless its words can't be made out.
    SILENCE = frames_in(0.7)  # Someone who speaks to the host then waits for it.


class Plainly:
    """What counts as someone speaking up."""

    PROMINENCE = 11.0  # In dB.
    VOICE = 0.85


class MissWatcher:
    def __init__(self) -> None:
        self._opened: int | None = None  # When the question did, until someone has spoken.
        self._due: int | None = None

    def question_opened(self, now: int) -> None:
        self._opened = now

    def forget(self) -> None:
        self._opened = self._due = None

    def push(
        self,
        moment: Moment | None,
        segment: Segment | None,
        now: int,
        *,
        awake: bool,
        asking: bool,
        unclear: bool,
    ) -> bool:
        """True when a miss is to be owned up to. `awake` is as it was when the segment began."""
        if segment and segment.prominence > Plainly.PROMINENCE and segment.voice > Plainly.VOICE:
            self._due = None
            if moment is Moment.END:
                opened, self._opened = self._opened, None
                prompt = opened is not None and 0 <= segment.run_start - opened <= Time.PROMPT
                lengths = Time.MUMBLES if unclear else Time.ANSWERS
                if awake or (asking and prompt and segment.run in lengths):
                    self._due = segment.last + Time.SILENCE
        if self._due is None or now < self._due:
            return False
        self.forget()
        return True
