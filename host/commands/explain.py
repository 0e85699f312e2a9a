"""`party-host explain`: what the host makes of a sentence, and how sure it is."""

import argparse

from host.commands.options import add_config_flags, config_from
from host.core.sound import Heard, Missed, Recorded
from host.core.table import Table
from host.downloads.catalogue import encoder_in
from host.session.input import typed
from host.session.wiring import SessionWiring
from host.testing.driver import NAMES
from host.testing.moments import table_at

LEAST_CHANCE_SHOWN = 0.005


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--at", metavar="KIND", required=True, help="the kind of the open ask, such as reveal")
    add("--players", metavar="A,B,C,D", default=",".join(NAMES[:4]), help="who is at the table")
    add("sentences", nargs="+", metavar="SENTENCE", help="in quotes, with any wake phrase")
    add_config_flags(parser)


def run(args: argparse.Namespace) -> int:
    config = config_from(args)
    encoder = encoder_in(config.models_folder)
    table = table_at(args.at, Table.of(args.players.split(",")).names, encoder=encoder)
    print("With the encoder." if encoder else "On words alone. For more: models get meaning")
    for sentence in args.sentences:
        rest = typed.after_wake(sentence, config.speech.wake_phrases)
        print(f"\n{sentence}")
        _explain(table.parts, rest or sentence, woken=rest is not None)
    table.close()
    return 0


def _explain(parts: SessionWiring, said: str, *, woken: bool) -> None:
    for guess in parts.vocabulary.understanding.weigh(said, woken=woken):
        if guess.chance >= LEAST_CHANCE_SHOWN:
            needs = f" (needs {guess.enough:.0%})" * guess.is_deed
            print(f"  {guess.chance:4.0%}  {_in_one_line(guess.meaning)}{needs}")
    exact = parts.keyboard.read_exactly(said, woken=woken)
    result = parts.keyboard.read(said, woken=woken)
    print(f"  {_outcome(result)}{', by a keyword or template' * bool(result and exact)}.")


def _outcome(result: Heard | Missed | Recorded | None) -> str:
    match result:
        case Heard(sure=True):
            return f"It acts on {_in_one_line(result.meaning)}"
        case Heard():
            return f"It checks {_in_one_line(result.meaning)}"
        case Recorded():
            return f"It seats {', '.join(result.others)}"
        case Missed(addressed=True):
            return "It says what it can do"
    return "It lets the guests talk"


def _in_one_line(meaning: str) -> str:
    return " + ".join(meaning.splitlines())
