"""`party-host regulars`: the names and champions that the host remembers."""

import argparse
import logging
import shutil
from contextlib import closing

from host.commands.options import add_config_flags, existing_data_folder
from host.core.storage import forget_authors
from host.store.folder import claim_folder
from host.store.journal import SqliteJournal
from host.store.memory import SqliteMemory
from host.store.regulars import SqliteRegulars


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        choices=("list", "forget"),
        help="forget also erases saved games, which hold names",
    )
    add_config_flags(parser)


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="party-host: %(message)s")
    folder = existing_data_folder(args)
    with closing(SqliteRegulars(folder)) as regulars:
        if args.action == "list":
            table = regulars.last_table
            print(f"Last table: {', '.join(table.names)}" if table else "Nobody is remembered.")
            for title in regulars.titles:
                print(title.game, ", ".join(title.group), " & ".join(title.holders), sep="\t")
            return 0
        with claim_folder(folder):
            regulars.erase()
            SqliteJournal(folder).erase()
            with closing(SqliteMemory(folder)) as memory:
                forget_authors(memory)
            for spoken in ("names", "speech-cache"):
                shutil.rmtree(folder / spoken, ignore_errors=True)
    print("Every name, result and saved game is forgotten.")
    return 0
