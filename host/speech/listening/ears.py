"""From the microphone's audio to the session's events, less whatever the host said itself."""

from collections.abc import Callable

from host.core.sound import Heard, Missed, Recorded, Room, SoundEvent, Woke
from host.speech.audio import Samples, span
from host.speech.clips import Clips
from host.speech.echo import EchoGuard
from host.speech.hearing import Utterance
from host.speech.listening.recognition import Recognition

SHUT_BATCH_SAMPLES = span(0.04)  # Listening resumes between two reads, so they are short.


class Ears:
    def __init__(
        self,
        guard: EchoGuard,
        recognition: Recognition,
        clips: Clips,
        post: Callable[[SoundEvent], None],
    ) -> None:
        self._guard, self._recognition, self._clips, self._post = guard, recognition, clips, post
        self.shut = False  # The host is taking its turn.
        self._room = self._told = Room()

    @property
    def batch(self) -> int:
        """Waking three processes is most of what listening costs, so it waits while it can."""
        return SHUT_BATCH_SAMPLES if self.shut else self._recognition.patience

    @property
    def awaiting_an_answer(self) -> bool:
        return bool(self._recognition.expect.bare) and not self._guard.host_speaking

    def hear(self, raw: Samples, start: int, *, after_gap: bool = False) -> None:
        samples = self._guard.process(raw, start)
        after_gap, self.shut = after_gap or self.shut, samples is None
        if samples is None:
            # The host mustn't wait for the end of a laugh or an answer that it can't hear.
            self.tell(Room(talking=self._room.talking, din=self._room.din))
            return
        speaking = self._guard.host_speaking
        for event in self._recognition.feed(samples, after_gap=after_gap, host_speaking=speaking):
            if isinstance(event, Room):
                self._room = event
            elif not self._guard.suspects_itself(more_to_come=isinstance(event, Woke)):
                self._post(self._kept(event))
        self.tell(self._room)

    def tell(self, room: Room) -> None:
        if room != self._told:
            self._told = room
            self._post(room)

    def _kept(self, event: Heard | Woke | Missed | Utterance) -> SoundEvent:
        if isinstance(event, Utterance):
            clip = self._clips.add(event.samples)
            return Recorded(event.token, clip, event.spellings, event.others, event.spelt)
        return event
