"""faults.log: warnings and tracebacks that outlast a pulled plug, which Pi OS's journal doesn't.

A message may quote a name or a card. So each entry has open lines, which hold only the program's
own words, and then the whole message on marked lines, which a report leaves out.
"""

import logging
import os
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

NAME = "faults.log"
MOST_BYTES = 128 * 1024  # At this size it becomes faults.log.1, in place of the last.
MOST_CHARACTERS = 4000  # An entry's open lines are cut to this, and so is its message.
MOST_FRAMES = 20
REPEAT_SECONDS = 60
PRIVATE = "  > "
# These speak only of the machine, and are never given anything that a guest said or wrote.
OPEN_LOGGERS = ("host.app.helper", "host.app.run", "host.remotes.buttons", "host.speech.devices")

# This logs a fault that is shown or said in some other way, so that the terminal doesn't repeat it.
log_quietly = logging.getLogger("host.faults")
log_quietly.propagate = False
log_quietly.addHandler(logging.NullHandler())


@contextmanager
def keeping_faults(data: Path) -> Iterator[None]:
    """Keeps the log from a thread of its own, since the sound's threads can't wait for a disk."""
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    handler = QueueHandler(queue)
    handler.setLevel(logging.WARNING)
    handler.setFormatter(_Entry())
    handler.addFilter(_Repeats())
    file = _File(data / NAME, "a", MOST_BYTES, 1, "utf-8", delay=True, errors="replace")
    writer, usual_hook = QueueListener(queue, file), threading.excepthook

    def thread_failed(failure: threading.ExceptHookArgs) -> None:
        log_quietly.error("A thread failed.", exc_info=failure.exc_value)
        usual_hook(failure)

    writer.start()
    threading.excepthook = thread_failed
    for logger in (logging.root, log_quietly):
        logger.addHandler(handler)
    try:
        yield
    except Exception:
        log_quietly.exception("The host stopped.")
        raise
    finally:
        for logger in (logging.root, log_quietly):
            logger.removeHandler(handler)
        threading.excepthook = usual_hook
        writer.stop()
        file.close()


def open_lines(data: Path) -> list[str]:
    """The log without its messages' own details, oldest first."""
    lines: list[str] = []
    for file in (data / f"{NAME}.1", data / NAME):
        with suppress(OSError):
            lines += file.read_text("utf-8", "replace").splitlines()
    return [line for line in lines if not line.startswith(PRIVATE)]


class _Entry(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        summary = ""
        if record.name.startswith(OPEN_LOGGERS):
            summary = record.getMessage()
        elif record.name.startswith("host."):  # Its templates are fixed text. Others' may not be.
            summary = str(record.msg).replace("%s", "...")
        error = record.exc_info[1] if record.exc_info else None
        heading = f"{self.formatTime(record)} {record.levelname} {record.name}:{record.lineno}"
        entry = "\n".join((f"{heading} {summary}".strip(), *_frames(error)))[:MOST_CHARACTERS]
        if record.getMessage() == summary and not error:
            return entry
        whole = super().format(record)[-MOST_CHARACTERS:]
        return "\n".join((entry, *(PRIVATE + line for line in whole.splitlines())))


def _frames(error: BaseException | None) -> Iterator[str]:
    if error:
        for frame, line in list(traceback.walk_tb(error.__traceback__))[-MOST_FRAMES:]:
            yield f"  at {frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}"
        number = error.errno if isinstance(error, OSError) else None
        yield f"  {type(error).__name__} {os.strerror(number) if number else ''}".rstrip()


class _Repeats(logging.Filter):
    """A fault that comes many times a second would wear the card, and push the others out."""

    def __init__(self) -> None:
        super().__init__()
        self._written: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        key, now = repr((record.msg, record.args, error)), time.monotonic()
        recent = {k: at for k, at in self._written.items() if now - at < REPEAT_SECONDS}
        self._written = {key: now, **recent}
        return key not in recent


class _File(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            super().emit(record)
            if self.stream:
                os.fsync(self.stream.fileno())

    def handleError(self, record: logging.LogRecord) -> None:
        """The party goes on with a full or read-only disk."""

    def close(self) -> None:
        with suppress(OSError):
            super().close()
