"""`party-host cards`: the host's memory across evenings."""

import argparse
import logging
from contextlib import ExitStack, closing
from typing import get_args

from host.commands.options import add_config_flags, existing_data_folder
from host.core.errors import UserError
from host.store.folder import claim_folder
from host.store.memory import Shelf, SqliteMemory


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("list", "reset"))
    parser.add_argument("shelf", choices=get_args(Shelf), metavar="|".join(get_args(Shelf)))
    parser.add_argument(
        "ids", nargs="*", default=[], metavar="ID", help="reset only these, as listed"
    )
    add_config_flags(parser)


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="party-host: %(message)s")
    folder = existing_data_folder(args)
    with ExitStack() as stack:
        if args.action == "reset":
            stack.enter_context(claim_folder(folder))
        memory = stack.enter_context(closing(SqliteMemory(folder)))
        guests = {card_id: guest.card for card_id, guest in memory.guests.items()}
        cards = {"heard": memory.heard, "banned": memory.banned, "guests": guests}[args.shelf]
        if unknown := [card_id for card_id in args.ids if card_id not in cards]:
            raise UserError(
                f"No card {unknown[0]} there. See 'party-host cards list {args.shelf}'."
            )
        ids = args.ids or list(cards)
        if args.action == "list":
            for card in map(cards.__getitem__, ids):
                print(card.id, card.type, card.rating, card.text, sep="\t")
            return 0
        memory.forget(args.shelf, ids)
        if {"unwritable", "newer"} & set(memory.troubles):
            raise UserError(f"Nothing was reset: the memory in {folder} can't be changed.")
        print(f"Cards reset: {len(ids)}.")
    return 0
