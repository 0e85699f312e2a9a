"""The --transcript file: a line of JSON for each event."""

import json
import logging
from contextlib import suppress
from pathlib import Path

from host.core.errors import UserError

log = logging.getLogger(__name__)


class TranscriptFile:
    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("wb", buffering=0)
        except OSError as error:
            raise UserError(f"Can't write the transcript {path}: {error.strerror}.") from None

    def write(self, seconds: float, event: dict[str, object]) -> None:
        if self._file.closed:
            return
        line = json.dumps({"t": round(seconds, 3), **event}, ensure_ascii=False)
        try:
            self._file.write(f"{line}\n".encode(errors="replace"))
        except OSError as error:
            log.warning("The transcript stops here: %s.", error.strerror)
            self.close()

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()
