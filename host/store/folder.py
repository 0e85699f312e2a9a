"""One host to a data folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from host.core.errors import UserError


@contextmanager
def claim_folder(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which works on a read-only disk and ends with the process."""
    with suppress(OSError):  # The first save reports it.
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if os.path.isfile(folder):  # noqa: PTH113 (Path.is_file raises where access is denied)
        raise UserError(f"The data folder {folder} is a file. Name a folder with --data.")
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError:
        descriptor = None
    if descriptor is None:
        yield
        return
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(
                f"Another party-host is already using {folder}.\n"
                "Stop it (on a Pi: sudo systemctl stop party-host), or pick another --data folder."
            ) from None
        yield
    finally:
        os.close(descriptor)
