"""The `party-host` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from host.core.errors import UserError

# Each is a module of host.commands with `configure(parser)` and `run(args)`. Only the one that
# is asked for is imported, since a Pi pays dearly for imports.
COMMANDS = {
    "play": "start the party (the default)",
    "hear": "show what the host would hear in audio files",
    "explain": "show what the host makes of a sentence, and how sure it is",
    "deck": "check a deck file",
    "cards": "list or reset heard, banned and guests' cards",
    "regulars": "list or forget the remembered names and champions",
    "doctor": "check the devices, models and folders",
    "models": "list or fetch speech models",
    "sticker": "print the QR code that guests join by",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See '{self.prog} --help'.")


def parse(words: list[str]) -> argparse.Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["play", *words]
    parser = Parser(prog="party-host", description="A voice that runs a party game.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('party-host')}")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            command = import_module(f"host.commands.{name}")
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    if sys.platform != "linux":
        return _refuse("This is Linux only: run it on a Raspberry Pi or another Linux machine.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and cards may not fit the locale's encoding.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = parse(list(sys.argv[1:] if argv is None else argv))
        return int(args.run(args))
    except UserError as error:
        return _refuse(str(error))
    except ModuleNotFoundError as error:
        return _refuse(
            f"The install is out of date: {error}. With the internet, run scripts/start, "
            "or scripts/install-appliance for the service."
        )
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0


def _refuse(cause: str) -> int:
    print(f"party-host: {cause}", file=sys.stderr)
    # The service has no screen, so scripts/say-fault reads this file aloud.
    if fault_file := os.environ.get("PARTY_HOST_FAULT_FILE"):
        with suppress(OSError):
            Path(fault_file).write_text(cause, encoding="utf-8", errors="replace")
    return 2


if __name__ == "__main__":
    sys.exit(main())
