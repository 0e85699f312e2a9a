"""What guests may ask of the machine itself, and not of a game."""

from enum import StrEnum


class Errand(StrEnum):
    """A host offers the errands that it can run. Each starts at once, and reports in a notice."""

    SHUT_DOWN = "shut-down"
    CHECK_SOUND = "check-sound"
    CHANGE_VOICE = "change-voice"
    HOTSPOT = "hotspot"
    JOIN_WIFI = "join-wifi"
