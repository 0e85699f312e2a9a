"""Fetches the human voice before the first party. scripts/start runs it with `play`'s arguments."""

import argparse
import os
import sys
from collections.abc import Sequence
from enum import IntEnum

from host.commands.options import add_config_flags, config_from
from host.core.errors import UserError
from host.downloads.catalogue import MODELS, VOICE
from host.downloads.fetch import is_in_reach
from host.downloads.install import install_download


class Outcome(IntEnum):
    """The exit status, which scripts/setup.sh acts on."""

    HAS_VOICE = 0
    NO_VOICE = 1
    NOT_NEEDED = 3


def main(words: Sequence[str]) -> Outcome:
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--output")
    add_config_flags(parser)
    try:
        args, _ = parser.parse_known_args(words)
        config = config_from(args)
        folder = config.models_folder
    except (argparse.ArgumentError, UserError):
        return Outcome.NOT_NEEDED  # `play` is about to explain the mistake.
    if args.output == "text":
        return Outcome.NOT_NEEDED
    if os.environ.get("PARTY_HOST_NO_DOWNLOAD") or config.speech.voice == "pyttsx3":
        return Outcome.NO_VOICE
    # Any voice will do. Above all, one that the owner put there must not be replaced.
    if any(folder.glob("*.onnx.json")) or any(folder.glob("[!.]*/*.onnx.json")):
        return Outcome.HAS_VOICE

    voice = MODELS[VOICE.name]
    try:
        if not is_in_reach(voice.downloads[-1]):
            raise UserError("The human voice can't be fetched: its site is out of reach.")
        print("The host is getting a human voice, just this once. Ctrl-C skips it.", flush=True)
        install_download(voice, folder)
    except (UserError, KeyboardInterrupt) as error:
        print(error)
        return Outcome.NO_VOICE
    return Outcome.HAS_VOICE


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
