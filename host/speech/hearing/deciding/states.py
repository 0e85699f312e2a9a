"""The listener's two state machines. Every change of state is a row of a table here.

`WakeState` is whether a request needs the wake phrase. The `Listener` runs it.

    ASLEEP ──wake phrase──▶ CALLED ──chime, or a check──▶ AWAKE
       ▲                      │                             │
       └───────settled────────┴───────settled, or time up───┘

The chime is held back in CALLED, so that it doesn't land on a request in the same breath.

`TurnState` is how far a guest has got with what they are saying. The `TurnReader` runs it.

    IDLE ──voice──▶ SPEAKING ──pause──▶ READ ──▶ IDLE, once it is settled or time is up
                     │  ▲  ▲             │ │
                     │  │  └────voice────┘ │
                     │  └─voice─┐          │
                     └─taken─▶ ANSWERED ◀──┘ taken

A keyword is taken at once, so its turn stays open in ANSWERED, in case a second thought follows:
"four, sorry, five". `endings.py` says how much quiet is a pause, and when the time is up.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Generic, TypeVar

State = TypeVar("State")


class Trigger(Enum):
    VOICE = auto()
    PAUSE = auto()
    WAKE_PHRASE = auto()
    CHIME = auto()
    CHECK = auto()  # The host asks "was that four?".
    TAKEN = auto()  # An answer has been acted on, which its speaker may still change.
    SETTLED = auto()  # What was said has been dealt with for good.
    TIME_UP = auto()


class WakeState(Enum):
    ASLEEP = auto()
    CALLED = auto()
    AWAKE = auto()


class TurnState(Enum):
    IDLE = auto()
    SPEAKING = auto()
    READ = auto()  # All that has been said is written down.
    ANSWERED = auto()


WAKING = {
    WakeState.ASLEEP: {Trigger.WAKE_PHRASE: WakeState.CALLED},
    WakeState.CALLED: {
        Trigger.WAKE_PHRASE: WakeState.CALLED,
        Trigger.CHIME: WakeState.AWAKE,
        Trigger.CHECK: WakeState.AWAKE,
        Trigger.SETTLED: WakeState.ASLEEP,
    },
    WakeState.AWAKE: {
        Trigger.WAKE_PHRASE: WakeState.CALLED,
        Trigger.SETTLED: WakeState.ASLEEP,
        Trigger.TIME_UP: WakeState.ASLEEP,
    },
}

_ENDS = {
    Trigger.TAKEN: TurnState.ANSWERED,
    Trigger.SETTLED: TurnState.IDLE,
    Trigger.TIME_UP: TurnState.IDLE,
}
TURNS = {
    TurnState.IDLE: {Trigger.VOICE: TurnState.SPEAKING},
    TurnState.SPEAKING: {Trigger.PAUSE: TurnState.READ, **_ENDS},
    TurnState.READ: {
        Trigger.VOICE: TurnState.SPEAKING,
        Trigger.WAKE_PHRASE: TurnState.SPEAKING,  # A late call changes how the turn is read.
        **_ENDS,
    },
    TurnState.ANSWERED: {Trigger.VOICE: TurnState.SPEAKING, **_ENDS},
}


class StateMachine(Generic[State]):
    """It starts in the first state of its table."""

    def __init__(self, table: Mapping[State, Mapping[Trigger, State]]) -> None:
        self._table = table
        self.state = next(iter(table))

    def fire(self, trigger: Trigger) -> bool:
        """False if the state has no row for the trigger, which then changes nothing."""
        rows = self._table[self.state]
        self.state = rows.get(trigger, self.state)
        return trigger in rows
