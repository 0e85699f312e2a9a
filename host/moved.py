"""Keeps the import paths of earlier releases working. Nothing in this project uses them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, the modules that now hold its names, and the names that have changed.
MOVED: dict[str, tuple[tuple[str, ...], dict[str, str]]] = {
    "games.pairs": (("core.table",), {}),
    "session.evening": (("session.games", "session.state.steps", "session.state.history"), {}),
    "session.narration": (("session.output.narration",), {}),
    "session.script": (("session.output.script",), {}),
    "session.typed": (("session.input.typed",), {}),
    "speech.cache": (("speech.synthesis.cache",), {}),
    "speech.canceller": (("speech.echo.canceller",), {}),
    **{
        f"speech.{name}": ((f"speech.doctor.{name}",), {})
        for name in ("checks", "checkup", "comparison")
    },
    "speech.chimes": (("speech.synthesis.chimes",), {}),
    "speech.device": (("speech.devices.device",), {}),
    "speech.ears": (("speech.listening.ears",), {"Ears": "ListeningLoop"}),
    "speech.engines": (("speech.synthesis.engines",), {}),
    # What a `Listener` is built from.
    "speech.hearing.calibration": (
        ("speech.hearing.deciding.calibration",),
        {"Network": "ChanceNetwork"},
    ),
    "speech.hearing.grammar": (("speech.hearing.recognisers.grammar",), {"Reading": "ClipReading"}),
    **{
        f"speech.hearing.{name}": ((f"speech.hearing.recognisers.{name}",), {})
        for name in ("moonshine", "moonshine_model", "recogniser", "vosk")
    },
    "speech.likeness": (("speech.echo.likeness",), {"Likeness": "EchoMatch"}),
    "speech.listening.loop": (("speech.listening.ears",), {}),
    "speech.microphone": (("speech.devices.microphone",), {}),
    "speech.narrator": (("speech.synthesis.narrator",), {}),
    "speech.played": (("speech.echo.played",), {}),
    "speech.player": (("speech.devices.playback",), {"Player": "Playback"}),
    "speech.ports": (
        ("speech.devices.streams",),
        {"InputPort": "MicrophoneStream", "OutputPort": "SpeakerStream"},
    ),
    "speech.recognition": (("speech.listening.recognition",), {}),
    "speech.sentences": (("speech.synthesis.sentences",), {}),
    "speech.sound": (("speech.system",), {"Sound": "SoundSystem"}),
    "speech.voice": (("speech.synthesis.voice",), {}),
}


class OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_old = name.startswith("host.") and name.removeprefix("host.") in MOVED
        return ModuleSpec(name, self) if is_old else None

    def exec_module(self, module: ModuleType) -> None:
        homes, renamed = MOVED[module.__name__.removeprefix("host.")]
        for home in homes:
            names = vars(import_module(f"host.{home}"))
            vars(module).update({name: names[name] for name in names if name[0] != "_"})
        vars(module).update({old: getattr(module, new) for old, new in renamed.items()})


def keep_old_paths() -> None:
    sys.meta_path.append(OldPaths())
