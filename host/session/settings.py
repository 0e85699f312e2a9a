"""The [party] section of config.toml."""

from msgspec import Struct

from host.core.cards import Rating
from host.core.units import Seconds


class PartySettings(Struct, frozen=True, forbid_unknown_fields=True):
    max_rating: Rating = "pink"
    brief: bool = False
    nudge_seconds: Seconds = 8
