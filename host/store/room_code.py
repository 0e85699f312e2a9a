"""The digits that let a guest in. They last, so that a printed sticker stays good."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from host.core.errors import UserError

DIGITS = re.compile(r"[0-9]{1,12}")


def room_code(configured: str, data: Path) -> str:
    if configured:
        if not DIGITS.fullmatch(configured):
            raise UserError(f"The room code must be digits, 12 at most, not '{configured}'.")
        return configured
    file = data / "room-code"
    with suppress(OSError, ValueError):
        if DIGITS.fullmatch(saved := file.read_text().strip()):
            return saved
    code = f"{secrets.randbelow(10_000):04}"
    with suppress(OSError):  # On a read-only disk the code lasts for tonight.
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        file.write_text(f"{code}\n")
    return code
