"""How long the table has before it must go. It runs through pauses, and across games."""

import math

from host.session.state.clocks import Clocks
from host.session.state.party import Party, SavedLimit

LAST_ROUND_SECONDS = 90  # Left when the last round is called.
ENDING_SECONDS = 20  # Left when the game is ended, so that the recap fits too.
SAVED_TO = 15  # Seconds. Any finer, and every input would be a write to the disk.


class TimeLimit:
    def __init__(self, clocks: Clocks) -> None:
        self._clocks = clocks
        self.lift()

    def restore(self, party: Party) -> None:
        self.lift()
        if saved := party.time_limit:
            self.set(saved.seconds)
            self._fitted, self._warned = saved.fitted, saved.warned

    def set(self, seconds: float) -> None:
        self.lift()
        self._ends_at: float | None = self._clocks.now + seconds

    def lift(self) -> None:
        self._ends_at, self._fitted, self._warned = None, 0, False

    @property
    def saved(self) -> SavedLimit | None:
        if (left := self.seconds_left) is None:
            return None
        return SavedLimit(SAVED_TO * math.ceil(left / SAVED_TO), self._fitted, self._warned)

    @property
    def seconds_left(self) -> int | None:
        return None if self._ends_at is None else max(1, round(self._ends_at - self._clocks.now))

    @property
    def minutes_left(self) -> int | None:
        return self.seconds_left and max(1, round(self.seconds_left / 60))

    @property
    def deadline(self) -> float | None:
        """When the last round is to be called, and after that when the game is to end."""
        lead = ENDING_SECONDS if self._warned else LAST_ROUND_SECONDS
        return None if self._ends_at is None else max(self._clocks.now, self._ends_at - lead)

    def take_unfitted(self, game_number: int) -> bool:
        """True once for each game, which is then to be told how long it has."""
        if self._ends_at is None or game_number == self._fitted:
            return False
        self._fitted, self._warned = game_number, False
        return True

    def take_warning(self) -> bool:
        due = self._is_due and not self._warned
        self._warned |= due
        return due

    def take_end(self) -> bool:
        if due := self._is_due and self._warned:
            self.lift()
        return due

    @property
    def _is_due(self) -> bool:
        return self.deadline is not None and self.deadline <= self._clocks.now
