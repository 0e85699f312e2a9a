"""The [speech] section of config.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class SpeechSettings(Struct, frozen=True, forbid_unknown_fields=True):
    recogniser: Literal["auto", "vosk", "moonshine"] = "auto"
    voice: Literal["auto", "piper", "pyttsx3"] = "auto"
    microphone: str = ""  # Part of the device's name; empty for the system's default.
    speaker: str = ""
    volume: Annotated[int, Meta(ge=1, le=10)] = 7
    interrupting: bool = True
    cache_megabytes: Annotated[int, Meta(ge=0)] = 64
    wake_phrases: Annotated[tuple[str, ...], Meta(min_length=1)] = ("excuse me, host", "hey host")
