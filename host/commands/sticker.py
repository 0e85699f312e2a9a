"""`party-host sticker`: the QR code that guests join by, to print and stick on the Pi."""

import argparse
import re
from pathlib import Path

from host.commands.options import add_config_flags, config_from
from host.core.errors import UserError
from host.remotes.web.invitation import address_of, invitation_text, sticker
from host.store.folder import room_code

SSID_BYTES, PASSWORD_CHARACTERS = 32, 64  # Wi-Fi's own limits.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, default=Path("sticker.svg"), help="default: sticker.svg"
    )
    parser.add_argument(
        "--address",
        metavar="HOST[:PORT]",
        help="where guests find the host; default: where it is now",
    )
    parser.add_argument("--wifi", metavar="NAME", help="add a QR code that joins this network")
    parser.add_argument("--password", default="", help="the network's password")
    add_config_flags(parser)


def run(args: argparse.Namespace) -> int:
    config = config_from(args)
    if args.file.suffix.lower() != ".svg":
        raise UserError(
            f"The sticker is an SVG picture, so end its name in .svg, not '{args.file}'."
        )
    if args.password and not args.wifi:
        raise UserError("--password needs --wifi NAME, the network that it opens.")
    ssid = (args.wifi or "").encode(errors="replace")
    if len(ssid) > SSID_BYTES or len(args.password) > PASSWORD_CHARACTERS:
        raise UserError("A network's name has 32 bytes at most, and its password 64. Check both.")
    if config.web.port == 0:
        raise UserError("With web.port = 0 the port changes at each start. Set one, such as 8080.")
    address = _address(args.address, config.web.bind, config.web.port)
    code = room_code(config.web.code, config.data_folder)
    try:
        args.file.write_text(sticker(address, code, args.wifi, args.password), encoding="utf-8")
    except OSError as error:
        raise UserError(f"Can't write {args.file}: {error.strerror}. Name another file.") from None
    print(invitation_text(address, code))
    print(f"Wrote {args.file}. Open it in a browser, and print it at its own size.")
    return 0


def _address(given: str | None, bind: str, port: int) -> str:
    if given is None:
        return address_of(bind, port)
    parts = re.fullmatch(r"(?:http://)?([\w.-]{1,253})(?::(\d{1,5}))?/?", given)
    if not parts:
        raise UserError(f"--address takes a name or IP address, such as 10.42.0.1, not '{given}'.")
    return address_of(parts[1], int(parts[2] or port))
