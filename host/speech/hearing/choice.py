"""Finds the models, and picks the recogniser."""

import json
from importlib.util import find_spec
from pathlib import Path

from host.core.errors import UserError
from host.speech.findings import finding
from host.speech.hearing.listener import Listener
from host.speech.hearing.recognisers.recogniser import Recogniser
from host.speech.hearing.wake import Spotters
from host.speech.settings import SpeechSettings

RECOGNISERS = ("moonshine", "vosk")
WINNER = "recogniser.json"  # This file in the models folder says which heard the owner best.
MOONSHINE_FILES = ("encoder_model.ort", "decoder_model_merged.ort", "tokenizer.bin")
# Only a model with these two graphs takes a grammar.
VOSK_FILES = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")
CURES = {name: finding(f"cure_{name}") for name in RECOGNISERS}


def open_listener(settings: SpeechSettings, models: Path) -> Listener:
    return Listener(open_recogniser(settings, models), Spotters(models))


def check_models(settings: SpeechSettings, models: Path) -> None:
    """Raises what `open_listener` would for missing files, without loading any."""
    locate(settings, models)


def open_recogniser(settings: SpeechSettings, models: Path) -> Recogniser:
    name, folder = locate(settings, models)
    try:
        return _load(name, folder)
    except (ImportError, OSError) as error:
        raise UserError(finding("no_libraries", name=name, cause=error)) from error
    except Exception as error:  # Both libraries raise plain Exceptions.
        raise _bad_model("model_damaged", name, folder) from error


def locate(settings: SpeechSettings, models: Path) -> tuple[str, Path]:
    """Returns the recogniser's name and its folder. `auto` is Moonshine until Vosk beats it."""
    try:
        wanted = stored_winner(models) if settings.recogniser == "auto" else settings.recogniser
        if wanted == "vosk" and (vosk := _vosk_folder(models)):
            return "vosk", _complete("vosk", vosk, VOSK_FILES)
        if settings.recogniser == "vosk":
            raise _bad_model("no_vosk", "vosk", models)
        return "moonshine", _complete("moonshine", _moonshine_folder(models), MOONSHINE_FILES)
    except OSError as error:
        cause = str(error.strerror)
        raise UserError(finding("models_unreadable", folder=models, cause=cause)) from None


def has_vosk(models: Path) -> bool:
    try:
        return _vosk_folder(models) is not None
    except OSError:
        return False


def store_winner(name: str, models: Path) -> None:
    vosk = _vosk_folder(models)
    try:
        (models / WINNER).write_text(json.dumps({"winner": name, "vosk": vosk and vosk.name}))
    except OSError as error:
        raise UserError(
            f"Can't write in {models}: {error.strerror}. Set speech.recogniser to {name} instead."
        ) from None


def stored_winner(models: Path) -> str | None:
    """A comparison holds only for the Vosk model that took part in it."""
    try:
        stored, vosk = json.loads((models / WINNER).read_bytes()), _vosk_folder(models)
        return str(stored["winner"]) if vosk and stored["vosk"] == vosk.name else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _load(name: str, folder: Path) -> Recogniser:
    if name == "vosk":
        from host.speech.hearing.recognisers.vosk import Vosk

        return Vosk(folder)
    from host.speech.hearing.recognisers.moonshine import Moonshine
    from host.speech.hearing.recognisers.moonshine_model import MoonshineModel

    return Moonshine(MoonshineModel(*(folder / file for file in MOONSHINE_FILES)))


def _vosk_folder(models: Path) -> Path | None:
    """Finds a whole model if there is one, or else whatever was meant to be one."""
    if not models.exists():
        return None
    folders = [
        folder
        for folder in sorted(models.iterdir())
        if folder.is_dir()
        and not folder.name.startswith(".")
        and (folder.name.startswith("vosk") or not _missing(folder, VOSK_FILES[:1]))
    ]
    return min(
        folders, key=lambda f: (bool(_missing(f, VOSK_FILES)), f.name != "vosk"), default=None
    )


def _moonshine_folder(models: Path) -> Path:
    package = find_spec("moonshine_voice")  # Importing it would load a large library.
    if (models / "moonshine").exists() or package is None or package.origin is None:
        return models / "moonshine"
    return Path(package.origin).parent / "assets" / "tiny-en"


def _complete(name: str, folder: Path, files: tuple[str, ...]) -> Path:
    if missing := _missing(folder, files):
        raise _bad_model("model_lacks", name, folder, missing[0])
    return folder


def _bad_model(key: str, name: str, folder: Path, file: str = "") -> UserError:
    return UserError(finding(key, name=name, folder=folder, file=file, cure=CURES[name]))


def _missing(folder: Path, files: tuple[str, ...]) -> list[str]:
    return [f for f in files if not ((folder / f).is_file() and (folder / f).stat().st_size)]
