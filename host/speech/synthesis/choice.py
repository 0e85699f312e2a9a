"""Finds the Piper voices in the models folder, and picks the one that the settings ask for."""

from importlib.util import find_spec
from pathlib import Path

from host.core.errors import UserError
from host.speech.findings import finding
from host.speech.settings import SpeechSettings


def piper_voices(models: Path) -> list[Path]:
    """The files of the installed voices, with the default one first."""
    try:
        patterns = ("voice/*.onnx", "*.onnx", "*/*.onnx")
        found = dict.fromkeys(file for pattern in patterns for file in sorted(models.glob(pattern)))
        return [file for file in found if file.is_file() and Path(f"{file}.json").is_file()]
    except OSError:
        return []


def find_piper(settings: SpeechSettings, models: Path) -> Path | None:
    """The Piper voice to use, or None for pyttsx3."""
    if settings.voice == "pyttsx3":
        return None
    voices, wanted = piper_voices(models), settings.piper_voice.strip().casefold()
    if find_spec("piper") is None:
        problem = finding("no_piper")
    elif not voices:
        problem = finding("no_piper_voice", folder=models)
    elif named := [voice for voice in voices if wanted in voice.name.casefold()]:
        return named[0]
    else:
        names = ", ".join(voice.stem for voice in voices)
        problem = finding("no_such_piper_voice", wanted=settings.piper_voice, names=names)
    if settings.voice == "piper" or wanted:
        raise UserError(problem)
    return None
