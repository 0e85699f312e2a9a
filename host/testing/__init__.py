"""For testing a game: a driver for the real session, and the contract that every game passes."""

from host.testing.contract import Contract
from host.testing.driver import NAMES, Driver, all_cards, numbered_cards
from host.testing.moments import table_at

__all__ = ["NAMES", "Contract", "Driver", "all_cards", "numbered_cards", "table_at"]
