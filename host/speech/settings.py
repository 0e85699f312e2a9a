"""The [speech] section of config.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from host.core.data_files import LANGUAGE
from host.core.errors import UserError
from host.core.wording import Labels

QUIETEST, LOUDEST = 1, 10
SLOWEST, FASTEST = 0.5, 2.0
# What the sound keeps in the data folder: the owner's choices, and each device's mixer levels.
KEPT_FILES = {
    "choices": "kept-sound.json",
    "speaker": "speaker-levels.json",
    "microphone": "microphone-levels.json",
}

label = Labels(LANGUAGE / "settings")


class SpeechSettings(Struct, frozen=True, forbid_unknown_fields=True):
    recogniser: Literal["auto", "vosk", "moonshine"] = "auto"
    voice: Literal["auto", "piper", "pyttsx3"] = "auto"
    microphone: str = ""  # Part of the device's name. Left empty, the host picks one.
    speaker: str = ""
    volume: Annotated[int, Meta(ge=QUIETEST, le=LOUDEST)] = 7
    interrupting: bool = True
    cache_megabytes: Annotated[int, Meta(ge=0)] = 256
    wake_phrases: Annotated[tuple[str, ...], Meta(min_length=1)] = ("excuse me, host", "hey host")
    speed: Annotated[float, Meta(ge=SLOWEST, le=FASTEST)] = 1.0
    piper_voice: str = ""  # Part of the voice's file name; empty for the default voice.
    music: bool = True  # The theme, the tick, and the sounds for points, misses and wins.

    def __post_init__(self) -> None:
        for phrase in self.wake_phrases:
            if not any(character.isalnum() for character in phrase):
                raise UserError(label("wordless_wake_phrase", phrase=repr(phrase)))
