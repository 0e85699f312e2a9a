"""The [web] and [buttons] sections of config.toml."""

from typing import Annotated

from msgspec import Meta, Struct


class WebSettings(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool = True
    bind: str = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8080
    code: str = ""  # Empty: four random digits, kept in the data folder.
    extra_hosts: tuple[str, ...] = ()
    owner_panel: bool = True  # The first seat may set the volume and manage decks.


class ButtonSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Each list has an entry for each seat in order, which lists that seat's buttons."""

    gpio: tuple[tuple[int, ...], ...] = ()
    keys: tuple[tuple[str | int, ...], ...] = ()
    key_devices: str | tuple[str, ...] = "/dev/input/event*"  # "2:a" is a key of the second.
