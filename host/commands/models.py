"""`party-host models`: lists and installs the optional speech models."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from host.commands.options import add_config_flags, config_from
from host.config import user_path
from host.core.errors import UserError
from host.downloads.catalogue import MODELS, VOICE, Model
from host.downloads.install import install_download, install_local, is_intact


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    add_config_flags(actions.add_parser("list", help="show the models, and which are installed"))
    get = actions.add_parser("get", help="install a model")
    get.add_argument(
        "name", metavar="NAME", help=f"{' or '.join(MODELS)}, or a zip or folder that holds one"
    )
    add_config_flags(get)


def run(args: argparse.Namespace) -> int:
    folder = config_from(args).models_folder
    if args.action == "list":
        _list(folder)
    elif _get(args.name, folder).name == VOICE.name and not find_spec("piper"):
        print("The voice also needs Piper. In the checkout: .venv/bin/pip install -e '.[piper]'")
    return 0


def _list(folder: Path) -> None:
    print(f"Optional models, in {folder}:")
    for model in MODELS.values():
        megabytes = round(sum(download.size for download in model.downloads) / 1e6)
        print(f"  {model.name:6} {_status(model, folder):14} {megabytes} MB  {model.summary}")
    print("Install one with: party-host models get NAME")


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
            f"Name {' or '.join(MODELS)}, or a zip or folder that holds one."
        )
    print(f"Installed {model.name} in {folder / model.name}. The host uses it from its next start.")
    return model
