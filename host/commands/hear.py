"""`party-host hear`: what the host would hear in audio files."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from host.commands.options import add_config_flags, config_from
from host.core.errors import UserError
from host.core.prompts import Ask
from host.core.sound import Expect, Heard, Woke
from host.core.table import Table
from host.core.text import tidy
from host.downloads.catalogue import encoder_in
from host.session.dialogue.meanings import meanings_of
from host.speech.hearing.choice import open_recogniser
from host.speech.hearing.listener import Event, Listener, Utterance
from host.speech.hearing.recordings import play_to, question, read_audio
from host.speech.hearing.wake import Spotters
from host.testing.driver import NAMES, Driver
from host.testing.moments import find_table, table_at


def configure(parser: argparse.ArgumentParser) -> None:
    when = parser.add_mutually_exclusive_group(required=True)
    when.add_argument("--expect", metavar="A,B", help="the answers to the open question")
    when.add_argument("--at", metavar="KIND", help="listen as a game does at an ask of that kind")
    when.add_argument(
        "--conversation", action="store_true", help="only the wake phrase counts, as in a round"
    )
    parser.add_argument(
        "--players", metavar="A,B,C,D", default=",".join(NAMES[:4]), help="who is at the table"
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="WAV, FLAC or Ogg")
    add_config_flags(parser)


def run(args: argparse.Namespace) -> int:
    config = config_from(args)
    wake = config.speech.wake_phrases
    if args.expect is None:
        expect = _in_a_game(args.at, args.players, encoder_in(config.models_folder))
        expect, name_of = replace(expect, wake=wake), _id_of
    else:
        expect, name_of = question(_answers(args.expect), wake), lambda meaning: meaning
    for file in args.files:  # A mistyped name should not wait for the files before it.
        next(read_audio(Path(file)))
    recogniser = open_recogniser(config.speech, config.models_folder)
    spotters = Spotters(config.models_folder)
    for file in args.files:
        events = play_to(Listener(recogniser, spotters), expect, read_audio(Path(file)))
        acted_on = [name for event in events if (name := _acted_on(event, name_of))]
        line = {"file": file, "heard": next(iter(acted_on), None), "all": acted_on}
        print(json.dumps(line), flush=True)
    return 0


def _in_a_game(kind: str | None, players: str, encoder: Path | None) -> Expect:
    """What the host listens for at an ask of that kind, or with no kind in a conversation."""
    names = Table.of(players.split(",")).names
    table = (
        find_table(_is_first_conversation, names, encoder=encoder)
        if kind is None
        else table_at(kind, names, encoder=encoder)
    )
    if table is None or table.speaker is None:
        raise UserError(f"No game has a conversation for {len(names)} players. Name more.")
    return table.speaker.expecting


def _is_first_conversation(table: Driver, _: Ask) -> bool:
    return table.prompt.conversation and table.prompt.round == 1


def _acted_on(event: Event, name_of: Callable[[str], str | None]) -> str | None:
    match event:
        case Woke():
            return "wake"
        case Heard(sure=True):
            return name_of(event.meaning)
        case Utterance():
            return next(iter(event.spellings), None)
    return None


def _id_of(meaning: str) -> str | None:
    return next(iter(meanings_of(meaning)[0].reported.values()), None)


def _answers(listed: str) -> list[str]:
    if answers := [answer for part in listed.split(",") if (answer := tidy(part))]:
        return answers
    raise UserError("--expect names no answer. List them, as in --expect yes,no.")
