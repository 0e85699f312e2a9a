"""The owners of a party's state. Each keeps its own fields, and saves and restores them."""

from host.session.state.clocks import Clocks, TimeLimit
from host.session.state.guests import Guests
from host.session.state.history import History
from host.session.state.library import Library
from host.session.state.modes import HostQuestion, Mode, Modes
from host.session.state.party import Party
from host.session.state.seats import Seats
from host.session.state.standings import Standings

__all__ = [
    "Clocks", "Guests", "History", "HostQuestion", "Library", "Mode", "Modes", "Party", "Seats",
    "Standings", "TimeLimit",
]  # fmt: skip
