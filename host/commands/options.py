"""The flags that every command which reads the config shares."""

import argparse
from pathlib import Path

from host.config import Config, load_config


def add_config_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="settings to use")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="override one setting"
    )
    parser.add_argument("--data", metavar="DIR", help="folder for saves and history")


def config_from(args: argparse.Namespace, flags: dict[str, object] | None = None) -> Config:
    """`flags` maps config keys to the values of a command's own flags, None where not given."""
    given = {"folders.data": args.data, **(flags or {})}
    return load_config(
        args.config, args.set, {key: value for key, value in given.items() if value is not None}
    )
