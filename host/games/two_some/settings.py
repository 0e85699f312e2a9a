"""The [two_some] section of config.toml."""

from typing import Annotated

from msgspec import Meta, Struct

from host.core.units import Seconds

LENGTHS = range(3, 21)


class TwoSomeSettings(Struct, frozen=True, forbid_unknown_fields=True):
    think_seconds: Seconds = 6
    points_to_win: Annotated[int, Meta(ge=LENGTHS[0], le=LENGTHS[-1])] = 10
