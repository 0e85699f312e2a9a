"""The ways in which the host says no."""

from typing import Literal

Refusal = Literal[
    "bad_card",
    "bad_name",
    "first_seat_only",
    "game_fault",
    "no_open_ask",
    "not_your_ask",
    "paused",
    "seat_taken",
    "stale_ask",
    "table_full",
    "unknown_card",
    "unknown_choice",
    "unknown_seat",
]


class UserError(Exception):
    """A mistake that the user can mend. The message names the cause and the cure."""


class BadFile(UserError, ValueError):
    """A game's data file that can't be used. The message starts with its path."""


class Refused(UserError):
    """A request from a seat that changed nothing."""

    def __init__(self, code: Refusal, message: str) -> None:
        super().__init__(message)
        self.code = code
