"""Settings: the defaults, under a config file, under the command line."""

import difflib
import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

import msgspec
import platformdirs
from msgspec import Struct

from host.core.data_files import LANGUAGE
from host.core.errors import UserError
from host.core.text import decode
from host.core.wording import Labels
from host.plugins import installed, specs
from host.remotes.settings import ButtonSettings, WebSettings
from host.session.settings import PartySettings
from host.speech.settings import SpeechSettings

APP = "party-host"
CHECKOUT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (CHECKOUT / "pyproject.toml").is_file() and (CHECKOUT / "models").is_dir()

label = Labels(LANGUAGE / "settings")
PLAIN_TYPES = {t: label(f"type_{t}") for t in ("float", "int", "str", "bool", "array", "object")}


class FolderSettings(Struct, frozen=True, forbid_unknown_fields=True):
    data: str = ""
    models: str = ""


class HostSections(Struct, frozen=True, forbid_unknown_fields=True):
    party: PartySettings = PartySettings()
    speech: SpeechSettings = SpeechSettings()
    web: WebSettings = WebSettings()
    buttons: ButtonSettings = ButtonSettings()
    folders: FolderSettings = FolderSettings()

    @property
    def data_folder(self) -> Path:
        return user_path(self.folders.data or platformdirs.user_data_dir(APP))

    @property
    def models_folder(self) -> Path:
        home = CHECKOUT if IN_CHECKOUT else platformdirs.user_data_path(APP)
        return user_path(self.folders.models or home / "models")


if TYPE_CHECKING:
    Config = HostSections
else:  # Each installed game adds a section.
    Config = msgspec.defstruct(
        "Config",
        [(spec.section, spec.settings, spec.settings()) for spec in specs()],
        bases=(HostSections,),
        module=__name__,
    )


def is_appliance() -> bool:
    """Only the service's unit says so. It is no setting, so no settings file can claim it."""
    return os.environ.get("PARTY_HOST_APPLIANCE") == "1"


def user_path(typed: str | Path) -> Path:
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        raise UserError(label("no_home", path=typed)) from None


KEYS: dict[str, Any] = {
    f"{section.name}.{field.name}": field.type
    for section in msgspec.structs.fields(Config)
    for field in msgspec.structs.fields(section.type)
}


def load_config(
    path: Path | None = None,
    assignments: Sequence[str] = (),
    flags: Mapping[str, object] | None = None,
    overlays: Sequence[Path] = (),
) -> Config:
    """Each source outranks those before it: the file, `overlays`, `--set`, and the flags."""
    files = filter(None, (path or _usual_file(), *overlays))
    values = {key: _checked(key, value, str(file)) for file in files for key, value in _read(file)}
    for assignment in assignments:
        key, value = _parse_assignment(assignment)
        values[key] = _checked(key, value, "--set")
    for key, value in (flags or {}).items():
        values[key] = _checked(key, value, "the command line")
    sections: dict[str, dict[str, object]] = {}
    for key, value in values.items():
        section, name = key.split(".")
        sections.setdefault(section, {})[name] = value
    return msgspec.convert(sections, Config)


def _usual_file() -> Path | None:
    places = [platformdirs.user_config_path(APP), *([CHECKOUT] if IN_CHECKOUT else [])]
    return next((file for place in places if (file := place / "config.toml").is_file()), None)


def _read(path: Path) -> Iterator[tuple[str, object]]:
    try:
        document = tomllib.loads(decode(path.read_bytes()).replace("\N{NO-BREAK SPACE}", " "))
    except OSError as error:
        raise UserError(label("unreadable", file=path, cause=str(error.strerror))) from None
    except (ValueError, RecursionError) as error:
        raise UserError(label("bad_toml", file=path, cause=error)) from None
    for section, settings in document.items():
        if section in installed().idle_sections:
            continue
        if isinstance(settings, dict):
            yield from ((f"{section}.{name}", value) for name, value in settings.items())
        else:
            yield section, settings


def _parse_assignment(assignment: str) -> tuple[str, object]:
    key, equals, text = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise UserError(f"--set takes KEY=VALUE, such as speech.volume=5, not '{assignment}'.")
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except ValueError:
        return key, text
    # A shell eats quotes, so 1234 for a text setting is text.
    return key, text if KEYS.get(key) is str and not isinstance(value, str) else value


def _checked(key: str, value: object, source: str) -> object:
    if key not in KEYS:
        raise UserError(label("unknown", key=key, source=source, nearest=_nearest(key)))
    try:
        msgspec.convert(value, KEYS[key])
    except msgspec.ValidationError as error:
        words = {"value": repr(value), "wanted": _wanted(KEYS[key], error)}
        raise UserError(label("bad_value", key=key, source=source, **words)) from None
    return value


def _nearest(key: str) -> str:
    misplaced = [known for known in KEYS if known.split(".")[1] == key.split(".")[-1]]
    return difflib.get_close_matches(key, misplaced or list(KEYS), n=1, cutoff=0)[0]


def _wanted(kind: Any, error: msgspec.ValidationError) -> str:
    if get_origin(kind) is Literal:
        return label("one_of", choices=", ".join(get_args(kind)))
    expected = re.sub(r"^Expected |, got `\w+`| - at .*", "", str(error))
    plain = re.sub(r"`(\w+)`", lambda found: PLAIN_TYPES.get(found[1], found[1]), expected)
    return label("in_list", wanted=plain) if " - at " in str(error) else plain
