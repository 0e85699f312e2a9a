"""The [mixed_company] section of config.toml."""

from typing import Annotated

from msgspec import Meta, Struct

from host.core.units import Seconds


class MixedCompanySettings(Struct, frozen=True, forbid_unknown_fields=True):
    round_seconds: Seconds = 360
    more_seconds: Annotated[float, Meta(gt=0, le=86_400)] = 120
    turn_seconds: Annotated[float, Meta(ge=0, le=120)] = 0
    action_seconds: Seconds = 10
    lull_seconds: Annotated[float, Meta(ge=0, le=20)] = 20
