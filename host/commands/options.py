"""The flags that every command which reads the config shares."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from host.config import Config, load_config
from host.core.errors import UserError


def add_config_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="settings to use")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="override one setting"
    )
    parser.add_argument("--data", metavar="DIR", help="folder for saves and history")


def config_from(
    args: argparse.Namespace, flags: dict[str, object] | None = None, overlays: Sequence[Path] = ()
) -> Config:
    """`flags` maps config keys to the values of a command's own flags, None where not given."""
    given = {"folders.data": args.data, **(flags or {})}
    chosen = {key: value for key, value in given.items() if value is not None}
    return load_config(args.config, args.set, chosen, overlays)


def existing_data_folder(args: argparse.Namespace) -> Path:
    """A folder that is named must exist, for a command that only reads or erases its files."""
    config = config_from(args)
    if config.folders.data and not config.data_folder.is_dir():
        raise UserError(f"There is no data folder {config.data_folder}. Check its name.")
    return config.data_folder
