"""The terminal: captions and scores out, typed phrases in."""

import os
import stat
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from host.core.data_files import LANGUAGE
from host.core.text import tidy
from host.core.wording import Labels

label = Labels(LANGUAGE / "machine")

BOLD, DIM, PLAIN = "\x1b[1m", "\x1b[2m", "\x1b[0m"
MAX_LINE_BYTES = 4096
OPTIONS_SHOWN = 7


class Console:
    def __init__(self, *, typing: bool) -> None:
        self.typing = typing  # Typed answers are on the terminal already.
        self._styled = sys.stdout.isatty() and "NO_COLOR" not in os.environ
        self._secrets: set[str] = set()

    def withhold(self, secret: str) -> None:
        """Keeps these words out of the captions, since a service's go into the system's log."""
        self._secrets.add(tidy(secret))

    def report(self, event: dict[str, Any]) -> None:
        match event["event"]:
            case "say":
                self.write(tidy(event["text"]))
            case "heard" if not (self.typing and os.isatty(0)):
                self.write(f"  > {tidy(event['phrase'])}", DIM)
            case "listen":
                self.hint(_options(event["ask"]))
            case "scores":
                team = label("terminal_team").join
                scores = " | ".join(f"{team(s['who'])} {s['points']}" for s in event["scores"])
                line = label("terminal_scores", round=event["round"], scores=scores)
                self.write(f"  {line}", BOLD)

    def hint(self, text: str) -> None:
        self.write(f"  [{tidy(text)}]", DIM)

    def write(self, text: str, style: str = "") -> None:
        for secret in self._secrets:
            text = text.replace(secret, "...")
        styled = f"{style}{text}{PLAIN}" if style and self._styled else text
        with suppress(OSError):  # The party outlives a closed terminal.
            print(styled, flush=True)


def _options(ask: dict[str, Any]) -> str:
    phrases = [c["phrases"][0] for c in ask["choices"] if c["phrases"] and c["taught"]]
    if lead := os.path.commonprefix(phrases).rpartition(", ")[0]:  # noqa: RUF071 (words, not paths)
        options = " | ".join(phrase.removeprefix(f"{lead}, ") for phrase in phrases)
        return label("terminal_then", lead=lead, options=options)
    if ask["kind"] in ("name", "newcomer"):
        phrases.insert(0, label("terminal_your_name"))
    return " | ".join(phrases[:OPTIONS_SHOWN] + ["..."] * (len(phrases) > OPTIONS_SHOWN))


def has_keyboard() -> bool:
    """A service has none. Nor has a shell's background job, which reading would stop."""
    try:
        if os.isatty(0):
            return os.tcgetpgrp(0) == os.getpgrp()
        return not stat.S_ISCHR(os.fstat(0).st_mode)
    except OSError:
        return False


def read_lines(on_line: Callable[[str], None], on_end: Callable[[], None]) -> None:
    """Calls back from a thread. It avoids sys.stdin, whose lock would hold up the exit."""

    def read() -> None:
        pending = b""
        with suppress(OSError):
            while chunk := os.read(0, MAX_LINE_BYTES):
                *lines, pending = (pending[-MAX_LINE_BYTES:] + chunk).split(b"\n")
                for line in lines:
                    on_line(line.decode(errors="replace"))
        if pending:
            on_line(pending.decode(errors="replace"))
        on_end()

    threading.Thread(target=read, name="keyboard", daemon=True).start()
