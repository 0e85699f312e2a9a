"""The data folder itself: the lock that keeps a second host out, and the room code."""

import fcntl
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from host.core.data_files import LANGUAGE
from host.core.errors import UserError
from host.core.wording import Labels

DIGITS = re.compile(r"[0-9]{1,12}")

label = Labels(LANGUAGE / "settings")


@contextmanager
def claim_folder(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which works on a read-only disk and ends with the process."""
    with suppress(OSError):  # The first save reports it.
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if os.path.isfile(folder):  # noqa: PTH113 (Path.is_file raises where access is denied)
        raise UserError(label("data_is_a_file", folder=folder))
    with ExitStack() as held:
        try:
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(label("data_in_use", folder=folder)) from None
        except OSError:
            pass  # The party goes on without the folder, and the first save reports it.
        yield


def room_code(configured: str, data: Path) -> str:
    """The digits that let a guest in. They last, so that a printed sticker stays good."""
    if configured:
        if not DIGITS.fullmatch(configured):
            raise UserError(label("bad_room_code", code=configured))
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
