"""`party-host doctor`: checks everything that a party needs, and gives the cure for each fault."""

import argparse
import errno
import logging
import socket
import sys
from collections.abc import Iterator

import msgspec

from host.app.health import check_data
from host.commands.options import add_config_flags, config_from
from host.config import Config
from host.remotes.settings import WebSettings
from host.speech.doctor.checks import Check
from host.speech.doctor.checkup import check_sound
from host.speech.doctor.comparison import check_choice, compare
from host.speech.hearing.wake import Spotters


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--port", type=int, metavar="N", help="the port to check")
    parser.add_argument(
        "--compare",
        action="store_true",
        help="say 14 phrases, to find which installed recogniser hears you better",
    )
    add_config_flags(parser)


def run(args: argparse.Namespace) -> int:
    config = config_from(args, {"web.port": args.port})
    logging.getLogger("host.speech").addHandler(logging.NullHandler())  # The checks say it all.
    if not (args.json or args.compare):
        print("Stay quiet while the host speaks, then say a few words.", file=sys.stderr)
    checks = []
    for check in _comparison(config) if args.compare else _checks(config):
        checks.append(check)
        if not args.json:
            print(f"{check.status:5}{check.name:12}{check.detail}", flush=True)
            if check.cure:
                print(f"{'':17}{check.cure}", flush=True)
    healthy = all(check.status != "fail" for check in checks)
    if args.json:
        print(msgspec.json.encode({"ok": healthy, "checks": checks}).decode())
    return 0 if healthy else 1


def _checks(config: Config) -> Iterator[Check]:
    yield check_data(config.data_folder)
    yield _check_port(config.web)
    yield from check_sound(config.speech, config.models_folder, config.data_folder)
    yield from check_choice(config.speech, config.models_folder)
    yield from _check_wake(config)


def _comparison(config: Config) -> Iterator[Check]:
    def prompt(phrase: str) -> None:
        print(f"From where you will sit, say: {phrase}", file=sys.stderr, flush=True)

    yield compare(config.speech, config.models_folder, config.data_folder, prompt)


def _check_wake(config: Config) -> Iterator[Check]:
    spotters = Spotters(config.models_folder)
    if untrained := [phrase for phrase in config.speech.wake_phrases if not spotters.get(phrase)]:
        detail = f"Not trained, and so easily missed amid talk: {'; '.join(untrained)}."
        yield Check("wake", "warn", detail, "Run: party-host models train-wake")


def _check_port(web: WebSettings) -> Check:
    if not web.enabled:
        return Check("port", "ok", "Phones are switched off (web.enabled).")
    family = socket.AF_INET6 if ":" in web.bind else socket.AF_INET
    try:
        socket.create_server((web.bind, web.port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cure = "Stop the running host (sudo systemctl stop party-host), or change web.port."
            return Check("port", "fail", f"Port {web.port} is taken.", cure)
        cure = "Set web.bind to 0.0.0.0, and web.port to 1024 or more."
        return Check("port", "fail", f"Can't listen on {web.bind}, port {web.port}.", cure)
    return Check("port", "ok", f"Port {web.port} is free for phones.")
