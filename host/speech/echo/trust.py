"""Whether the host may listen while it speaks.

Twice a second while the host speaks, the guard probes the microphone for the host's own voice. A
run of probes that agree is a sign, and `TRANSITIONS` says where each sign leads. Guests
can interrupt in the two proven states. In the other two, the host takes turns with them.
"""

from enum import Enum, auto


class EchoState(Enum):
    SEARCHING = auto()  # No echo has been found, and its absence isn't proven.
    ABSENT = auto()  # The microphone is proven not to pick up the speaker.
    LEARNING = auto()  # There is an echo, and the canceller isn't proven to remove it.
    CANCELLED = auto()  # There is an echo, and the canceller is proven to remove it.


class Sign(Enum):
    NEW_ECHO = auto()  # The voice comes back at a delay that wasn't known.
    CLEAN = auto()  # Enough probes have found no trace of the voice.
    LEAK = auto()  # The voice can be made out in spite of the canceller.
    UNCLEAR = auto()  # For too long, probes couldn't tell a guest from poor cancelling.


# A sign that isn't listed leaves the state as it is.
TRANSITIONS = {
    EchoState.SEARCHING: {Sign.NEW_ECHO: EchoState.LEARNING, Sign.CLEAN: EchoState.ABSENT},
    EchoState.ABSENT: {Sign.NEW_ECHO: EchoState.LEARNING},
    EchoState.LEARNING: {Sign.CLEAN: EchoState.CANCELLED},
    EchoState.CANCELLED: {
        Sign.NEW_ECHO: EchoState.LEARNING,
        Sign.LEAK: EchoState.LEARNING,
        Sign.UNCLEAR: EchoState.LEARNING,
    },
}

# How many probes it takes to make a sign.
CLEAN_PROBES = 3  # This doubles each time that a proven canceller leaks.
MOST_CLEAN_PROBES = 24
UNCLEAR_PROBES = 20


class Trust:
    """Counts the probes' results, and holds the state that they have led to."""

    def __init__(self) -> None:
        self.state = EchoState.SEARCHING
        self._clean = self._unclear = 0
        self._clean_needed = CLEAN_PROBES

    @property
    def proven(self) -> bool:
        return self.state in (EchoState.ABSENT, EchoState.CANCELLED)

    def new_echo(self) -> None:
        self._clean = self._unclear = 0
        self._weigh(Sign.NEW_ECHO)

    def clean(self) -> None:
        self._clean, self._unclear = self._clean + 1, 0
        if self._clean >= self._clean_needed:
            self._weigh(Sign.CLEAN)

    def leak(self) -> None:
        if self.proven:
            self._clean_needed = min(2 * self._clean_needed, MOST_CLEAN_PROBES)
        self._clean = 0
        self._weigh(Sign.LEAK)

    def unclear(self) -> None:
        self._unclear += 1
        if self._unclear >= UNCLEAR_PROBES:
            self._clean = 0
            self._weigh(Sign.UNCLEAR)

    def _weigh(self, sign: Sign) -> None:
        self.state = TRANSITIONS[self.state].get(sign, self.state)
