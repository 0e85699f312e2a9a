"""Fetches the human voice and the sentence encoder before the first party.

scripts/start runs it with `play`'s arguments.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

from host.commands.options import add_config_flags, config_from
from host.core.errors import UserError
from host.downloads.catalogue import MEANING, MODELS, VOICE, encoder_in
from host.downloads.fetch import is_in_reach
from host.downloads.install import install_download


class VoiceStatus(IntEnum):
    """The exit status, which scripts/setup.sh acts on."""

    HAS_VOICE = 0
    NO_VOICE = 1
    NOT_NEEDED = 3


def main(words: Sequence[str]) -> VoiceStatus:
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--output")
    add_config_flags(parser)
    try:
        args, _ = parser.parse_known_args(words)
        config = config_from(args)
        folder = config.models_folder
    except (argparse.ArgumentError, UserError):
        return VoiceStatus.NOT_NEEDED  # `play` is about to explain the mistake.
    if args.output == "text":
        return VoiceStatus.NOT_NEEDED
    if os.environ.get("PARTY_HOST_NO_DOWNLOAD"):
        return VoiceStatus.NO_VOICE
    # Any voice will do. Above all, one that the owner put there must not be replaced.
    has_voice = any(folder.glob("*.onnx.json")) or any(folder.glob("[!.]*/*.onnx.json"))
    wants_voice = config.speech.voice != "pyttsx3"
    if wants_voice and not has_voice:
        has_voice = _fetched(VOICE.name, "human voice", folder)
    if not (encoder_in(folder) or _fetched(MEANING.name, "sentence encoder", folder)):
        print("The host will understand less. With the internet: scripts/start models get meaning")
    return VoiceStatus.HAS_VOICE if wants_voice and has_voice else VoiceStatus.NO_VOICE


def _fetched(name: str, what: str, folder: Path) -> bool:
    try:
        if not is_in_reach(MODELS[name].downloads[-1]):
            raise UserError(f"The {what} can't be fetched: its site is out of reach.")
        print(f"The host is getting a {what}, just this once. Ctrl-C skips it.", flush=True)
        install_download(MODELS[name], folder)
    except (UserError, KeyboardInterrupt) as error:
        print(error)
        return False
    return True


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
