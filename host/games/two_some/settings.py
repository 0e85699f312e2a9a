"""The [two_some] section of config.toml."""

from msgspec import Struct

from host.core.units import Seconds


class TwoSomeSettings(Struct, frozen=True, forbid_unknown_fields=True):
    think_seconds: Seconds = 6
