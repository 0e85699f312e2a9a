"""The appliance's Wi-Fi, as the owner's panel shows and changes it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

CountryCode = Annotated[str, Meta(pattern="^[A-Z]{2}$", examples=["GB"])]


class Hotspot(Struct):
    name: str
    password: str


class Network(Struct):
    """`name` is that of the network in use. `news` is how the latest change went, in words."""

    mode: Literal["off", "none", "hotspot", "wifi"]
    name: str
    country: str
    wpa3: bool
    hotspot: Hotspot | None
    news: str = ""


class NearbyNetwork(Struct):
    """The host can't join one whose security is `other`, such as an office's."""

    name: str
    security: Literal["open", "wpa2", "wpa3", "other"]


class Nearby(Struct):
    """The strongest network is first. `countries` has the name for each code."""

    networks: tuple[NearbyNetwork, ...]
    countries: dict[str, str] = {}


class CountryRequest(Struct):
    country: CountryCode


class JoinRequest(Struct):
    """An open network takes no password."""

    name: Annotated[str, Meta(min_length=1, max_length=32)]
    country: CountryCode
    password: Annotated[str, Meta(max_length=64)] = ""


class Confirmation(Struct):
    """For a change that cuts every phone off, so that an empty request can't make it."""

    sure: Literal["yes"]
