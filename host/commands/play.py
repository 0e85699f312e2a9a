"""`party-host play`: starts the party."""

import argparse
import asyncio
import logging
import os
import secrets
from functools import partial
from pathlib import Path

from host.app.drives import DriveSettings
from host.app.fault_log import keeping_faults, log_quietly
from host.app.run import Wiring, run_party
from host.app.shelf import CardShelf, load_games
from host.commands.options import add_config_flags, config_from
from host.config import Config
from host.core.cards import RATINGS, Rating, within
from host.core.errors import UserError
from host.core.prompts import Plan
from host.core.table import Table
from host.downloads.catalogue import encoder_in
from host.plugins import installed
from host.session.games import Games
from host.session.options import Options


def configure(parser: argparse.ArgumentParser) -> None:
    games = load_games(Config()).offered
    ways = sorted({way.id for game in games.values() for way in game.ways(Table())})
    add = parser.add_argument
    add("game", nargs="?", choices=list(games), help="the host asks if you leave it out")
    add("--players", metavar="Ann,Ben,...", help="seats in order; neighbours are partners")
    add("--way", choices=ways, help="how to play a game that has several ways")
    add("--rating", choices=RATINGS, help="the boldest cards allowed (default: green)")
    add("--children", action="store_true", help="deal only the cards that suit children")
    add("--seed", type=int, metavar="N", help="makes the shuffle repeatable")
    add("--deck", type=Path, action="append", default=[], metavar="FILE", help="your own cards")
    add("--input", choices=("voice", "keys", "none"), default="voice", help="keys: type to speak")
    add("--output", choices=("speaker", "text"), default="speaker", help="text: captions only")
    add("--port", type=int, metavar="N", help="for phones and the scoreboard")
    add("--bind", metavar="ADDRESS", help="the address to serve on")
    add("--code", metavar="DIGITS", help="the room code")
    add("--no-web", action="store_true", help="serve no pages and no API")
    add("--resume", action="store_true", help="carry on the unfinished game, with no question")
    add("--previous", action="store_true", help="carry on the game that was last passed over")
    add("--once", action="store_true", help="exit after the winner is announced")
    add("--transcript", type=Path, metavar="FILE", help="write each event as a line of JSON")
    add_config_flags(parser)


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="party-host: %(message)s")
    flags = {"web.port": args.port, "web.bind": args.bind, "web.code": args.code}
    flags["web.enabled"] = False if args.no_web else None
    settings = DriveSettings(partial(config_from, args, flags))
    with keeping_faults(settings.config.data_folder):
        for fault in (*installed().broken, *settings.warnings):  # Found before the log was open.
            log_quietly.warning("A game or a settings file is left out: %s", fault)
        try:
            _play(args, settings)
        except Exception as error:
            if not settings.give_up(error):
                raise
            _play(args, settings)
    return 0


def _play(args: argparse.Namespace, settings: DriveSettings) -> None:
    config = settings.config
    games = load_games(config)
    plan = _plan(args, config, games)
    default_type = games.offered[plan.game].card_types[0] if plan.game else None
    shelf = CardShelf(games, config.data_folder, args.deck, default_type)
    options = Options(
        seed=secrets.token_hex(8) if args.seed is None else str(args.seed),
        wake_phrases=config.speech.wake_phrases,
        plan=plan,
        settings=config.party,
        voice=args.input != "none",
        resume=args.resume or args.previous,
        once=args.once,
        warnings=(*settings.warnings, *shelf.warnings),
        safety_net=not os.environ.get("PARTY_HOST_STRICT"),
        encoder=encoder_in(config.models_folder),
    )
    wiring = Wiring(args.input, args.output, args.transcript, args.previous, settings)
    asyncio.run(run_party(config, games, shelf, options, wiring))


def _plan(args: argparse.Namespace, config: Config, games: Games) -> Plan:
    table = Table.of(args.players.split(",")) if args.players is not None else Table()
    count, limit = len(table.players), config.party.max_rating
    fitting = [game for game in games.offered.values() if count >= game.min_players]
    smallest = min(games.offered.values(), key=lambda game: game.min_players)
    wanted = games.offered.get(args.game, smallest)
    if count and wanted not in fitting:
        offer = f"Try {fitting[0].title}: party-host play {fitting[0].name}" if fitting else ""
        raise UserError(
            f"Too few players: {wanted.title} needs at least {wanted.min_players}, "
            f"and --players names {count}. {offer}".strip()
        )
    if args.rating and not within(args.rating, limit):
        raise UserError(f"--rating {args.rating} is above this host's party.max_rating, {limit}.")
    if args.children and args.rating not in (None, "green"):
        raise UserError("--children deals only green cards. Leave out --rating, or --children.")
    ways = [way.id for way in wanted.ways(table)] if args.game else []
    if args.way and ways and args.way not in ways:
        raise UserError(f"{wanted.title} has no way called {args.way}. It has {', '.join(ways)}.")
    rating: Rating | None = "green" if args.children else args.rating
    return Plan(table, args.game, args.way, rating, children=args.children)
