"""`party-host models`: lists, installs and prepares the optional speech models."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from host.commands.options import add_config_flags, config_from
from host.config import user_path
from host.core.errors import UserError
from host.downloads.catalogue import MODELS, VOICE, VOICES, VOSK, Model
from host.downloads.install import install_download, install_local, is_intact


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    add_config_flags(actions.add_parser("list", help="show the models, and which are installed"))
    get = actions.add_parser("get", help="install a model")
    get.add_argument(
        "name", metavar="NAME", help=f"{', '.join(MODELS)}, or a zip or folder that holds one"
    )
    add_config_flags(get)
    train = actions.add_parser("train-wake", help="learn the phrases in speech.wake_phrases")
    train.add_argument("--background", metavar="DIR", help="recordings of other talk and noise")
    add_config_flags(train)
    render = actions.add_parser("render", help="store the fixed lines in Piper's voice")
    render.add_argument(
        "--all", action="store_true", help="the cards too, kept for good in the models folder"
    )
    add_config_flags(render)


def run(args: argparse.Namespace) -> int:
    config = config_from(args)
    folder = config.models_folder
    if args.action == "list":
        _list(folder)
    elif args.action == "train-wake":
        from host.speech.wake_training import train_wake  # It needs numpy.

        background = None if args.background is None else user_path(args.background)
        for progress in train_wake(config.speech.wake_phrases, folder, background):
            print(progress, flush=True)
    elif args.action == "render":
        from host.commands.render import render_lines  # This needs numpy too.

        for progress in render_lines(config, cards=args.all):
            print(progress, flush=True)
    else:
        _say_how_to_use(_get(args.name, folder))
    return 0


def _say_how_to_use(model: Model) -> None:
    is_voice = model.name in (voice.name for voice in VOICES)
    if is_voice and not find_spec("piper"):
        print("The voice also needs Piper. In the checkout: .venv/bin/pip install -e '.[piper]'")
    if is_voice and model.name != VOICE.name:
        print(f'To choose it, set piper_voice = "{model.name}" under [speech] in config.toml.')
    elif model.name == VOSK.name:
        print(
            "To find whether it hears you better, and use it if so: scripts/start doctor --compare"
        )
    else:
        print("The host uses it from its next start.")


def _list(folder: Path) -> None:
    print(f"Optional models, in {folder}:")
    for model in MODELS.values():
        print(
            f"  {model.name:7} {_status(model, folder):14} {model.megabytes:3} MB  {model.summary}"
        )
    print("Install one with: scripts/start models get NAME")


def _status(model: Model, folder: Path) -> str:
    if model.is_in(folder / model.name):
        return "installed"
    return "incomplete" if (folder / model.name).exists() else "not installed"


def _get(name: str, folder: Path) -> Model:
    if model := MODELS.get(name.lower()):
        if is_intact(model, folder):
            print(f"{model.name} is already in {folder / model.name}.")
            return model
        install_download(model, folder)
    elif name and (path := user_path(name)).exists():
        model = install_local(path, MODELS.values(), folder)
    else:
        raise UserError(
            f"There is no model or file called '{name}'. "
            f"Name {', '.join(MODELS)}, or a zip or folder that holds one."
        )
    print(f"Installed {model.name} in {folder / model.name}.")
    return model
