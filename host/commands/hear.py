"""`party-host hear`: what the host would hear in audio files."""

import argparse
import json
from pathlib import Path

from host.commands.options import add_config_flags, config_from
from host.core.errors import UserError
from host.core.sound import Heard, Woke
from host.core.text import tidy
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.listener import Listener
from host.speech.hearing.recordings import conversation, play_to, question, read_audio


def configure(parser: argparse.ArgumentParser) -> None:
    when = parser.add_mutually_exclusive_group(required=True)
    when.add_argument("--expect", metavar="A,B", help="the answers to the open question")
    when.add_argument(
        "--conversation", action="store_true", help="only the wake phrase counts, as in a round"
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="WAV, FLAC or Ogg")
    add_config_flags(parser)


def run(args: argparse.Namespace) -> int:
    config = config_from(args)
    wake = config.speech.wake_phrases
    expect = conversation(wake) if args.conversation else question(_answers(args.expect), wake)
    for file in args.files:  # A mistyped name should not wait for the files before it.
        next(read_audio(Path(file)))
    recogniser = open_recogniser(config.speech, config.models_folder)
    for file in args.files:
        events = play_to(Listener(recogniser), expect, read_audio(Path(file)))
        acted_on = [
            event.meaning if isinstance(event, Heard) else "wake"
            for event in events
            if isinstance(event, Woke) or (isinstance(event, Heard) and event.sure)
        ]
        line = {"file": file, "heard": next(iter(acted_on), None), "all": acted_on}
        print(json.dumps(line), flush=True)
    return 0


def _answers(listed: str) -> list[str]:
    if answers := [answer for part in listed.split(",") if (answer := tidy(part))]:
        return answers
    raise UserError("--expect names no answer. List them, as in --expect yes,no.")
